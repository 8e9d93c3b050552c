//! The `qipan` command.

mod cli;
#[cfg(target_os = "linux")]
mod huge_pages;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
