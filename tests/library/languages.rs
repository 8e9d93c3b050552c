//! The catalogues are complete, and Chinese text has no English left in it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use qipan::draw::{Language, Medium, Printer, Shown};
use qipan::{Control, Options};
use serde_json::{Map, Value, json};

use crate::layers::sources;
use crate::support::*;

fn catalogue(name: &str) -> Map<String, Value> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/draw/src/words").join(name);
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The first argument of every `phrase!` in the library.
fn patterns() -> BTreeSet<String> {
    let mut patterns = BTreeSet::new();
    for path in ["src", "crates"].iter().flat_map(|folder| sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)))
    {
        let code = fs::read_to_string(path).unwrap();
        for call in code.split("phrase!(").skip(1).map(str::trim_start).filter(|call| call.starts_with('"')) {
            let unbroken: String = call.split("\\\n").map(str::trim_start).collect();
            patterns.insert(serde_json::Deserializer::from_str(&unbroken).into_iter().next().unwrap().unwrap());
        }
    }
    patterns
}

fn slots(pattern: &str) -> BTreeSet<&str> {
    pattern.split('{').skip(1).map(|rest| rest.split_once('}').unwrap().0).collect()
}

#[test]
fn every_pattern_is_translated_and_none_is_stale() {
    let in_source = patterns();
    let mut wanted = in_source.clone();
    assert!(wanted.len() > 800);
    for (pattern, reworded) in catalogue("page.json") {
        let reworded = reworded.as_str().unwrap();
        assert!(in_source.contains(&pattern), "{pattern}");
        assert!(slots(reworded).is_subset(&slots(&pattern)) && !reworded.contains("--"), "{reworded}");
        wanted.insert(reworded.into());
    }
    let chinese = catalogue("chinese.json")["patterns"].as_object().unwrap().clone();
    let translated: BTreeSet<String> = chinese.keys().cloned().collect();
    assert_eq!(wanted.symmetric_difference(&translated).collect::<Vec<_>>(), [""; 0]);
    // Only English needs a verb that agrees with its number.
    let verbs = BTreeSet::from(["have", "share", "cover"]);
    for (pattern, translation) in &chinese {
        let [own, other] = [slots(pattern), slots(translation.as_str().unwrap())];
        assert!(other.is_subset(&own) && own.difference(&other).all(|slot| verbs.contains(slot)), "{pattern}");
    }
}

fn chinese(medium: Medium) -> Printer {
    let mut printer = Printer::default();
    printer.voice.language = Language::Chinese;
    printer.voice.medium = medium;
    printer
}

/// Names of people, methods and units stay in Latin letters, and all have a capital.
fn english_words(text: &str) -> Vec<&str> {
    let words = text.split(|symbol: char| !symbol.is_ascii_alphabetic());
    let kept = ["sum", "row", "dancing", "cells", "domino"];
    words
        .filter(|word| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) && !kept.contains(word))
        .collect()
}

#[test]
fn answers_plans_and_steps_have_no_english_left() {
    let board = "#..*\n....\n.#..\n...#";
    let mut requests = vec![
        json!({"task": "tile", "shapes": "T4", "board": "6x6"}),
        json!({"task": "tile", "shapes": "I4", "board": "6x6"}),
        json!({"task": "tile", "shapes": "domino", "board": "3x3", "wrap": "torus"}),
        json!({"task": "colourings", "board": "4x4", "run": ["3"], "distinct": true, "mod": 7}),
        json!({"task": "colourings", "board": "3x3", "tally": ["1x1: sum"], "maximum": true}),
        json!({"task": "colour", "board": "2x2", "each": ["row: sum == 1"]}),
    ];
    for piece in
        ["rook", "bishop", "queen", "king", "knight", "wazir", "ferz", "camel", "zebra", "giraffe", "nightrider"]
    {
        for task in ["place", "cover", "placements", "covers"] {
            requests.push(json!({"task": task, "piece": piece, "board": board}));
        }
    }
    for task in ["tile", "tilings"] {
        requests.extend(
            ["domino", "L3", "L3:2,O4:1"].map(|shapes| json!({"task": task, "shapes": shapes, "board": board})),
        );
    }
    requests.extend(["cover-lines", "cover-dominoes"].map(|task| json!({"task": task, "board": board})));
    let printer = chinese(Medium::Command);
    for request in requests {
        let question = ask(&request);
        let answer = qipan::solve(&question).unwrap();
        let plan = qipan::explain(&question, &Options::default(), &Control::default()).unwrap();
        let mut text = printer.text(&question, Shown::Answer(&answer)) + &printer.explanation(&question, &plan);
        text += &printer.text(&question, Shown::Puzzle);
        text += &printer.steps(&plan, None).unwrap_or_default();
        text.extend(printer.key(&question, Shown::Answer(&answer)).unwrap().into_iter().map(|entry| entry.1));
        assert_eq!(english_words(&text), [""; 0], "{text}");
    }
}

#[test]
fn errors_are_worded_for_the_medium_and_keep_the_users_text() {
    let error = try_ask(&json!({"task": "place", "piece": "row", "board": "2x2"})).unwrap_err();
    assert!(chinese(Medium::Command).voice.say(&error.phrase()).starts_with("\"row\" 不是棋子"));
    let error = try_ask(&json!({"task": "place", "piece": "{names}", "board": "2x2"})).unwrap_err();
    assert!(error.to_string().starts_with("\"{names}\" is not a piece"), "{error}");
    let error = try_ask(&json!({"task": "place", "piece": "rook", "board": "..\n.?"})).unwrap_err();
    assert!(error.to_string().contains("`open`") && !error.to_string().contains("--"));
    assert!(chinese(Medium::Command).voice.say(&error.phrase()).contains("--open"));
    let on_page = chinese(Medium::Page).voice.say(&error.phrase());
    assert!(on_page.starts_with("第 2 行第 2 列：符号 '?'") && !on_page.contains("--"), "{on_page}");
}
