//! The command as help shows it: each subcommand with only the options that apply to it, and with an example.

use clap::{Arg, Command, CommandFactory};

use super::arguments::Cli;
use super::session::DRAWING;
use super::verbs;
use crate::format::Task;

/// The options that every command which solves something takes.
const ALWAYS: [&str; 4] = ["threads", "memory", "time-limit", "language"];

pub fn command() -> Command {
    let root = Cli::command();
    let common: Vec<Arg> = root.get_arguments().filter(|option| option.is_global_set()).cloned().collect();
    root.mut_subcommands(|own| trimmed(own, &[], &common))
}

/// `before` is the words between `qipan` and this subcommand.
fn trimmed(command: Command, before: &[&str], common: &[Arg]) -> Command {
    let name = command.get_name().to_owned();
    let words = [before, &[&name]].concat();
    let applies = |option: &Arg| option.get_long().is_none_or(|flag| applies(flag, &words));
    let own = command.mut_args(|option| if is_out_of_place(&option, &words) { option.hide(true) } else { option });
    // A command's own copy of a common option stands in for the one that it would inherit.
    let mut own = own.args(common.iter().map(|option| option.clone().hide(!applies(option))));
    if !verbs::examples_of(&name).is_empty() {
        own = own.after_help(examples(before, &name));
    }
    own.mut_subcommands(|inner| trimmed(inner, &words, common))
}

fn examples(before: &[&str], verb: &str) -> String {
    let start = before.iter().map(|&word| match word {
        "verify" => "verify answer.json ".into(),
        "grade" => "grade mine.txt ".into(),
        word => format!("{word} "),
    });
    let start: String = start.collect();
    let size = if before.contains(&"sequence") { "nx4" } else { "4x4" };
    let lines =
        verbs::examples_of(verb).iter().map(|example| format!("\n  qipan {start}{}", example.replace("4x4", size)));
    "Examples:".to_owned() + &lines.collect::<String>()
}

/// Whether one of a verb's own options has no use under `list`, `sample` or `sequence`.
fn is_out_of_place(option: &Arg, words: &[&str]) -> bool {
    let is_about_the_number = matches!(option.get_long(), Some("mod" | "by-size" | "count"));
    let needs_one_board = matches!(
        option.get_long(),
        Some("regions" | "cages" | "clues" | "row-clues" | "column-clues" | "open" | "hole" | "wall" | "fixed")
    );
    (is_about_the_number && matches!(words[0], "list" | "sample")) || (needs_one_board && words.contains(&"sequence"))
}

/// Whether a common option applies to the command of these words, or to any below it.
fn applies(flag: &str, words: &[&str]) -> bool {
    let task = words.last().and_then(|verb| verbs::task_of(verb));
    let may_be = |tasks: &[Task]| task.is_none_or(|task| tasks.contains(&task));
    let is_sequence = words.contains(&"sequence");
    let is_counted = words.contains(&"count") || words.last() == Some(&"exact-cover") || words == ["explain"];
    let has_board = !is_sequence && !matches!(task, Some(Task::Graph | Task::Assign | Task::ExactCover));
    let has_picture = has_board && !words.contains(&"count");
    let may_be_forced = !is_sequence
        && !words.contains(&"count")
        && may_be(&[Task::Place, Task::Tile, Task::Colour, Task::Cover, Task::Graph, Task::Assign]);
    match (words[0], flag) {
        ("completions" | "man", _) => false,
        ("merge", flag) => ["value", "json", "language"].contains(&flag),
        (_, flag) if ALWAYS.contains(&flag) => true,
        ("judge" | "stress", _) => false,
        ("puzzle", flag) => ["value", "json", "svg", "forced", "unsolved", "encoding", "sheet"].contains(&flag),
        (_, "encoding" | "sheet") => !is_sequence,
        (_, "decimal") => {
            !words.contains(&"count")
                && !is_sequence
                && words[0] != "sample"
                && may_be(&[Task::Place, Task::Tile, Task::Path, Task::Loop, Task::Assign])
        }
        ("grade", flag) => flag == "algorithm",
        ("verify", flag) => flag == "json",
        (_, "json" | "algorithm") => true,
        ("list" | "sample", "value") => words[0] == "list" && may_be(&[Task::Assign]),
        ("list" | "sample", flag) => has_board && (flag == "svg" || flag == "width" || DRAWING.contains(&flag)),
        ("explain", "value" | "stats" | "unsolved") => false,
        (_, "value" | "stats") => true,
        (_, "forced") => may_be_forced,
        (_, "no-symmetry") => is_counted || is_sequence,
        (_, "shard" | "checkpoint" | "checkpoint-every") => is_counted,
        ("explain", "svg") => has_picture || may_be(&[Task::Graph, Task::Assign]),
        _ => has_picture,
    }
}
