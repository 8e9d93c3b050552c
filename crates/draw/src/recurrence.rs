//! A recurrence in words, as lines that can be pasted into an OEIS entry.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use qipan_model::Recurrence;

/// The OEIS takes lines of under 1,000 characters. This leaves room for a prefix or a signature.
const LINE: usize = 900;
/// The OEIS's word for what fits the terms but has no proof.
const EMPIRICAL: &str = "Empirical";

/// A recurrence, its generating function, and how far it is proved. No line has 1,000 characters.
///
/// Lines are pasted one at a time, so each line of an unproved recurrence starts with "Empirical".
pub fn recurrence(recurrence: &Recurrence) -> String {
    let Recurrence { coefficients, numerator, argument, .. } = recurrence;
    let earlier = (1..).map(|back| format!("a(n-{back})"));
    let equation = format!("a(n) = {}", combination(coefficients.iter().cloned().zip(earlier)));
    let Some(from) = recurrence.from else {
        let verdict = format!("Refuted: {equation} first fails at n = {}.", recurrence.fails_at.unwrap_or(0));
        return folded(&[verdict, argument.to_string()]).join("\n");
    };
    let verdict = if recurrence.proved { "Proved" } else { EMPIRICAL };
    let mut lines = vec![format!("{verdict} recurrence of order {}, for n >= {from}: {equation}", coefficients.len())];
    if let Some(last) = recurrence.last_failure {
        lines.push(format!("It starts late: it last fails at n = {last}."));
    }
    let top = combination(numerator.iter().cloned().zip((0..).map(power)));
    let denominator = [BigInt::one()].into_iter().chain(coefficients.iter().map(|own| -own));
    let bottom = combination(denominator.zip((0..).map(power)));
    let offset = if recurrence.first == 0 { String::new() } else { power(recurrence.first) + "*" };
    lines.push(format!("G.f.: {offset}({top}) / ({bottom})."));
    lines.push(argument.to_string());
    let qualified = |line: String| match recurrence.proved || line.starts_with(EMPIRICAL) {
        true => line,
        false => format!("{EMPIRICAL}: {line}"),
    };
    folded(&lines).into_iter().map(qualified).collect::<Vec<_>>().join("\n")
}

fn power(exponent: u64) -> String {
    if exponent < 2 { "x".repeat(exponent as usize) } else { format!("x^{exponent}") }
}

/// Long lines break after a sign. A number that is longer than a line goes on after a backslash.
fn folded(lines: &[String]) -> Vec<String> {
    let mut short = Vec::new();
    for line in lines {
        let mut rest = &line[..];
        while rest.len() > LINE {
            let room = &rest[..rest.floor_char_boundary(LINE)];
            let after_sign = room.rfind(" + ").max(room.rfind(" - ")).map(|sign| sign + 2);
            let end = after_sign.or(room.rfind(' '));
            short.push(end.map_or_else(|| format!("{room}\\"), |end| room[..end].into()));
            rest = &rest[end.map_or(room.len(), |end| end + 1)..];
        }
        short.push(rest.into());
    }
    short
}

/// A sum of multiples, such as `5*a(n-1) - a(n-3)`. A unit of "" is the number 1.
fn combination(terms: impl Iterator<Item = (BigInt, String)>) -> String {
    let mut text = String::new();
    for (coefficient, unit) in terms.filter(|term| !term.0.is_zero()) {
        text += [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())][usize::from(coefficient.is_negative())];
        text += &match coefficient.abs() {
            size if unit.is_empty() => size.to_string(),
            size if size.is_one() => unit,
            size => format!("{size}*{unit}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
