//! No rule, line or tally makes the parser or a small count panic or hang.
//!
//! Each byte picks a token, as random text would seldom get past the lexer.

#![no_main]

use qipan::{Colourings, Count, Question, Subject, Total, format};

const TOKENS: &str = "( ) ( ) , + - * / % < <= == != > && || ! ? : 0 1 2 9223372036854775807 x same sum distinct \
    count at true [ ] in 1.5 é abs min max size row columns s cells sorted all any for let = ; block rotations";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, picks)) = data.split_first() else { return };
    let tokens: Vec<&str> = TOKENS.split(' ').chain([" "]).collect();
    let source = match choice & 2 {
        0 => picks.iter().map(|&pick| tokens[usize::from(pick) % tokens.len()]).collect(),
        _ => String::from_utf8_lossy(picks).into_owned(),
    };
    let mut colourings = Colourings::new(2, Vec::new());
    let read = match choice >> 2 & 3 {
        0 => format::block_rule(&format!("1x2:{source}")).map(|rule| colourings.rules.push(rule)),
        1 => format::cell_rule(&format!("wazir:{source}")).map(|rule| colourings.rules.push(rule)),
        2 => format::line_rule(&format!("row: next {source}")).map(|rule| colourings.rules.push(rule)),
        _ => format::tally(&format!("wazir:{source}")).map(|tally| {
            colourings.tallies.push(tally);
            colourings.total = Total::Maximum;
        }),
    };
    if read.is_ok() {
        let _ = qipan::solve(&Question::Count(Count::new(Subject::Colourings(colourings), "1x2".parse().unwrap())));
    }
});
