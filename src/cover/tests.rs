use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Instance, Task};
use crate::engines::ilp::{Backend, Strategy as Search};
use crate::engines::{Engine, Solver};
use crate::milp::backend::Answer;
use crate::milp::backend::scripted::{Script, scripted};

/// Up to nine options over the primary items a, b and c, and the secondary s and t.
fn instances() -> impl Strategy<Value = Instance> {
    let primary = |name: &'static str| prop::sample::select(vec!["", "", name]);
    let s = prop::sample::select(vec!["", "", "s", "s:1", "s:1", "s:2"]);
    let t = prop::sample::select(vec!["", "t:1", "t:2"]);
    let option = (primary("a"), primary("b"), primary("c"), s, t).prop_map(|words| <[&str; 5]>::from(words).join(" "));
    prop::collection::vec(option, 0..10).prop_map(|lines| format!("a b c | s t\n{}", lines.join("\n")).parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_engines_list_just_the_subsets_that_the_checker_accepts(instance in instances()) {
        let usable = instance.usable_options();
        let subset = |bits: usize| (0..usable.len()).filter(|at| bits >> at & 1 == 1).map(|at| usable[at]).collect();
        let mut expected: Vec<Vec<usize>> = (0..1 << usable.len()).map(subset).collect();
        expected.retain(|cover| instance.check(cover).is_ok());
        expected.sort();
        for strategy in [Search::Mip, Search::Branch, Search::Learn] {
            let solver = Solver::new().backend(Backend::Microlp).strategy(strategy);
            let covers = solver.exact_cover(&instance, Task::List(1000)).unwrap();
            prop_assert!(covers.cross_checked && covers.complete);
            prop_assert_eq!(&covers.listed, &expected);
            prop_assert_eq!(solver.exact_cover(&instance, Task::Solve).unwrap().verdict, covers.verdict);
        }
    }
}

#[test]
fn a_backend_that_lies_is_caught() {
    let instance: Instance = "a b\na\nb\na b".parse().unwrap();
    let complaint = |script: Script, engine, task| {
        let mut solver = Solver::new().engine(engine).strategy(Search::Mip);
        solver.method.backend = scripted(script);
        solver.exact_cover(&instance, task).unwrap_err().to_string()
    };
    assert_eq!(complaint(|_, _| Answer::Infeasible, Engine::Both, Task::Count(9)), "DLX says 2, ILP says 0");
    assert!(complaint(|_, _| Answer::Optimal(vec![1.0; 3]), Engine::Ilp, Task::Solve).ends_with("on the item \"a\""));
    assert!(
        complaint(|_, _| Answer::Optimal(vec![0.0; 3]), Engine::Ilp, Task::Solve).ends_with("lacks the item \"a\"")
    );
    assert!(complaint(|_, _| Answer::Optimal(vec![0.0, 0.0, 1.0]), Engine::Ilp, Task::Solve).ends_with("twice"));
}
