//! The spelling of option values that are not plain numbers or names.

use std::path::PathBuf;
use std::time::Duration;

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0).ok_or("expected a number of seconds")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    text.split_once('/')
        .and_then(|(index, shards)| index.parse().ok().zip(shards.parse().ok()))
        .ok_or("expected I/N, as in 1/4")
}

/// A number in full, or as contests write it: `1e9+7`, `10^9+7` or `2^61-1`.
pub fn modulus(text: &str) -> Result<u64, &'static str> {
    let read = || {
        let (power, offset) = text.find(['+', '-']).map_or((text, "0"), |sign| text.split_at(sign));
        let power = match (power.split_once(['e', 'E']), power.split_once('^')) {
            (Some((factor, zeros)), _) => 10i128.checked_pow(zeros.parse().ok()?)?.checked_mul(factor.parse().ok()?)?,
            (_, Some((base, exponent))) => base.parse::<i128>().ok()?.checked_pow(exponent.parse().ok()?)?,
            _ => power.parse().ok()?,
        };
        u64::try_from(power.checked_add(offset.parse().ok()?)?).ok()
    };
    read().ok_or("expected a number from 1 to 2^63, such as 1000000007 or 1e9+7")
}

/// A picture's name must not promise another format.
pub fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    match text.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
        Some("png" | "jpg" | "jpeg" | "gif" | "pdf") => Err("the picture is SVG, so end its name with .svg"),
        _ => Ok(text.into()),
    }
}
