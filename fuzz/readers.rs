//! Gives the same bytes to every reader. None may panic, and a puzzle's JSON must read back.
#![no_main]

use std::io::Cursor;
use std::time::Duration;

use bincube::fifteen::Board;
use bincube::sudoku::{Format, Grid, Puzzle, Reader, Solver, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut puzzles: Vec<Puzzle> =
        Reader::new().read(Cursor::new(bytes.to_vec())).flatten().map(|record| record.puzzle).take(3).collect();
    let blank = |variant: &Variant| Puzzle::new(Grid::new([0; 81])?, variant);
    puzzles.extend(blank(&Variant::classic()).and_then(|puzzle| puzzle.with_rules(&text)));
    puzzles.extend(Variant::from_toml(&text).ok().and_then(|variant| blank(&variant).ok()));
    // Changing a link's bytes nearly always breaks its packing, so its content is packed here.
    if text.starts_with('{') {
        puzzles.extend(format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&*text)).parse::<Puzzle>());
    }
    _ = text.parse::<Board>();
    _ = text.parse::<bincube::cover::Instance>();
    let latin = Puzzle::parse(".1........2..3..", &"latin".parse().unwrap()).unwrap();
    _ = Solver::new().time_limit(Duration::from_millis(200)).check_model(&latin, &text, None).unwrap().text(&latin);
    for puzzle in puzzles.iter().filter(|puzzle| puzzle.size() <= 16) {
        assert_eq!(puzzle.write(Format::Json).unwrap().parse::<Puzzle>().unwrap(), *puzzle);
        _ = puzzle.write(Format::Svg);
    }
});
