//! An expression as primitives. What is linear stays so, and all else becomes automata.

use std::sync::Arc;

use regex_automata::hybrid::dfa::DFA;
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use rustc_hash::FxHashMap;

use super::expression::Expression;
use super::pattern::{Pattern, Transitions};
use crate::puzzle::automaton::{Automaton, Budget};
use crate::puzzle::board::Board;
use crate::puzzle::grid::{Cell, Digit};
use crate::puzzle::marking::Lowering;
use crate::puzzle::marking::equation::{Comparison, Equation};
use crate::puzzle::primitive::{Case, Digits, Linear, Partners, Primitive};
use crate::text::fault::Fault;

type Shared = Arc<Automaton>;

pub(crate) struct Compiler<'a> {
    lowering: &'a Lowering<'a>,
    board: &'a Board,
    budget: Budget,
    /// So that a part which comes twice is encoded once.
    known: FxHashMap<&'a Expression, Shared>,
}

impl<'a> Compiler<'a> {
    pub fn new(lowering: &'a Lowering) -> Self {
        Self { lowering, board: lowering.board, budget: Budget::new(), known: FxHashMap::default() }
    }

    /// The primitives that hold exactly where the condition is `wanted`.
    pub fn require(&mut self, condition: &'a Expression, wanted: bool) -> Result<Vec<Primitive>, Fault> {
        match (condition, wanted) {
            (Expression::Not(inner), _) => return self.require(inner, !wanted),
            (Expression::Marking(marking), true) => return self.lowering.primitives(marking),
            (Expression::All(parts), true) | (Expression::Any(parts), false) => {
                let lists = parts.iter().map(|part| self.require(part, wanted));
                return Ok(lists.collect::<Result<Vec<_>, _>>()?.concat());
            }
            (Expression::Compare(comparison, both), _) => {
                let comparison = if wanted { *comparison } else { comparison.opposite() };
                if let [Some(left), Some(right)] = both.each_ref().map(Expression::as_linear)
                    && let Some(equation) = Equation::within_limits([left, right], comparison)
                {
                    return Ok(self.lowering.equation(&equation));
                }
            }
            _ => {}
        }
        let mut branches = Vec::new();
        self.add_branches(condition, wanted, &mut branches)?;
        let whole = self.any(&branches)?;
        branches.retain(|branch| !branch.layers.is_empty());
        // On a few cells, one automaton is both smaller and stronger.
        let is_choice = branches.len() > 1 && whole.cells().len() > 3;
        Ok(if is_choice { vec![Primitive::AnyOf(branches)] } else { self.accepted_by(whole) })
    }

    /// Conditions of which one must hold.
    fn add_branches(
        &mut self,
        condition: &'a Expression,
        wanted: bool,
        branches: &mut Vec<Shared>,
    ) -> Result<(), Fault> {
        match (condition, wanted) {
            (Expression::Not(inner), _) => self.add_branches(inner, !wanted, branches),
            (Expression::Any(parts), true) | (Expression::All(parts), false) => {
                parts.iter().try_for_each(|part| self.add_branches(part, wanted, branches))
            }
            (Expression::Automaton(line, transitions), true) => {
                let line = line.iter().map(|operand| self.compile(operand)).collect::<Result<Vec<_>, _>>()?;
                branches.extend(self.guesses(&line, transitions)?);
                Ok(())
            }
            _ => {
                let holds = self.compile(condition)?;
                branches.push(if wanted { holds } else { self.test(&holds, |truth| truth == 0)? });
                Ok(())
            }
        }
    }

    /// The simplest primitive for a condition.
    fn accepted_by(&self, condition: Shared) -> Vec<Primitive> {
        let digits =
            |test: &dyn Fn(Digit) -> bool| self.board.digits().filter(|&digit| test(digit)).collect::<Digits>();
        match condition.cells()[..] {
            [] if condition.accepts(0) => Vec::new(),
            [] => self.board.cells().take(1).map(|cell| Primitive::Allowed(cell, Digits::NONE)).collect(),
            [cell] => vec![Primitive::Allowed(cell, digits(&|digit| condition.result(&|_| digit) != 0))],
            [first, second] => {
                let partners = |a: Digit| digits(&|b| condition.result(&|cell| if cell == first { a } else { b }) != 0);
                let table = self.board.digits().map(partners).collect();
                vec![Primitive::Pair([first, second], Arc::new(Partners { table, formula: Vec::new() }))]
            }
            _ => vec![Primitive::Automaton(condition)],
        }
    }

    fn compile(&mut self, expression: &'a Expression) -> Result<Shared, Fault> {
        if let Some(known) = self.known.get(expression) {
            return Ok(known.clone());
        }
        let automaton = match expression {
            Expression::Compare(comparison, both) => {
                let mut terms = Vec::new();
                self.add_terms(&both[0], false, &mut terms)?;
                self.add_terms(&both[1], true, &mut terms)?;
                self.compared(&terms, *comparison, 0)?
            }
            _ => {
                let operands = expression.operands().iter().map(|operand| self.compile(operand));
                let operands = operands.collect::<Result<Vec<_>, _>>()?;
                self.combined(expression, &operands)?
            }
        };
        self.known.insert(expression, automaton.clone());
        Ok(automaton)
    }

    fn combined(&mut self, expression: &Expression, operands: &[Shared]) -> Result<Shared, Fault> {
        match expression {
            Expression::Number(number) => Ok(Arc::new(Automaton::constant(*number))),
            Expression::Cell(cell) => Ok(self.cell(*cell)),
            Expression::Negative(_) => self.mapped(&operands[0], |value| -value),
            Expression::Abs(_) => self.mapped(&operands[0], i64::abs),
            Expression::Sum(_) => self.reduced(operands, 0, i64::saturating_add),
            Expression::Product(_) => self.reduced(operands, 1, i64::saturating_mul),
            Expression::Min(_) => self.reduced(operands, i64::MAX, i64::min),
            Expression::Max(_) => self.reduced(operands, i64::MIN, i64::max),
            Expression::Mod(_) => match operands[1].range() {
                [least, _] if least <= 0 => Err("the number after mod must always be above 0".into()),
                [least, most] if least == most => self.mapped(&operands[0], |value| value.rem_euclid(least)),
                _ => self.folded(
                    operands,
                    0,
                    |place, &left, value| if place == 0 { value } else { left.rem_euclid(value) },
                    |&it| it,
                ),
            },
            Expression::In(_, values) => self.test(&operands[0], |value| values.binary_search(&value).is_ok()),
            Expression::Not(_) => self.test(&operands[0], |truth| truth == 0),
            Expression::All(_) => self.all(operands),
            Expression::Any(_) => self.any(operands),
            Expression::Table(_, tuples) => self.table(operands, tuples),
            Expression::Regex(_, pattern) => self.regex(operands, pattern),
            Expression::Automaton(_, transitions) => self.guesses(operands, transitions).and_then(|all| self.any(&all)),
            Expression::Marking(marking) => {
                let parts = self.lowering.primitives(marking)?;
                let parts = parts.iter().map(|part| self.truth_of(part)).collect::<Result<Vec<_>, _>>()?;
                self.all(&parts)
            }
            Expression::Compare(..) => unreachable!("a comparison is compiled term by term"),
        }
    }

    fn cell(&self, cell: Cell) -> Shared {
        Arc::new(Automaton::of_cell(self.board, cell))
    }

    fn folded<S: Clone + Eq + std::hash::Hash>(
        &mut self,
        operands: &[Shared],
        start: S,
        step: impl FnMut(usize, &S, i64) -> S,
        result: impl FnMut(&S) -> i64,
    ) -> Result<Shared, Fault> {
        let automaton = Automaton::fold(operands, start, step, result, &mut self.budget)?;
        Ok(Arc::new(automaton.flattened(self.board, &mut self.budget)?))
    }

    fn reduced(&mut self, operands: &[Shared], start: i64, join: fn(i64, i64) -> i64) -> Result<Shared, Fault> {
        match operands {
            [only] => Ok(only.clone()),
            _ => self.folded(operands, start, |_, &so_far, value| join(so_far, value), |&all| all),
        }
    }

    fn all(&mut self, conditions: &[Shared]) -> Result<Shared, Fault> {
        self.reduced(conditions, 1, i64::min)
    }

    fn any(&mut self, conditions: &[Shared]) -> Result<Shared, Fault> {
        self.reduced(conditions, 0, i64::max)
    }

    fn mapped(&mut self, automaton: &Automaton, change: impl Fn(i64) -> i64) -> Result<Shared, Fault> {
        Ok(Arc::new(automaton.mapped(change, &mut self.budget)?))
    }

    fn test(&mut self, automaton: &Automaton, test: impl Fn(i64) -> bool) -> Result<Shared, Fault> {
        self.mapped(automaton, |value| test(value).into())
    }

    fn add_terms(&mut self, part: &'a Expression, is_taken: bool, terms: &mut Vec<Shared>) -> Result<(), Fault> {
        match part {
            Expression::Sum(parts) => parts.iter().try_for_each(|part| self.add_terms(part, is_taken, terms)),
            Expression::Negative(inner) => self.add_terms(inner, !is_taken, terms),
            _ => {
                let term = self.compile(part)?;
                terms.push(if is_taken { self.mapped(&term, |value| -value)? } else { term });
                Ok(())
            }
        }
    }

    /// The partial sums are the states. Those from which the target is out of reach are one state on each side.
    fn compared(&mut self, terms: &[Shared], comparison: Comparison, target: i64) -> Result<Shared, Fault> {
        let mut windows = vec![[target - 1, target + 1]; terms.len()];
        for place in (1..terms.len()).rev() {
            let [least, most] = terms[place].range();
            windows[place - 1] = [windows[place][0] - most, windows[place][1] - least];
        }
        let step = |place: usize, sum: &i64, value: i64| (sum + value).clamp(windows[place][0], windows[place][1]);
        self.folded(terms, 0, step, |&sum| comparison.holds(sum, target).into())
    }

    /// The state is the stretch of tuples that start with the values so far.
    fn table(&mut self, line: &[Shared], tuples: &[Vec<i64>]) -> Result<Shared, Fault> {
        let step = |place: usize, &[start, end]: &[usize; 2], value: i64| {
            let before = |least: i64| start + tuples[start..end].partition_point(|tuple| tuple[place] < least);
            Some([before(value), before(value + 1)]).filter(|[start, end]| start < end).unwrap_or_default()
        };
        self.folded(line, [0, tuples.len()], step, |[start, end]| (start < end).into())
    }

    fn regex(&mut self, line: &[Shared], pattern: &Pattern) -> Result<Shared, Fault> {
        let too_large = || Fault::from("its pattern has too many states");
        // A cache that was cleared would give its states other numbers.
        let config =
            DFA::config().match_kind(MatchKind::All).cache_capacity(32 << 20).minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder().configure(config).build_from_nfa(pattern.nfa.clone()).map_err(|_| too_large())?;
        let cache = std::cell::RefCell::new(dfa.create_cache());
        let is_full = std::cell::Cell::new(false);
        let noted = |state: Result<_, _>| state.inspect_err(|_| is_full.set(true)).unwrap_or_default();
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let first = dfa.start_state(&mut cache.borrow_mut(), &anchored).map_err(|_| too_large())?;
        let automaton = self.folded(
            line,
            first,
            |_, &state, value| {
                if is_full.get() {
                    state
                } else {
                    noted(dfa.next_state(&mut cache.borrow_mut(), state, Pattern::symbol(value)))
                }
            },
            |&state| (!is_full.get() && noted(dfa.next_eoi_state(&mut cache.borrow_mut(), state)).is_match()).into(),
        );
        if is_full.get() { Err(too_large()) } else { automaton }
    }

    /// Conditions of which one holds where the automaton accepts.
    fn guesses(&mut self, line: &[Shared], whole: &Transitions) -> Result<Vec<Shared>, Fault> {
        match whole.split(line.len()) {
            Some(parts) => parts.iter().map(|part| self.some_way(line, part)).collect(),
            None => Ok(vec![self.some_way(line, whole)?]),
        }
    }

    /// The state is the set of all states that the values so far can lead to.
    fn some_way(&mut self, line: &[Shared], transitions: &Transitions) -> Result<Shared, Fault> {
        let mut budget = Budget::new();
        let mut spent = Ok(());
        let step = |_, states: &Vec<i64>, value: i64| {
            spent = spent.clone().and_then(|()| budget.spend(states.len() / 4));
            if spent.is_ok() { transitions.after(states, value) } else { Vec::new() }
        };
        let accepts = |states: &Vec<i64>| states.iter().any(|state| transitions.accepting.binary_search(state).is_ok());
        let automaton = self.folded(line, transitions.start.clone(), step, |states| accepts(states).into());
        spent.and(automaton)
    }

    /// A built-in rule within an expression may fail, so each of its primitives becomes a condition.
    fn truth_of(&mut self, primitive: &Primitive) -> Result<Shared, Fault> {
        match primitive {
            Primitive::Allowed(cell, digits) => self.weighed(*cell, |digit| digits.has(digit).into()),
            Primitive::Pair(cells, partners) => self.pair(*cells, |a, b| partners[usize::from(a) - 1].has(b)),
            Primitive::Distinct(cells) => {
                let pairs =
                    (0..cells.len()).flat_map(|second| (0..second).map(move |first| [cells[first], cells[second]]));
                let differences = pairs.map(|pair| self.pair(pair, |a, b| a != b)).collect::<Result<Vec<_>, _>>()?;
                self.all(&differences)
            }
            Primitive::Linear(Linear { terms, comparison, target, .. }) => {
                let terms =
                    terms.iter().map(|(cell, weights)| self.weighed(*cell, |digit| weights[usize::from(digit) - 1]));
                let terms = terms.collect::<Result<Vec<_>, _>>()?;
                self.compared(&terms, *comparison, *target)
            }
            Primitive::OneOf(cells, cases) => {
                let cases = cases.iter().map(|case| self.case(cells, case)).collect::<Result<Vec<_>, _>>()?;
                self.any(&cases)
            }
            Primitive::Automaton(condition) => Ok(condition.clone()),
            Primitive::AnyOf(branches) => self.any(branches),
            Primitive::Connected(_) => Err("connected takes a line of its own".into()),
        }
    }

    fn weighed(&mut self, cell: Cell, weight: impl Fn(Digit) -> i64) -> Result<Shared, Fault> {
        let below_first = self.board.value_in(cell, 1) - 1;
        self.mapped(&self.cell(cell), |value| weight((value - below_first) as Digit))
    }

    fn pair(&mut self, cells: [Cell; 2], holds: impl Fn(Digit, Digit) -> bool) -> Result<Shared, Fault> {
        let digits = [self.weighed(cells[0], i64::from)?, self.weighed(cells[1], i64::from)?];
        let step = |place, &first: &i64, digit: i64| {
            if place == 0 { digit } else { holds(first as Digit, digit as Digit).into() }
        };
        self.folded(&digits, 0, step, |&truth| truth)
    }

    /// The state is the sum so far, while the case can still hold.
    fn case(&mut self, cells: &[Cell], Case { allowed, sum }: &Case) -> Result<Shared, Fault> {
        let digits = cells.iter().map(|&cell| self.weighed(cell, i64::from)).collect::<Result<Vec<_>, _>>()?;
        let (places, total) = sum.clone().unwrap_or_default();
        let step = |place: usize, so_far: &Option<i64>, digit: i64| {
            let sum = (*so_far)? + if places.contains(&place) { digit } else { 0 };
            (allowed[place].has(digit as Digit) && sum <= total).then_some(sum)
        };
        self.folded(&digits, Some(0), step, |&sum| (sum == Some(total)).into())
    }
}
