//! Says once, early in a count, that its end is not in sight.

use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use qipan_model::{Activity, Phrase, phrase};

use super::warn;

/// The pace is measured over at least so long, and not over the first such stretch.
const STRETCH: Duration = Duration::from_millis(2_500);
/// A step that takes longer than this is no sign of an end.
const LONGEST_STEP: Duration = Duration::from_secs(30);
const IN_SIGHT: Duration = Duration::from_secs(300);

pub struct Outlook {
    since: Instant,
    /// What was done then.
    share: Option<f64>,
    is_told: bool,
}

impl Outlook {
    pub fn new() -> Self {
        Self { since: Instant::now(), share: None, is_told: false }
    }

    /// To be called often.
    pub fn watch(&mut self, activity: &Activity) {
        let (share, elapsed) = (activity.share(), self.since.elapsed());
        let is_within_a_step = self.share == Some(share) && share > 0.0 && elapsed < LONGEST_STEP;
        if self.is_told || elapsed < STRETCH || is_within_a_step {
            return;
        }
        self.since = Instant::now();
        if let Some(outlook) = self.share.replace(share).and_then(|earlier| outlook(earlier, share, elapsed)) {
            warn(phrase!("{outlook}. It is {doing}", outlook, doing = activity.in_words()));
            self.is_told = true;
        }
    }
}

/// From the shares that were done at the two ends of a stretch. `None` if the end is in sight, or a new step has begun.
fn outlook(earlier: f64, share: f64, stretch: Duration) -> Option<Phrase> {
    match Duration::try_from_secs_f64(stretch.as_secs_f64() * (1.0 - share) / (share - earlier)) {
        _ if share < earlier || share >= 1.0 => None,
        Ok(left) if left <= IN_SIGHT => None,
        Ok(left) => Some(phrase!("at its present pace the count needs about {left} more", left = HumanDuration(left))),
        Err(_) => Some(phrase!("nothing tells when the count will end")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_distant_or_unknown_end_is_told() {
        let told = |earlier, share| outlook(earlier, share, STRETCH).map(|outlook| outlook.english());
        assert_eq!(told(0.1, 0.2), None);
        assert_eq!(told(0.9, 0.1), None);
        assert!(told(0.0, 0.0001).unwrap().contains("about 7 hours more"));
        assert!(told(0.3, 0.3).unwrap().contains("nothing tells"));
        assert_eq!(told(1.0, 1.0), None);
    }
}
