//! The `qipan` command.

use qipan::cli;

#[global_allocator]
static ALLOCATOR: cli::allocator::Allocator = cli::allocator::Allocator;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
