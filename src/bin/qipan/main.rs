//! The `qipan` command.

#[cfg(target_os = "linux")]
mod allocator;
mod cli;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
