//! The pages, in a real browser.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::process::Command;

use crate::browser::{Browser, eventually};
use crate::run::*;

fn page(scratch: &Scratch, arguments: &str) -> String {
    let path = scratch.path("lesson.html");
    bincube(&format!("explain --time-limit 3600 {arguments} --html {path}"), "").exits(0);
    path
}

fn pictures(browser: &mut Browser) -> Vec<serde_json::Value> {
    ["cube-view", "model-matrix", "cover-matrix"]
        .map(|id| browser.eval(&format!("document.getElementById('{id}').toDataURL()")))
        .into()
}

#[test]
fn a_pick_lights_up_the_grid_the_cube_and_both_matrices() {
    let scratch = Scratch::new();
    for mut browser in Browser::both() {
        browser.open(&page(&scratch, "fixtures/hyper.txt --variant hyper"), 1280);
        let (before, digit) =
            (pictures(&mut browser), browser.eval("document.querySelector('#digit').selectedIndex + 1"));
        browser.drag("#pick-grid svg", [5.5 / 9.0, 1.5 / 9.0], [5.5 / 9.0, 1.5 / 9.0]);
        assert!(browser.text("#equation").starts_with("cell_r2_c6: x_r2_c6_d1 + "));
        browser.click("input[value=window]");
        assert!(browser.text("#equation").starts_with(&format!("window2_digit{digit}: ")));
        assert_eq!(browser.count("#pick-grid .lit"), 9);
        assert!(pictures(&mut browser).iter().zip(&before).all(|(now, then)| now != then));

        browser.eval("document.querySelector('#pick-grid svg').focus()");
        browser.press("ArrowRight");
        assert!(browser.text("#equation").starts_with(&format!("window2_digit{digit}: ")));
        browser.drag("#model-matrix", [0.5, 0.3], [0.5, 0.3]);
        assert!(browser.text("#equation").starts_with("row"));
        assert!(browser.text("#transposed").contains("agree in all 3,240 ones"));

        let mut views = vec![pictures(&mut browser).remove(0)];
        for (control, from, to) in
            [("#cube-view", 0.4, 0.5), ("#spread", 0.9, 0.9), ("#one-level", 0.5, 0.5), ("#theme", 0.5, 0.5)]
        {
            browser.drag(control, [from, 0.5], [to, 0.5]);
            let view = pictures(&mut browser).remove(0);
            assert!(!views.contains(&view), "{control}");
            views.push(view);
        }
        browser.assert_well_behaved();
    }
}

#[test]
fn the_relaxation_shows_halves_and_the_trees_can_be_stepped_through() {
    let scratch = Scratch::new();
    for mut browser in Browser::both() {
        browser.open(&page(&scratch, "fixtures/half-integral.txt"), 390);
        assert!(browser.text("#cell-shares").contains("0.5"));
        assert!(browser.count("#lp-grid .share").as_u64() >= Some(4));
        for tree in ["#branch-tree", "#cover-tree"] {
            assert!(browser.text(&format!("{tree} .story")).starts_with("Start from the clues."));
            browser.click(&format!("{tree} .next"));
            assert!(browser.text(&format!("{tree} output")).starts_with("node 2 of"));
            browser.click(&format!("{tree} g.solution"));
            assert_eq!(browser.count(&format!("{tree} .board text")), 81);
        }
        browser.click(".exercise summary");
        assert_eq!(browser.count(".exercise details[open]"), 1);
        browser.assert_well_behaved();
    }
}

#[test]
fn every_kind_of_puzzle_gets_a_page_that_fits_a_phone() {
    let scratch = Scratch::new();
    for mut browser in Browser::both() {
        let clash = format!("77{}", ".".repeat(79));
        for arguments in [
            "fixtures/four.txt",
            "fixtures/six.txt --variant six",
            "fixtures/jigsaw.tsv",
            "fixtures/sixteen.txt",
            "fixtures/escargot.txt",
            "fixtures/killer.txt",
            "fixtures/tutorial.txt --handout",
            "fixtures/four.txt --drop cell,row,col,box",
            "fixtures/four.txt --drop cell",
            AMBIGUOUS,
            TUTORIAL_SOLVED,
            &clash,
            "................",
        ] {
            browser.open(&page(&scratch, arguments), 360);
            assert!(browser.text("#transposed").contains("agree"), "{arguments}");
            browser.assert_well_behaved();
        }
    }
}

#[test]
fn a_section_works_without_the_others() {
    let (scratch, mut browser) = (Scratch::new(), Browser::chromium());
    for (sections, picture) in [("cube", "#pick-grid .lit"), ("matrix", "#constraint option"), ("symmetry", ".tint")] {
        browser.open(&page(&scratch, &format!("1............... --sections {sections}")), 360);
        assert!(browser.count("section") == 1 && browser.count(picture) != 0, "{sections}");
        browser.assert_well_behaved();
    }
}

#[test]
fn markup_in_a_title_a_variant_or_a_file_name_stays_text() {
    let scratch = Scratch::new();
    for mut browser in Browser::both() {
        let title = "</title><img/src=x/onerror=alert(1)>{{size}}";
        browser.open(
            &page(&scratch, &format!("{TUTORIAL} --variant {} --title {title}", hostile_variant(&scratch))),
            1280,
        );
        assert_eq!(browser.text("h1"), title);
        assert!(browser.text(".facts").contains("=</script><b>&\"x\",y"));
        assert_eq!(browser.count("img"), 0);
        browser.assert_well_behaved();

        let (source, report) = (scratch.file("<img>.txt", &read("fixtures/mixed.txt")), scratch.path("report.html"));
        bincube(&format!("compare {source} --strategy mip,branch --format html -o {report}"), "").exits(0);
        browser.open(&report, 360);
        assert!(browser.text("main").contains("<img>.txt:2"));
        assert_eq!((browser.count("polyline"), browser.count("img")), (6.into(), 0.into()));
        browser.assert_well_behaved();
    }
}

#[test]
fn a_handout_holds_no_answer() {
    let scratch = Scratch::new();
    let [lesson, handout] = ["", "--handout"].map(|flag| read(page(&scratch, &format!("{TUTORIAL} {flag}"))));
    for answer in [
        "\"solutions\":[[8,",
        "\"branchTree\":",
        "<details>",
        "rank 249",
        "29,565",
        "exactly one solution",
        "for c in NUMBERS) == 1",
        "Subject To",
        "x_r1_c1_d1 + x_r1_c1_d2 + x_r1_c1_d3",
        "Save the LP file",
    ] {
        assert!(lesson.contains(answer) && !handout.contains(answer), "{answer}");
    }
    assert!(handout.contains("Which constraints contain"));
}

#[test]
fn handouts_read_alike_whatever_the_verdict() {
    let scratch = Scratch::new();
    let prose = |puzzle: &str| {
        let html = read(page(&scratch, &format!("{puzzle} --handout")));
        let from_matrix = &html[html.find("<section id=\"matrix\"").unwrap()..html.find("</main>").unwrap()];
        from_matrix.replace(|sign: char| sign.is_ascii_digit(), "")
    };
    let unique = prose("1.....2..3.....4");
    for puzzle in ["1.....2.........", "11..............", "12....3........."] {
        assert_eq!(prose(puzzle), unique, "{puzzle}");
    }
    for hint in ["unique", "its solution", "which solution", "the only one"] {
        assert!(!unique.contains(hint), "{hint}");
    }
}

#[test]
fn the_program_on_the_page_compiles_and_solves_the_puzzle() {
    let (scratch, mut browser) = (Scratch::new(), Browser::chromium());
    let dependencies = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let files = std::fs::read_dir(&dependencies).unwrap().map(|file| file.unwrap().path());
    let is_good_lp = |path: &std::path::PathBuf| {
        path.file_name()
            .unwrap()
            .to_str()
            .is_some_and(|name| name.starts_with("libgood_lp-") && name.ends_with(".rlib"))
    };
    let good_lp = files.filter(is_good_lp).max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap();
    for (puzzle, drop) in [("fixtures/hyper.txt --variant hyper", ""), ("fixtures/jigsaw.tsv", "--drop row1")] {
        browser.open(&page(&scratch, &format!("{puzzle} {drop}")), 1280);
        browser.eval(
            "(s => (s.value = 'sudoku.rs', s.dispatchEvent(new Event('change'))))(document.querySelector('#language'))",
        );
        let (source, program) = (scratch.file("model.rs", &browser.text("#program")), scratch.path("model"));
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-Dwarnings", &source, "-o", &program, "-L"]).arg(&dependencies);
        let compiled = rustc.arg(format!("--extern=good_lp={}", good_lp.display())).output().unwrap();
        assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
        let digits: String = Command::new(program)
            .output()
            .unwrap()
            .stdout
            .into_iter()
            .filter(u8::is_ascii_digit)
            .map(char::from)
            .collect();
        assert_eq!([digits], *bincube(&format!("solve {puzzle} --format line"), "").lines());
    }
}

fn lesson_data(scratch: &Scratch, arguments: &str) -> serde_json::Value {
    let html = read(page(scratch, arguments));
    serde_json::from_str(html.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn each_tree_has_one_star_for_each_solution_and_shows_it() {
    let (scratch, mixed) = (Scratch::new(), read("fixtures/mixed.txt"));
    let ambiguous = mixed.lines().nth(2).unwrap().split_whitespace().next().unwrap();
    for arguments in
        [ambiguous, "fixtures/diagonal.txt --variant diagonal", "fixtures/jigsaw.tsv", "fixtures/escargot.txt"]
    {
        let data = lesson_data(&scratch, arguments);
        let numbers = |list: &serde_json::Value| {
            list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect::<Vec<_>>()
        };
        let solutions: BTreeSet<Vec<u64>> =
            data["answers"]["solutions"].as_array().unwrap().iter().map(numbers).collect();
        let (mut path, mut starred) = (Vec::new(), Vec::new());
        for node in data["answers"]["branchTree"]["nodes"].as_array().unwrap() {
            path.truncate(node["depth"].as_u64().unwrap() as usize);
            path.push(numbers(&node["ones"]));
            let shares = node["shares"].as_array().unwrap().iter().map(|share| share[0].as_u64().unwrap());
            let shown: BTreeSet<u64> = numbers(&data["clues"]).into_iter().chain(path.concat()).chain(shares).collect();
            starred.extend((node["kind"] == "solution").then(|| Vec::from_iter(shown)));
            assert_eq!(
                node["story"].as_str().unwrap().contains("can't be met"),
                node["failing"] != serde_json::json!([])
            );
        }
        assert_eq!((starred.len(), starred.into_iter().collect()), (solutions.len(), solutions), "{arguments}");
    }
}

#[test]
fn a_page_says_what_holds_for_its_own_puzzle() {
    let scratch = Scratch::new();
    assert!(!read(page(&scratch, AMBIGUOUS)).contains("proves it unique"));
    assert!(read(page(&scratch, "fixtures/sixteen.txt")).matches("d1 is the symbol").count() > 4);
    let mut browser = Browser::chromium();
    browser.open(&page(&scratch, "fixtures/hyper.txt --variant hyper --handout"), 1280);
    assert!(!browser.text("main").contains("3,240") && browser.text("#transposed").contains("agree"));
    browser.open(&page(&scratch, "fixtures/killer.txt"), 1280);
    assert!(browser.text("#formulations").contains("big-M") && browser.text("#sums").contains("338"));
}

#[test]
fn back_the_clipboard_and_saving_work_from_a_file() {
    let scratch = Scratch::new();
    let (lesson, other) = (
        page(&scratch, "fixtures/half-integral.txt"),
        scratch.file("other.html", "<meta charset=utf-8><textarea></textarea>"),
    );
    for mut browser in Browser::both() {
        browser.open(&lesson, 1280);
        assert_eq!(browser.save("#save-lp", "sudoku.lp"), bincube("model fixtures/half-integral.txt", "").out);
        assert!(browser.save("#save-latex", "sudoku.tex").contains(r"\sum_{c} x_{r,c,d} &= 1"));
        for (picture, file, mark) in [
            ("#cube-view", "cube.svg", ">r1<"),
            ("#model-matrix", "matrix.svg", ">box<"),
            ("#branch-tree .tree svg", "branch-and-bound.svg", "★"),
        ] {
            let svg = serde_json::json!(browser.save(&format!("[data-save='{picture}']"), file));
            let errors = browser.eval(&format!(
                "new DOMParser().parseFromString({svg}, 'image/svg+xml').querySelectorAll('parsererror').length"
            ));
            assert!(errors == 0 && svg.as_str().unwrap().contains(mark), "{file}");
        }
        let program = bincube("model --format pulp fixtures/half-integral.txt", "").out;
        assert_eq!(browser.save("#save-program", "sudoku_pulp.py"), program);
        browser.click("#copy");
        eventually(|| (browser.text("#copy") == "Copied").then_some(()));
        browser.click("#reveal");
        browser.assert_well_behaved();

        browser.open(&other, 1280);
        browser.click("textarea");
        browser.press("Control+v");
        eventually(|| (browser.eval("document.querySelector('textarea').value") == program).then_some(()));
        browser.back();
        assert_eq!(browser.eval("document.querySelector('#reveal').checked"), browser.count("#pick-grid text") == 81);
        assert_eq!(
            browser
                .eval("document.querySelector('#language').value === document.querySelector('#program').dataset.file"),
            true
        );
    }
}

#[test]
fn a_dark_page_prints_in_light_colours() {
    let scratch = Scratch::new();
    let mut chromium = Browser::chromium();
    chromium.open(&page(&scratch, "fixtures/four.txt"), 1280);
    let matrix = "document.querySelector('#model-matrix').toDataURL()";
    let light = chromium.eval(matrix);
    chromium.eval(&format!(
        "(document.querySelector('#theme').click(), addEventListener('beforeprint', () => window.printed = {matrix}))"
    ));
    chromium.print();
    assert!(chromium.eval("printed") == light && chromium.eval(matrix) != light);
}

#[test]
fn a_report_says_what_was_run_and_fits_a_phone() {
    let scratch = Scratch::new();
    let report = scratch.path("report.html");
    bincube(
        &format!(
            "compare fixtures/escargot.txt --formulation big-m --time-limit 0.02 --threads 1 --format html -o {report}"
        ),
        "",
    )
    .exits(3);
    for mut browser in Browser::both() {
        browser.open(&report, 390);
        for words in [
            "fixtures/escargot.txt",
            "20.0 ms",
            "one integer for each cell",
            "The winner is dlx",
            "Performance profile",
        ] {
            assert!(browser.text("body").contains(words), "{words}");
        }
        assert_eq!(
            browser.eval("[...document.querySelectorAll('#chart-2 polyline')].map(line => line.points.length > 0)"),
            serde_json::json!([true, false])
        );
        assert_eq!(
            browser
                .eval("[...document.querySelectorAll('.chart')].every(card => card.scrollWidth <= card.clientWidth)"),
            true
        );
        assert!(browser.count(".is-cut").as_u64() > Some(0));
        assert!(browser.save("[data-save='#chart-3']", "performance-profile.svg").contains(">dlx<"));
        browser.assert_well_behaved();
    }
}
