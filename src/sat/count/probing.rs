//! An estimate of the number of models, from random paths down the search tree.
//!
//! A probe takes one branch at random wherever the search would try them all. If it ends at a model,
//! its weight is the product of the numbers of branches on the way, and else 0. Each model is reached
//! with a chance of one in its weight, so the mean weight is the number of models.
//!
//! Knuth, "Estimating the Efficiency of Backtrack Programs" (1975).

use std::sync::Arc;

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::models::{DpllModels, Task};
use crate::limits::Budget;
use crate::sat::backend::BackendError;
use crate::sat::dpll::{InOrder, SearchStep};

/// The sample is judged after each so many probes.
const BATCH: u64 = 1000;
/// An interval is not trusted if fewer probes than this carry the weight.
const FEWEST_EFFECTIVE: u32 = 100;

/// The searches among auxiliary variables may together take so many rounds beyond one each.
const SPARE_ROUNDS: u64 = 10_000;

/// The weights of some probes. They are whole numbers, and may be too large for a float.
#[derive(Debug, Default)]
pub struct ProbeSample {
    pub probes: u64,
    sum: BigUint,
    sum_of_squares: BigUint,
}

impl ProbeSample {
    /// The mean weight times `factor`, and the half-width of its 95% interval: 1.96 standard errors.
    pub fn mean_and_margin(&self, factor: &BigUint) -> (BigUint, BigUint) {
        let n = BigUint::from(self.probes.max(2));
        let spread = (&n * &self.sum_of_squares - self.sum.pow(2)) * factor.pow(2);
        let margin = (spread / (&n - 1u8)).sqrt() * 196u8 / (&n * 100u8);
        ((&self.sum * factor + &n / 2u8) / n, margin)
    }

    /// Whether the weight is spread over enough probes, by Kish's effective sample size.
    pub fn is_reliable(&self) -> bool {
        self.sum.pow(2) > &self.sum_of_squares * FEWEST_EFFECTIVE
    }

    fn is_within(&self, percent: u32) -> bool {
        let (mean, margin) = self.mean_and_margin(&self.probes.into());
        self.is_reliable() && margin * 100u8 <= mean * percent
    }
}

/// Probes until the interval is within `percent` of the mean, or `most_probes` are made.
pub fn probe(
    task: &Arc<Task>,
    seed: u64,
    percent: u32,
    most_probes: u64,
    budget: &Budget,
) -> Result<ProbeSample, BackendError> {
    let mut models = DpllModels::new(task, None, budget);
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut sample = ProbeSample::default();
    let mut spare_rounds = SPARE_ROUNDS;
    while sample.probes < most_probes && !(sample.probes % BATCH == 0 && sample.is_within(percent))
    {
        let Some(weight) = weight(&mut models, &mut random, &mut spare_rounds)? else {
            break;
        };
        sample.probes += 1;
        sample.sum_of_squares += weight.pow(2);
        sample.sum += weight;
    }
    Ok(sample)
}

/// The weight of one probe. `None` if the spare rounds are used up first.
fn weight(
    models: &mut DpllModels<InOrder>,
    random: &mut ChaCha8Rng,
    spare_rounds: &mut u64,
) -> Result<Option<BigUint>, BackendError> {
    let mut weight = BigUint::from(1u8);
    models.search.restart(&[]);
    loop {
        let branches = models.search.branches();
        if branches.is_empty() {
            break;
        }
        // A model belongs to the first of the literals that it makes true.
        let taken = random.random_range(0..branches.len() as u32) as usize;
        models.search.narrow(branches[taken]);
        branches[..taken]
            .iter()
            .for_each(|&lit| models.search.narrow(!lit));
        weight *= branches.len();
    }
    // The auxiliary variables are left, and may or may not have values that fit.
    loop {
        models.pause()?;
        match models.search.run() {
            SearchStep::Model => return Ok(Some(weight)),
            SearchStep::Done => return Ok(Some(BigUint::ZERO)),
            SearchStep::Searching if *spare_rounds == 0 => return Ok(None),
            SearchStep::Searching => *spare_rounds -= 1,
        }
    }
}
