//! Says once, early in a count, that its end is not in sight.

use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use qipan_model::{Activity, Phrase, phrase};

use super::warn;

/// The pace is measured over each such stretch after the first.
const STRETCH: Duration = Duration::from_millis(2_500);
const IN_SIGHT: Duration = Duration::from_secs(300);

pub struct Outlook {
    last_look: Instant,
    /// What was done then.
    share: Option<f64>,
    is_told: bool,
}

impl Outlook {
    pub fn new() -> Self {
        Self { last_look: Instant::now(), share: None, is_told: false }
    }

    /// To be called often.
    pub fn watch(&mut self, activity: &Activity) {
        if self.is_told || self.last_look.elapsed() < STRETCH {
            return;
        }
        self.last_look = Instant::now();
        let share = activity.share();
        if let Some(outlook) = self.share.replace(share).and_then(|earlier| outlook(earlier, share)) {
            warn(phrase!("{outlook}. It is {doing}", outlook, doing = activity.in_words()));
            self.is_told = true;
        }
    }
}

/// From the shares that were done at the two ends of a stretch. `None` if the end is in sight, or a new step has begun.
fn outlook(earlier: f64, share: f64) -> Option<Phrase> {
    match Duration::try_from_secs_f64(STRETCH.as_secs_f64() * (1.0 - share) / (share - earlier)) {
        _ if share < earlier => None,
        Ok(left) if left <= IN_SIGHT => None,
        Ok(left) => Some(phrase!("at its present pace the count needs about {left} more", left = HumanDuration(left))),
        Err(_) => Some(phrase!("the count has made no progress that tells when it will end")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_distant_or_unknown_end_is_told() {
        let told = |earlier, share| outlook(earlier, share).map(|outlook| outlook.english());
        assert_eq!(told(0.1, 0.2), None);
        assert_eq!(told(0.9, 0.1), None);
        assert!(told(0.0, 0.0001).unwrap().contains("about 7 hours more"));
        assert!(told(0.3, 0.3).unwrap().contains("no progress"));
    }
}
