//! What the searches of a race are after, and what they have found.

use std::time::Duration;

use crate::sat::Model;
use crate::sat::backend::MODELS_BY_VARISAT;

/// How much the latest step counts in the pace of a search.
const LATEST_PACE: f64 = 0.1;
/// A search that ends no branch for this long is stuck, whatever its pace was.
const STALL: Duration = Duration::from_millis(50);

pub struct Goal {
    /// So many models are enough.
    pub enough: u64,
    /// Whether any models will do. If not, a rival wins only by showing that there are fewer.
    pub takes_any: bool,
    /// Whether a rival may use varisat.
    pub may_ask_varisat: bool,
    /// It is told the rivals' number of models as that rises.
    pub report: Box<dyn Fn(u64) + Send + Sync>,
}

/// The models that a search has found.
#[derive(Debug, Clone, Default)]
pub struct Finding {
    pub count: u64,
    /// The first few.
    pub models: Vec<Model>,
}

impl Finding {
    pub(super) fn add(&mut self, model: Model) {
        self.count += 1;
        if self.models.len() < MODELS_BY_VARISAT {
            self.models.push(model);
        }
    }

    /// Whether there are so many that a count is best left to a search that lists them.
    pub fn has_many(&self) -> bool {
        self.models.len() == MODELS_BY_VARISAT
    }
}

/// What all threads of one rival have done together.
#[derive(Default)]
pub(super) struct RivalTally {
    pub finding: Finding,
    pub time: Duration,
    share_done: f64,
    /// A moving average of the logarithm of the share that was done in a second.
    log_pace: Option<f64>,
    /// The time when the share last rose.
    last_rise: Duration,
}

impl RivalTally {
    /// A thread has gone through this share of the tree. After a restart it is negative.
    pub fn add_work(&mut self, time: Duration, share: f64) {
        (self.time, self.share_done) = (self.time + time, self.share_done + share);
        if share > 0.0 && !time.is_zero() {
            self.last_rise = self.time;
            let latest = (share / time.as_secs_f64()).ln();
            let mean = self.log_pace.get_or_insert(latest);
            *mean += LATEST_PACE * (latest - *mean);
        }
    }

    /// The seconds that one thread would still need for the whole tree. The pace is a geometric mean,
    /// since a search that is stuck deep down still ends a large branch now and then.
    pub fn time_needed(&self) -> f64 {
        match self.log_pace {
            Some(mean) if self.time - self.last_rise < STALL => {
                (1.0 - self.share_done) / mean.exp()
            }
            _ => f64::INFINITY,
        }
    }
}
