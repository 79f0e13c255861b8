//! Random shapes: a jigsaw's regions, and a killer's cages.

use crate::puzzle::board::SIDES;
use crate::puzzle::grid::{Cell, Grid};
use crate::work::random::Random;

/// For each cell of the grid. With fewer, the rows that the regions start as still show.
const SWAPS_TRIED: usize = 150;

fn neighbours(cell: Cell, size: usize) -> impl Iterator<Item = Cell> {
    SIDES.into_iter().filter_map(move |step| cell.moved(step, size))
}

/// A map with a label for each cell. Neighbouring regions trade cells for as long as each stays in one piece.
pub(super) fn jigsaw_map(size: usize, random: &mut Random) -> String {
    let cells: Vec<Cell> = Cell::all(size).collect();
    let mut owners: Vec<usize> = cells.iter().map(|cell| cell.row()).collect();
    for _ in 0..SWAPS_TRIED * cells.len() {
        let given = random.below(cells.len());
        let Some(beside) = neighbours(cells[given], size).nth(random.below(4)) else { continue };
        let own = owners[given];
        let other = owners[beside.index(size)];
        if own == other {
            continue;
        }
        let touches = |&at: &usize| {
            owners[at] == other && neighbours(cells[at], size).any(|next| owners[next.index(size)] == own)
        };
        let offers: Vec<usize> = (0..cells.len()).filter(touches).collect();
        let taken = offers[random.below(offers.len())];
        owners.swap(given, taken);
        if ![given, taken].iter().all(|&at| is_in_one_piece(cells[at], &owners, size)) {
            owners.swap(given, taken);
        }
    }
    owners.iter().map(|owner| (owner + 1).to_string()).collect::<Vec<_>>().join(if size > 9 { " " } else { "" })
}

fn is_in_one_piece(start: Cell, owners: &[usize], size: usize) -> bool {
    let mut reached = vec![start];
    let mut done = 0;
    while let Some(&cell) = reached.get(done) {
        for next in neighbours(cell, size) {
            if owners[next.index(size)] == owners[start.index(size)] && !reached.contains(&next) {
                reached.push(next);
            }
        }
        done += 1;
    }
    reached.len() == size
}

/// A [`tiling`] in whose cages no digit of the solution repeats.
pub(super) fn cages(solution: &Grid, cages: Vec<Vec<Cell>>, most: usize, random: &mut Random) -> Vec<Vec<Cell>> {
    let fits = |cage: &[Cell], cell: Cell| cage.iter().all(|&other| solution[other] != solution[cell]);
    tiling(solution.size(), cages, most, fits, random)
}

/// Cages of up to about `most` cells, by their first cells. They are added to those in `cages` until each cell is in
/// one. `fits` tells whether a cage may take a cell.
pub(super) fn tiling(
    size: usize,
    mut cages: Vec<Vec<Cell>>,
    most: usize,
    fits: impl Fn(&[Cell], Cell) -> bool,
    random: &mut Random,
) -> Vec<Vec<Cell>> {
    let mut starts: Vec<Cell> = Cell::all(size).collect();
    let mut owners: Vec<Option<usize>> = vec![None; size * size];
    for (owner, cage) in cages.iter().enumerate() {
        for cell in cage {
            owners[cell.index(size)] = Some(owner);
        }
    }
    random.shuffle(&mut starts);
    for start in starts {
        let mut cage = Vec::new();
        let wanted = 2 + random.below(most - 1);
        let mut offers = vec![start];
        while cage.len() < wanted {
            offers.retain(|&cell| owners[cell.index(size)].is_none() && fits(&cage, cell));
            let Some(&cell) = offers.get(random.below(offers.len().max(1))) else { break };
            owners[cell.index(size)] = Some(cages.len());
            cage.push(cell);
            offers.extend(neighbours(cell, size));
        }
        // A cell that is left over joins its smallest neighbour.
        let hosts = neighbours(start, size).filter_map(|cell| owners[cell.index(size)]).filter(|_| cage.len() == 1);
        match hosts.filter(|&host| fits(&cages[host], start)).min_by_key(|&host| cages[host].len()) {
            Some(host) => {
                owners[start.index(size)] = Some(host);
                cages[host].push(start);
            }
            None => cages.extend((!cage.is_empty()).then_some(cage)),
        }
    }
    for cage in cages.iter_mut() {
        cage.sort();
    }
    cages.sort();
    cages
}

/// Cages over the cells in which two grids differ. Each has the same sum in both, and the first repeats a digit of `rival`.
pub(super) fn cages_with_a_repeat(solution: &Grid, rival: &Grid, random: &mut Random) -> Option<Vec<Vec<Cell>>> {
    const TRIES: usize = 50;
    let mut changed: Vec<Cell> = Cell::all(solution.size()).filter(|&cell| solution[cell] != rival[cell]).collect();
    random.shuffle(&mut changed);
    let keeps_sum =
        |cage: &[Cell]| cage.iter().map(|&cell| i32::from(solution[cell]) - i32::from(rival[cell])).sum::<i32>() == 0;
    let repeats = |cage: &[Cell]| cage.iter().any(|&a| cage.iter().any(|&b| a != b && rival[a] == rival[b]));
    let mut cages: Vec<Vec<Cell>> = Vec::new();
    for start in changed {
        let taken = cages.concat();
        if !taken.contains(&start) {
            let mut offers = (0..TRIES).map(|_| cage_from(start, &taken, solution, random));
            cages.push(offers.find(|cage| keeps_sum(cage) && (!taken.is_empty() || repeats(cage)))?);
        }
    }
    Some(cages)
}

/// Of up to five cells.
fn cage_from(start: Cell, taken: &[Cell], solution: &Grid, random: &mut Random) -> Vec<Cell> {
    let mut cage = vec![start];
    for _ in 0..=random.below(4) {
        let mut offers: Vec<Cell> = cage.iter().flat_map(|&cell| neighbours(cell, solution.size())).collect();
        offers.retain(|cell| !taken.contains(cell) && cage.iter().all(|&other| solution[other] != solution[*cell]));
        cage.extend(offers.get(random.below(offers.len().max(1))));
    }
    cage
}
