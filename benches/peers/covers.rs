//! Counts the covers of a DLX file without colours. The argument is `exact-covers` or `plain-links`.
//! In: the file. Out: the count, and the seconds that it took.

use std::ops::ControlFlow;

use exact_covers::{DlSolver, Solver};

struct Problem {
    primary: usize,
    items: usize,
    options: Vec<Vec<u16>>,
}

fn read() -> Problem {
    let lines: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let mut lines = lines.iter().filter(|line| !line.starts_with('|') && !line.trim().is_empty());
    let mut names: Vec<&str> = lines.next().unwrap().split_whitespace().collect();
    let primary = names.iter().position(|&name| name == "|").unwrap_or(names.len());
    names.retain(|&name| name != "|");
    let number = |word: &str| names.iter().position(|&name| name == word).unwrap() as u16;
    let options = lines.map(|line| line.split_whitespace().map(number).collect()).collect();
    Problem { primary, items: names.len(), options }
}

fn by_crate(problem: &Problem) -> u64 {
    let items: Vec<u16> = (0..problem.items as u16).collect();
    let (primary, secondary) = items.split_at(problem.primary);
    let mut solver = DlSolver::<u16, ()>::new(primary, secondary);
    for option in &problem.options {
        let (primary, secondary): (Vec<u16>, Vec<u16>) =
            option.iter().partition(|&&item| usize::from(item) < problem.primary);
        solver.add_option(&primary, secondary.into_iter().map(|item| (item, None)).collect::<Vec<_>>());
    }
    let mut count = 0;
    solver.solve(|_| {
        count += 1;
        ControlFlow::Continue(())
    });
    count
}

#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    /// The next node of the same option, round and round.
    next: u32,
    item: u32,
}

/// Dancing links, with nothing added. The first nodes head the items, and the last entry of `ring` is its root.
struct Links {
    nodes: Vec<Node>,
    ring: Vec<[usize; 2]>,
    lengths: Vec<u32>,
}

impl Links {
    fn new(problem: &Problem) -> Self {
        let root = problem.items;
        let mut ring: Vec<[usize; 2]> = (0..=root).map(|item| [item, item]).collect();
        let mut previous = root;
        for item in (0..problem.primary).chain([root]) {
            ring[previous][1] = item;
            ring[item][0] = previous;
            previous = item;
        }
        let mut nodes: Vec<Node> = (0..root as u32).map(|item| Node { up: item, down: item, next: 0, item }).collect();
        let mut lengths = vec![0; root];
        for option in &problem.options {
            let first = nodes.len();
            for (at, item) in option.iter().map(|&item| usize::from(item)).enumerate() {
                let node = nodes.len() as u32;
                let up = std::mem::replace(&mut nodes[item].up, node);
                nodes[up as usize].down = node;
                nodes.push(Node {
                    up,
                    down: item as u32,
                    next: (first + (at + 1) % option.len()) as u32,
                    item: item as u32,
                });
                lengths[item] += 1;
            }
        }
        Self { nodes, ring, lengths }
    }

    fn cover(&mut self, item: usize) {
        let [before, after] = self.ring[item];
        self.ring[before][1] = after;
        self.ring[after][0] = before;
        let mut node = self.nodes[item].down as usize;
        while node != item {
            let mut other = self.nodes[node].next as usize;
            while other != node {
                let Node { up, down, next, item } = self.nodes[other];
                self.nodes[up as usize].down = down;
                self.nodes[down as usize].up = up;
                self.lengths[item as usize] -= 1;
                other = next as usize;
            }
            node = self.nodes[node].down as usize;
        }
    }

    fn uncover(&mut self, item: usize) {
        let mut node = self.nodes[item].up as usize;
        while node != item {
            let mut other = self.nodes[node].next as usize;
            while other != node {
                let Node { up, down, next, item } = self.nodes[other];
                self.nodes[up as usize].down = other as u32;
                self.nodes[down as usize].up = other as u32;
                self.lengths[item as usize] += 1;
                other = next as usize;
            }
            node = self.nodes[node].up as usize;
        }
        let [before, after] = self.ring[item];
        self.ring[before][1] = item;
        self.ring[after][0] = item;
    }

    /// `covered` is room to work in.
    fn count(&mut self, covered: &mut Vec<usize>) -> u64 {
        let root = self.lengths.len();
        let open = std::iter::successors(Some(self.ring[root][1]), |&item| Some(self.ring[item][1]));
        let Some(item) = open.take_while(|&item| item != root).min_by_key(|&item| self.lengths[item]) else { return 1 };
        let before = covered.len();
        let mut count = 0;
        self.cover(item);
        let mut node = self.nodes[item].down as usize;
        while node != item {
            let mut other = self.nodes[node].next as usize;
            while other != node {
                covered.push(self.nodes[other].item as usize);
                self.cover(self.nodes[other].item as usize);
                other = self.nodes[other].next as usize;
            }
            count += self.count(covered);
            for item in covered.drain(before..).rev() {
                self.uncover(item);
            }
            node = self.nodes[node].down as usize;
        }
        self.uncover(item);
        count
    }
}

fn main() {
    let problem = read();
    let start = std::time::Instant::now();
    let count = match std::env::args().nth(1).as_deref() {
        Some("exact-covers") => by_crate(&problem),
        _ => Links::new(&problem).count(&mut Vec::new()),
    };
    println!("{count} {}", start.elapsed().as_secs_f64());
}
