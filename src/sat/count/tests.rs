use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::limits::{Budget, Cores, Limits};
use crate::sat::dpll::{ByConflicts, Effort, InOrder, SearchState, cubes};
use crate::sat::{Amo, Builder, ClauseSink, Cnf, Lit, Model, Var};

fn first(count: usize) -> Vec<Var> {
    (0..count).map(Var::from_index).collect()
}

fn task(cnf: &Cnf, projection: usize) -> Arc<Task> {
    Task::new(cnf.clone(), &first(projection), &Budget::default()).unwrap()
}

fn unguided<State: SearchState>(task: &Arc<Task>) -> DpllModels<State> {
    DpllModels::new(task, None, &Budget::default())
}

fn count_all(task: &Arc<Task>, budget: &Budget) -> BigUint {
    count(task, None, budget, |_| false).unwrap()
}

fn on_cores(count: usize) -> Budget {
    let limits = Limits {
        cores: Some(Cores::new(NonZeroUsize::new(count))),
        ..Limits::default()
    };
    limits.start()
}

/// Each pigeon sits in one hole, and no two in the same, unless `excuse` is true.
fn pigeons(cnf: &mut Cnf, pigeons: usize, holes: usize, excuse: Option<Lit>) {
    let mut row = |_| (0..holes).map(|_| cnf.fresh()).collect_vec();
    let seats = (0..pigeons).map(&mut row).collect_vec();
    for row in &seats {
        cnf.add(&row.iter().copied().chain(excuse).collect_vec());
        Amo::Pairwise.encode(row, cnf);
    }
    for hole in 0..holes {
        Amo::Pairwise.encode(&seats.iter().map(|row| row[hole]).collect_vec(), cnf);
    }
}

/// The queens of an n x n chessboard, none of which attacks another.
fn queens(n: usize) -> Cnf {
    let mut cnf = Cnf::default();
    pigeons(&mut cnf, n, n, None);
    for [a, b] in (0..n * n).array_combinations() {
        if (a / n).abs_diff(b / n) == (a % n).abs_diff(b % n) {
            cnf.add(&[a, b].map(|index| Var::from_index(index).lit(false)));
        }
    }
    cnf
}

#[test]
fn random_formulas_have_the_models_of_their_truth_tables() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut counts = BTreeSet::new();
    for _ in 0..600 {
        let variables = random.random_range(1..=9);
        let (projection, mut cnf) = (random.random_range(0..=variables), Cnf::default());
        for _ in 0..random.random_range(0..3 * variables) {
            let lits = (0..random.random_range(1..=5)).map(|_| {
                Var::from_index(random.random_range(0..variables)).lit(random.random_bool(0.6))
            });
            cnf.add(&lits.collect_vec());
        }
        let holds = |model: &Model| cnf.clauses().all(|c| c.iter().any(|&l| model.holds(l)));
        let values = |model: Model| {
            first(projection)
                .iter()
                .map(|v| model.holds(v.positive()))
                .collect_vec()
        };
        let row = |bits: usize| {
            first(variables)
                .iter()
                .map(|v| v.lit(bits >> v.index() & 1 == 1))
                .collect()
        };
        let table = (0..1 << variables).map(row).filter(holds);
        let expected = table.map(values).sorted().dedup().collect_vec();

        let task = task(&cnf, projection);
        let sources: [Box<dyn ModelSource>; 2] = [
            Box::new(unguided::<InOrder>(&task)),
            Box::new(unguided::<ByConflicts>(&task)),
        ];
        for mut models in sources {
            let listed = std::iter::from_fn(|| models.next().unwrap());
            let listed = listed.inspect(|model| assert!(holds(model))).map(values);
            assert_eq!(listed.sorted().collect_vec(), expected, "{cnf:?}");
        }
        let cubes = cubes(&task.index, 5, &Budget::default()).unwrap();
        for values in &expected {
            let holds = |lit: &Lit| values[lit.var().index()] == lit.is_positive();
            let agreeing = cubes.iter().filter(|cube| cube.iter().all(holds));
            assert_eq!(agreeing.count(), 1, "{cnf:?}");
        }
        let counted = count_all(&task, &Budget::default());
        assert_eq!(counted, expected.len().into(), "{cnf:?}");
        let finding = glance(&task, 3, false, &Budget::default()).unwrap();
        assert!(matches!(finding, Glance::Found(it) if it.count == expected.len().min(3) as u64));
        counts.insert(expected.len());
    }
    assert!(counts.contains(&0) && counts.len() > 30, "{counts:?}");
}

#[test]
fn free_variables_make_a_count_past_128_bits() {
    let mut cnf = Cnf::default();
    pigeons(&mut cnf, 4, 4, None);
    let counted = count_all(&task(&cnf, 16 + 200), &Budget::default());
    assert_eq!(counted, BigUint::from(24u8) << 200);
}

#[test]
fn any_number_of_threads_finds_the_2680_ways_to_place_eleven_queens() {
    for threads in [1, 2, 5] {
        let (task, start) = (task(&queens(11), 121), Model::default());
        let counted = count(&task, Some(&start), &on_cores(threads), |_| false);
        assert_eq!(counted, Ok(2680u32.into()));
    }
}

#[test]
fn a_cache_that_may_not_grow_gives_the_same_count() {
    let limits = Limits {
        max_memory: 100_000,
        ..Limits::default()
    };
    let budget = limits.start();
    let task = Task::new(queens(9), &first(81), &budget).unwrap();
    assert_eq!(count_all(&task, &budget), 352u32.into());
}

#[test]
fn the_guide_decides_a_part_in_which_guessing_would_never_end() {
    // Forty choices come first. Unless the first variable is true, two last ones cannot be made.
    let mut cnf = Cnf::default();
    let excuse = cnf.fresh();
    for _ in 0..40 {
        let pair = [cnf.fresh(), cnf.fresh()];
        cnf.add(&pair);
        pair.iter().for_each(|&lit| cnf.add(&[!excuse, lit]));
    }
    let [a, b] = [cnf.fresh(), cnf.fresh()];
    for [a, b] in [[a, b], [a, !b], [!a, b], [!a, !b]] {
        cnf.add(&[excuse, a, b]);
    }
    let (task, start) = (task(&cnf, 83), Model::default());
    let mut models = DpllModels::<InOrder>::new(&task, Some(&start), &Budget::default());
    assert_eq!(std::iter::from_fn(|| models.next().unwrap()).count(), 4);
}

#[test]
fn the_interval_covers_the_92_ways_to_place_eight_queens_about_19_times_in_20() {
    let (task, total) = (task(&queens(8), 64), BigUint::from(92_000u32));
    let covers = |&seed: &u64| {
        let sample = probe(&task, seed, 1, 200, &Budget::default()).unwrap();
        let (mean, margin) = sample.mean_and_margin(&1000u32.into());
        total <= &mean + &margin && mean <= &total + margin
    };
    let covered = (0..200).filter(covers).count();
    assert!((180..=198).contains(&covered), "{covered}");
}

#[test]
fn restarts_lose_and_repeat_none_of_the_724_ways_to_place_ten_queens() {
    let mut models = unguided::<ByConflicts>(&task(&queens(10), 100));
    let queens = |model: Model| {
        first(100)
            .iter()
            .positions(|v| model.holds(v.positive()))
            .collect_vec()
    };
    let listed = std::iter::from_fn(|| models.next().unwrap())
        .map(queens)
        .collect_vec();
    assert_eq!((listed.len(), listed.iter().unique().count()), (724, 724));
}

#[test]
fn the_four_clauses_on_two_variables_take_one_decision_and_two_conflicts() {
    let mut cnf = Cnf::default();
    let [a, b] = [cnf.fresh(), cnf.fresh()];
    [[a, b], [a, !b], [!a, b], [!a, !b]]
        .iter()
        .for_each(|clause| cnf.add(clause));
    let mut models = unguided::<ByConflicts>(&task(&cnf, 2));
    assert!(models.next().unwrap().is_none());
    let Effort {
        decisions,
        propagations,
        conflicts,
    } = models.take_effort();
    assert_eq!((decisions, propagations, conflicts), (1, 2, 2));
}

/// The models with which a rival wins against a solver that never ends.
fn win_of(side: usize, has_lanes: bool, goal: Goal, cores: usize) -> u64 {
    let task = task(&queens(side), side * side);
    let (lanes, size) = (has_lanes.then(|| Arc::clone(&task)), task.size());
    let make_task = Box::new(move |_: &Budget| Some(Arc::clone(&task)));
    let (race, budget) = Race::new(lanes.as_ref(), make_task, goal, &on_cores(cores)).unwrap();
    race.start(size, false);
    // A race that goes nowhere fails the test, and does not hang it.
    let budget = budget.with_timeout(Some(Duration::from_secs(300)));
    while budget.check().is_ok() {
        std::thread::yield_now();
    }
    race.win().unwrap().count
}

fn goal(enough: u64, takes_any: bool) -> Goal {
    Goal {
        enough,
        takes_any,
        may_ask_varisat: true,
        report: Box::new(drop),
    }
}

#[test]
fn the_lanes_win_with_the_92_ways_to_place_eight_queens_on_any_number_of_cores() {
    for cores in [1, 2, 5] {
        assert_eq!(win_of(8, true, goal(1000, false), cores), 92);
        // Several threads may each find one more at the same time.
        assert!((20..=25).contains(&win_of(8, true, goal(20, true), cores)));
    }
}

#[test]
fn the_cubes_win_with_enough_models_or_with_all_four_ways_to_place_six_queens() {
    for cores in [2, 5] {
        assert!((3..=7).contains(&win_of(8, false, goal(3, true), cores)));
        assert_eq!(win_of(6, false, goal(5, false), cores), 4);
    }
}

#[test]
fn without_lanes_there_is_a_race_only_if_varisat_may_have_a_second_core() {
    let is_raced = |may_ask_varisat, cores| {
        let goal = Goal {
            may_ask_varisat,
            ..goal(2, true)
        };
        Race::new(None, Box::new(|_| None), goal, &on_cores(cores)).is_some()
    };
    assert!(is_raced(true, 2) && !is_raced(true, 1) && !is_raced(false, 2));
}
