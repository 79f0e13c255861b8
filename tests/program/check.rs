use serde_json::{Value, json};

use crate::model::external_report;
use crate::run::*;

fn certificate(scratch: &Scratch, arguments: &str) -> String {
    let path = scratch.path("proof.json");
    bincube(&format!("explain {arguments} --certificate {path}"), "").exits(0);
    path
}

#[test]
fn every_case_has_a_certificate_that_holds() {
    let scratch = Scratch::new();
    for case in &tsv(&read("fixtures/cases.tsv"))[1..] {
        for backend in BACKENDS {
            let puzzle = format!("{} --variant {}", case[0], case[1]);
            let proof = certificate(&scratch, &format!("{puzzle} --backend {backend}"));
            bincube(&format!("check {puzzle} --certificate {proof}"), "")
                .exits(0)
                .prints(&format!("the verdict is {}", case[2]));
        }
    }
}

#[test]
fn a_stored_version_1_certificate_holds() {
    bincube("check fixtures/half-integral.txt --certificate fixtures/half-integral.certificate.json", "").exits(0);
}

#[test]
fn a_tampered_certificate_is_rejected() {
    let scratch = Scratch::new();
    let honest: Value = serde_json::from_str(&read("fixtures/half-integral.certificate.json")).unwrap();
    let check = |change: &dyn Fn(&mut Value)| {
        let mut proof = honest.clone();
        change(&mut proof);
        bincube(
            &format!(
                "check fixtures/half-integral.txt --certificate {}",
                scratch.file("proof.json", &proof.to_string())
            ),
            "",
        )
    };
    for (name, multiplier) in honest["tree"][1]["leaf"]["multipliers"].as_object().unwrap() {
        check(&|proof| proof["tree"][1]["leaf"]["multipliers"][name] = json!(multiplier.as_i64().unwrap() + 1))
            .exits(1);
    }
    let leaf = |rhs: i64, multipliers: Value| json!([{"leaf": {"rhs": rhs, "multipliers": multipliers}}]);
    check(&|proof| _ = proof["tree"].as_array_mut().unwrap().pop()).exits(1).prints("a branch of the tree is missing");
    check(&|proof| _ = proof["tree"].as_array_mut().unwrap().remove(0)).exits(1);
    check(&|proof| proof["tree"] = json!([])).exits(1);
    check(&|proof| proof["tree"] = leaf(0, json!({}))).exits(1).prints("no more than 0");
    check(&|proof| proof["tree"] = leaf(-80, json!({"forbid_solution": -1}))).exits(1).prints("turn the cut around");
    check(&|proof| proof["tree"] = leaf(i64::MIN, json!({"row1_digit1": i64::MIN, "row1_digit2": i64::MIN}))).exits(1);
    check(&|proof| proof["tree"][0] = json!({"branch": "x_r1_c1_d4"})).exits(1).prints("not a free variable");
    check(&|proof| proof["solutions"][0][2] = json!(1)).exits(1).prints("a solution breaks");
    check(&|proof| proof["solutions"][0][2] = json!(200)).exits(1);
    check(&|proof| (proof["verdict"], proof["solutions"]) = (json!("unsolvable"), json!([]))).exits(1);
    check(&|proof| {
        (proof["verdict"], proof["solutions"]) =
            (json!("multiple"), json!([honest["solutions"][0], honest["solutions"][0]]))
    })
    .exits(1);
    check(&|proof| proof["version"] = json!(3)).exits(2).says("version 3");
    check(&|proof| *proof = json!({})).exits(2).says("not a certificate");
}

#[test]
fn another_puzzles_proof_is_rejected_even_under_its_name() {
    let scratch = Scratch::new();
    let path = certificate(&scratch, TUTORIAL);
    bincube(&format!("check {ESCARGOT} --certificate {path}"), "").exits(1).prints("another puzzle");
    bincube(&format!("check {TUTORIAL} --variant hyper --certificate {path}"), "").exits(1).prints("variant");
    let fewer_clues = format!("{}{}", ".".repeat(27), &TUTORIAL[27..]);
    let mut proof: Value = serde_json::from_str(&read(&path)).unwrap();
    (0..27).for_each(|cell| proof["clues"][cell] = json!(0));
    bincube(&format!("check {fewer_clues} --certificate {}", scratch.file("forged.json", &proof.to_string())), "")
        .exits(1)
        .prints("of the tree");
}

fn mark(puzzle: &str, answer: &str) -> Run {
    let scratch = Scratch::new();
    bincube(&format!("check {puzzle} --solution {}", scratch.file("answer.txt", answer)), "")
}

#[test]
fn a_full_grid_has_each_violated_constraint_named() {
    mark(TUTORIAL, TUTORIAL_SOLVED).exits(0);
    let run = mark(TUTORIAL, &format!("5{}", &TUTORIAL_SOLVED[1..]))
        .exits(1)
        .prints("row1_digit5: x_r1_c1_d5 + x_r1_c3_d5 is 2");
    let names: Vec<_> = run.lines()[1..].iter().map(|line| line.trim().split(':').next().unwrap()).collect();
    assert_eq!(names, ["row1_digit5", "row1_digit9", "col1_digit5", "col1_digit9", "box1_digit5", "box1_digit9"]);
    mark(ESCARGOT, TUTORIAL_SOLVED).exits(1).prints("the clue at r1c1");
}

#[test]
fn a_half_filled_grid_has_its_wrong_entries_named_and_nothing_revealed() {
    mark(TUTORIAL, &format!("925{}", ".".repeat(78))).exits(0).prints("Right so far");
    assert_eq!(mark(TUTORIAL, &format!("125{}", &TUTORIAL[3..])).exits(1).lines(), ["1 wrong cell:", "  r1c1 = 1"]);
    mark("................", "11..............").exits(1).prints("no solution has them all");
    mark(AMBIGUOUS, &AMBIGUOUS.replacen('.', "5", 1)).exits(0);
    mark(AMBIGUOUS, &AMBIGUOUS.replacen('.', "3", 1)).exits(0);
}

#[test]
fn the_reports_of_real_solvers_are_marked() {
    for flags in ["--formulation textbook", "--formulation reduced"] {
        for solver in ["glpsol", "cbc"] {
            let scratch = Scratch::new();
            let model = scratch.file("model.lp", &bincube(&format!("model {flags}"), TUTORIAL).out);
            mark(TUTORIAL, &external_report(solver, &model)).exits(0);
        }
    }
    let scratch = Scratch::new();
    let forgetful = scratch.file("model.lp", &bincube("model --drop box", TUTORIAL).out);
    assert!(
        mark(TUTORIAL, &external_report("cbc", &forgetful)).exits(1).lines()[1..]
            .iter()
            .all(|line| line.starts_with("  box"))
    );
}

#[test]
fn values_are_read_however_they_are_printed() {
    let names: Vec<_> = TUTORIAL_SOLVED
        .chars()
        .enumerate()
        .map(|(at, digit)| format!("x_r{}_c{}_d{digit}", at / 9 + 1, at % 9 + 1))
        .collect();
    let listed = |pattern: &str| names.iter().map(|name| pattern.replace('@', name)).collect::<String>();
    for pattern in [
        "@\n",
        "@ ",
        "@ 1\r\n",
        "@ = 0.9999999\n",
        "\"@\": 1.0, ",
        "@,1\n",
        "@;1,0\n",
        "<variable name=\"@\" index=\"7\" value=\"1\"/>\n",
    ] {
        mark(TUTORIAL, &listed(pattern)).exits(0);
    }
    mark(TUTORIAL, &listed("@ 1\n").replacen(" 1\n", " 0.5\n", 1))
        .exits(1)
        .prints("x_r1_c1_d9 is 0.5, but must be 0 or 1");
    let one_blank = ".243342143122134";
    for right in ["name,lb,ub,value\nx_r1_c1_d1,0,1,1", "value,name\n1,x_r1_c1_d1", "{'x_r1_c1_d1': np.float64(1.0)}"] {
        mark(one_blank, right).exits(0);
    }
    for wrong in ["{\"name\": \"x_r1_c1_d1\",\n \"value\": 0}", "x_r1_c1_d1 = 1,5", "x_r1_c1_d1 0 # value 1"] {
        mark(one_blank, wrong).exits(1);
    }
    for unclear in ["0 x_r1_c1_d1\n1 x_r1_c1_d2", "x_r1_c1_d1,x_r1_c1_d2\n1,0"] {
        mark(one_blank, unclear).exits(2).says("not followed by its value");
    }
    mark(one_blank, "x_r1_c1_d2 1\nx_r1_c2_d1 1").exits(1).prints("the clue at r1c2");
    mark(TUTORIAL, "x_r0_c1_d1 1").exits(2).says("line 1: x_r0_c1_d1 is no variable");
    mark(TUTORIAL, "\nx_r1_c1_d1 = nan").exits(2).says("line 2");
    mark(TUTORIAL, "1234341221434321").exits(2).says("4×4");
}

const FOUR: &str = "fixtures/homework/ampl/puzzle.txt";
const FOUR_SOLVED: [[usize; 4]; 4] = [[1, 4, 2, 3], [3, 2, 4, 1], [4, 1, 3, 2], [2, 3, 1, 4]];

/// The text for each of 1 to 4, joined.
fn each(between: &str, text: impl Fn(usize) -> String) -> String {
    (1..=4).map(text).collect::<Vec<_>>().join(between)
}

/// A grid in each shape in which AMPL and JuMP print a variable with two or three indices.
fn printed_shapes(grid: [[usize; 4]; 4]) -> Vec<String> {
    let digit = |r: usize, c: usize| grid[r - 1][c - 1];
    let x = |r, c, d| usize::from(digit(r, c) == d);
    let pairs = |line: &dyn Fn(usize, usize) -> String| each("", |r| each("", |c| line(r, c)));
    let triples = |line: &dyn Fn(usize, usize, usize) -> String| pairs(&|r, c| each("", |d| line(r, c, d)));
    let columns = |labels: &[usize], value: &dyn Fn(usize, usize) -> usize| {
        let row = |r| labels.iter().map(|&c| format!("   {}", value(r, c))).collect::<String>();
        let header: String = labels.iter().map(|label| format!("   {label}")).collect();
        format!(":{header}    :=\n{}\n", each("\n", |r| format!("{r}{}", row(r))))
    };
    let table = |value: &dyn Fn(usize, usize) -> usize| columns(&[1, 2, 3, 4], value);
    let matrix = |between: &str, value: &dyn Fn(usize, usize) -> usize| {
        each(between, |r| each(" ", |c| format!("{}.0", value(r, c))))
    };
    let slices =
        each("\n\n", |d| format!("[:, :, {d}] =\n {}", matrix("\n ", &|r, c| x(r, c, d)).replace("0.0", "-0.0")));
    let axes = |count| (1..=count).map(|axis| format!("    Dimension {axis}, Base.OneTo(4)\n")).collect::<String>();
    vec![
        format!("digit :=\n{};", pairs(&|r, c| format!("{r} {c}   {}\n", digit(r, c)))),
        format!("digit :=\n{};", pairs(&|r, c| format!("{} {}   {}\n", r - 1, c - 1, digit(r, c) - 1))),
        format!("HiGHS 1.7.0: optimal solution; objective 0\ndigit [*,*]\n{};", table(&digit)),
        format!("digit [*,*] (tr)\n{};", table(&|c, r| digit(r, c))),
        format!("digit [*,*]\n{}\n{};", columns(&[1, 2, 3], &digit), columns(&[4], &digit)),
        format!("sum{{k in N}} k*x[i,j,k] [*,*]\n{};", table(&digit)),
        format!("x :=\n{};", triples(&|r, c, d| format!("{r} {c} {d}   {}\n", x(r, c, d)))),
        format!("x :=\n{};", pairs(&|r, c| format!("{} {r} {c}   1\n", digit(r, c)))),
        format!(":       x  x.rc  :=\n{};", triples(&|r, c, d| format!("{r} {c} {d}   {}   0\n", x(r, c, d)))),
        format!("x{};", each("\n", |r| format!(" [{r},*,*]\n{}", table(&|c, d| x(r, c, d))))),
        format!("x{};", each("\n", |c| format!(" [*,{c},*]\n{}", table(&|r, d| x(r, c, d)).replace("   0", "   .")))),
        format!("x{};", each("\n", |d| format!(" [*,*,{d}] (tr)\n{}", table(&|c, r| x(r, c, d))))),
        format!(
            ": _varname _var :=\n{};",
            pairs(&|r, c| format!("{}  'v[{r},{c}]'  {}\n", 4 * r + c - 4, digit(r, c)))
        ),
        format!("julia> value.(x)\n4×4×4 Array{{Float64, 3}}:\n{slices}\n\njulia>"),
        format!(
            "3-dimensional DenseAxisArray{{Float64,3,...}} with index sets:\n{}And data, a 4×4×4 Array{{Float64, 3}}:\n{slices}",
            axes(3)
        ),
        format!("4×4 Matrix{{Float64}}:\n {}", matrix("\n ", &digit).replace("3.0", "2.9999999999")),
        format!("4×4 Matrix{{Int64}}:\n {}", matrix("\n ", &digit).replace(".0", "")),
        format!(
            "2-dimensional DenseAxisArray{{Float64,2,...}} with index sets:\n{}And data, a 4×4 Matrix{{Float64}}:\n {}",
            axes(2),
            matrix("\n ", &digit)
        ),
        format!("value.(x) = [{}]", each(";;; ", |d| matrix("; ", &|r, c| x(r, c, d)))),
        format!("[{}]", matrix("; ", &digit)),
        format!(
            "SparseAxisArray{{Float64, 3, Tuple{{Int64, Int64, Int64}}}} with 64 entries:\n{}",
            triples(&|r, c, d| format!("  [{r}, {c}, {d}]  =  {}.0\n", x(r, c, d)))
        ),
        pairs(&|r, c| format!("  [{r}, {c}]  =  {}.0\n", digit(r, c))),
        pairs(&|r, c| format!("│ │ ├ v[{r},{c}] : {}.00000e+00\n", digit(r, c))),
        triples(&|r, c, d| format!("  ({r}, {c}, {d}) => {}.0\n", x(r, c, d))),
        pairs(&|r, c| format!("v_{c}_{r} = {}\n", digit(r, c))) + &triples(&|r, c, d| format!("y_1_{r}_{c}_{d} = 0\n")),
    ]
}

#[test]
fn what_ampl_and_jump_print_is_marked() {
    mark(FOUR, &read("fixtures/homework/ampl/display.txt")).exits(0).says("read as row,column");
    for right in printed_shapes(FOUR_SOLVED) {
        assert_eq!(mark(FOUR, &right).out, "Correct: every constraint holds.\n", "{right}");
    }
    let mut swapped = FOUR_SOLVED;
    swapped[3].swap(0, 1);
    for wrong in printed_shapes(swapped) {
        let run = mark(FOUR, &wrong);
        assert!(run.code == 1 && run.out.contains("col1_digit3: x_r2_c1_d3 + x_r4_c1_d3 is 2"), "{wrong}\n{run:?}");
    }
}

#[test]
fn a_printed_variable_that_is_not_whole_gets_no_pass() {
    let list = read("fixtures/homework/ampl/display.txt");
    let last = |line: &str| mark(FOUR, &list.replace("4 4   4", line));
    last("4 4   3.5").exits(1).prints("digit[4,4] is 3.5, but must be a whole number from 1 to 4");
    last("4 4   5").exits(1).prints("digit[4,4] is 5");
    last("4 5   4").exits(2).says("line 18: digit[4,5] is no variable of a 4×4 puzzle");
    last("4 3   4").exits(2).says("line 18: digit[4,3] is given twice");
    last("").exits(0).prints("Right so far");
    mark(&format!("{FOUR} --index-order column,row,digit"), &list).exits(1);
    mark(FOUR, "digit [*,*]\n: 1 2 3 4 :=\n1 1 4 2\n;").exits(2).says("line 3: this row has 3 values");
    mark(FOUR, "HiGHS 1.7.0: infeasible problem\ndigit :=\n1 1 0\n;").exits(1).prints("solver itself reported");
    let cut = "4×4×4 Array{Float64, 3}:\n[:, :, 1] =\n 1.0  0.0  0.0  0.0\n ⋮\n\n;;; …\n";
    mark(FOUR, cut).exits(2).says("line 4: a part of this array is left out");
    mark(FOUR, &format!("{cut}4×4 Matrix{{Int64}}:\n 1 4 2 3\n 3 2 4 1\n 4 1 3 2\n 2 3 1 4"))
        .exits(0)
        .prints("Correct");
    mark(FOUR, "4×4×4 Array{Float64, 3}:\n[:, :, 1] =\n 1.0 0.0 0.0 0.0").exits(2).says("after 1 of its 16 rows");
}

#[test]
fn the_answer_to_the_big_m_model_is_marked() {
    let scratch = Scratch::new();
    let answer = |solver: &str, flags: &str| {
        let model = bincube(&format!("model --formulation big-m {flags}"), "").exits(0).out;
        external_report(solver, &scratch.file("model.lp", &model))
    };
    for solver in ["glpsol", "cbc"] {
        for flags in [FOUR.to_owned(), format!("{FOUR} --rule r1c1<r1c2")] {
            let run = mark(&flags, &answer(solver, &flags)).exits(0).prints("Correct");
            assert_eq!(run.err, "");
        }
        mark(FOUR, &answer(solver, "fixtures/four.txt")).exits(1).prints("the clue at r1c2");
    }
    // A student's own helpers may have three indices.
    let helpers =
        each("", |r| each("", |c| each("", |other| format!("y[{r},{c},{other}] = {}\n", u8::from(c < other)))));
    let digits = each("", |r| each("", |c| format!("v[{r},{c}] = {}\n", FOUR_SOLVED[r - 1][c - 1])));
    mark(FOUR, &(helpers + &digits)).exits(0).prints("Correct");
}

#[test]
fn a_grid_is_found_between_other_lines() {
    let right = "1 4 2 3\n3 2 4 1\n4 1 3 2\n2 3 1 4\n";
    let log = "Cbc3007W No integer variables - nothing to do\nOptimal - objective value 0\nread lab_1_2_3.mps\n";
    mark(FOUR, &format!("The puzzle:\n{}{log}{right}", read(FOUR))).exits(0).prints("Correct").says("at line 9");
    mark(FOUR, &format!("Status: Optimal\n{right}Status: Infeasible\n")).exits(0).prints("Correct");
    mark(FOUR, &format!("{right}or else\n{}", right.replace("1 4 2", "4 1 2"))).exits(2).says("different grids");
    mark(FOUR, log).exits(2);
}

#[test]
fn the_index_order_is_the_answers_and_the_puzzles_only_if_its_clues_clash() {
    let puzzle = "fixtures/brought/13-digit-first.py";
    let flag = "--index-order digit,row,column";
    let answer = read("fixtures/brought/13-answer.txt");
    mark(&format!("{puzzle} {flag}"), &answer).exits(0).prints("Correct");
    mark(puzzle, &answer).exits(2).says(flag);
    let digits: Vec<&str> = answer.split_whitespace().collect();
    let triples: String = (0..81).map(|at| format!("{},{},{}\n", digits[at], at / 9 + 1, at % 9 + 1)).collect();
    mark(&format!("{puzzle} {flag}"), &triples).exits(0).prints("Correct");

    let scratch = Scratch::new();
    let check =
        |puzzle: &str| bincube(&format!("check - {flag} --solution {}", scratch.file("answer", &triples)), puzzle);
    // These clues are sound in both orders, but fit the answer only in the usual one.
    check("B = [1,2,4;\n2,1,8;\n9,9,7];").exits(0).prints("Correct");
    check("digit,row,column\n4,1,2\n8,2,1\n7,9,9\n").exits(0).prints("Correct");
}

#[test]
fn a_record_is_marked_by_its_solution_and_never_by_its_puzzle() {
    mark("fixtures/four.txt", r#"{"puzzle":"1.....2..3.....4","solution":"1111111111111111"}"#).exits(1);
    for puzzle in ["fixtures/four.txt", "fixtures/genres/binairo.txt", "fixtures/genres/hitori.txt"] {
        let run = mark(puzzle, &bincube(&format!("solve {puzzle} --format json"), "").out).exits(0);
        assert!(!run.out.contains("so far"), "{}", run.out);
        mark(puzzle, &bincube(&format!("solve {puzzle} --format csv"), "").out).exits(2);
    }
}
