use std::sync::Arc;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bits::{Block, LANES, Lanes, WORD};
use super::*;
use crate::limits::Budget;
use crate::sat::backend::BackendError;
use crate::sat::dpll::{DpllSearch, InOrder, Index, SearchStep};
use crate::sat::propagate::Propagator;
use crate::sat::{Amo, Builder, ClauseSink, Cnf, Lit, Model, Var};

const AUXILIARY: usize = 6;

/// Groups of which exactly one variable is true, some auxiliary variables, and random clauses. It
/// comes with the number of projected variables.
fn random_formula(groups: usize, clauses: usize, random: &mut ChaCha8Rng) -> (Cnf, usize) {
    let mut cnf = Cnf::default();
    for _ in 0..groups {
        let lits = (0..random.random_range(2..=5)).map(|_| cnf.fresh());
        let lits = lits.collect_vec();
        cnf.add(&lits);
        Amo::Pairwise.encode(&lits, &mut cnf);
    }
    let projected = cnf.variables();
    cnf.declare(projected + AUXILIARY);
    for _ in 0..clauses {
        let length = [2, 2, 3, 3, 3, 4, 6][random.random_range(0..7)];
        let lit = |_| {
            let var = Var::from_index(random.random_range(0..projected + AUXILIARY));
            var.lit(random.random_bool(0.2))
        };
        cnf.add(&(0..length).map(lit).collect_vec());
    }
    (cnf, projected)
}

fn index_of(cnf: &Cnf, projected: usize) -> Arc<Index> {
    let projection = (0..projected).map(Var::from_index).collect_vec();
    Arc::new(Index::new::<BackendError>(cnf, &projection, &Budget::default()).unwrap())
}

fn true_variables(model: &Model, projected: usize) -> Vec<usize> {
    let holds = |&at: &usize| model.holds(Var::from_index(at).positive());
    (0..projected).filter(holds).collect()
}

#[test]
fn transposing_gives_each_lane_the_variables_that_have_it() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut block, mut words) = (Block::EMPTY, [0u64; LANES]);
    for _ in 0..3000 {
        let (variable, lane) = (random.random_range(0..WORD), random.random_range(0..LANES));
        block.0[variable].insert(lane);
        words[lane] |= 1 << variable;
    }
    block.transpose();
    assert!((0..LANES).all(|lane| *block.word(lane) == words[lane]));
}

#[test]
fn sweeps_end_in_each_lane_where_plain_unit_propagation_does() {
    let (random, mut conflicts) = (&mut ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..12 {
        let (cnf, projected) = random_formula(20, 90, random);
        let index = index_of(&cnf, projected);
        let formula = SlicedFormula::new(&index).unwrap();
        let variables = (0..cnf.variables()).map(Var::from_index);
        let lits = variables.flat_map(|var| [var.lit(true), var.lit(false)]);
        let lits = lits.collect_vec();
        let mut pick = || lits[random.random_range(0..lits.len())];
        let assumed: Vec<[Lit; 4]> = (0..LANES).map(|_| [(); 4].map(|()| pick())).collect();

        let (mut truth, mut before) = (vec![Lanes::NONE; lits.len()], Vec::new());
        for (lane, own) in assumed.iter().enumerate() {
            let given = own.iter().chain(&index.units);
            given.for_each(|lit| truth[lit.code()].insert(lane));
        }
        while before != truth {
            before.clone_from(&truth);
            formula.sweep(&mut truth);
        }
        for (lane, own) in assumed.iter().enumerate() {
            let is_true = |lit: &Lit| truth[lit.code()].iter().contains(&lane);
            let (mut plain, units) = Propagator::new(&cnf);
            let outcome = units.and_then(|()| own.iter().try_for_each(|&lit| plain.assume(lit)));
            let has_conflict = lits.iter().any(|&lit| is_true(&lit) && is_true(&!lit));
            assert_eq!(has_conflict, outcome.is_err());
            let agrees = |lit: &Lit| is_true(lit) == (plain.value(*lit) == Some(true));
            assert!(has_conflict || lits.iter().all(agrees));
            conflicts += usize::from(has_conflict);
        }
    }
    assert!((LANES..11 * LANES).contains(&conflicts), "{conflicts}");
}

#[test]
fn splitting_and_handing_back_at_any_time_loses_and_repeats_no_model() {
    let (random, mut counts, mut splits) = (&mut ChaCha8Rng::seed_from_u64(3), Vec::new(), 0);
    for groups in (0..=21).step_by(3).cycle().take(24) {
        let (cnf, projected) = random_formula(groups, groups * groups * 2 / 3, random);
        let index = index_of(&cnf, projected);
        let (mut plain, mut expected) = (DpllSearch::<InOrder>::new(&index), Vec::new());
        loop {
            match plain.run() {
                SearchStep::Searching => {}
                SearchStep::Model => expected.push(true_variables(&plain.model(), projected)),
                SearchStep::Done => break,
            }
        }

        let formula = Arc::new(SlicedFormula::new(&index).unwrap());
        let mut search = LaneSearch::new(&index, &formula);
        let (mut parts, mut found) = (vec![Frontier::root(&formula)], Vec::new());
        loop {
            match search.run() {
                SearchStep::Model => found.push(true_variables(&search.model(), projected)),
                SearchStep::Searching if random.random_bool(0.1) => parts.push(search.hand_back()),
                SearchStep::Searching => {
                    let part = search.split();
                    splits += usize::from(part.is_some());
                    parts.extend(part);
                }
                SearchStep::Done => match parts.pop() {
                    Some(part) => search.take_over(part),
                    None => break,
                },
            }
        }
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{cnf:?}");
        assert!((search.share_done - 1.0).abs() < 1e-9);
        counts.push(found.len());
    }
    assert!(counts.contains(&0) && counts.iter().any(|&count| count > 100));
    assert!(splits > 0, "{counts:?}");
}

#[test]
fn a_variable_in_no_group_keeps_a_formula_from_the_lanes() {
    let (cnf, projected) = random_formula(3, 0, &mut ChaCha8Rng::seed_from_u64(4));
    assert!(SlicedFormula::new(&index_of(&cnf, projected)).is_some());
    assert!(SlicedFormula::new(&index_of(&cnf, projected + 1)).is_none());
}
