//! No `--block` or `--cell` rule makes the parser or a small count panic or hang.
//!
//! Each byte picks a token, as random text would seldom get past the lexer.

#![no_main]

use qipan::{Colourings, Count, Question, Subject, format};

const TOKENS: &str = "( ) ( ) , + - * / % < <= == != > && || ! ? : 0 1 2 9223372036854775807 x same sum distinct \
    count at true [ ] in 1.5 é";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, picks)) = data.split_first() else { return };
    let tokens: Vec<&str> = TOKENS.split(' ').collect();
    let source = match choice & 2 {
        0 => picks.iter().map(|&pick| tokens[usize::from(pick) % tokens.len()]).collect(),
        _ => String::from_utf8_lossy(picks).into_owned(),
    };
    let rule = match choice & 1 {
        0 => format::block_rule(&format!("1x2:{source}")),
        _ => format::cell_rule(&format!("wazir:{source}")),
    };
    if let Ok(rule) = rule {
        let colourings = Subject::Colourings(Colourings::new(2, vec![rule]));
        let _ = qipan::solve(&Question::Count(Count::new(colourings, "1x2".parse().unwrap())));
    }
});
