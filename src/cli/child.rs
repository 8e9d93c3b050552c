//! Runs someone's program on one input, and leaves none of its processes behind.

use std::ffi::OsString;
use std::io::{Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::{Failure, LIMIT, Result};
use qipan_model::{Phrase, phrase};

/// More output than this is taken to be endless.
const MAX_OUTPUT: u64 = 16 << 20;
const POLL: Duration = Duration::from_micros(200);

/// The program's output, or what went wrong with it.
pub type Run = std::result::Result<String, Phrase>;

pub fn run(program: &[OsString], input: &str, timeout: Duration, interrupted: &AtomicBool) -> Result<Run> {
    // A file rather than a pipe, so that a program that never reads cannot block the writer.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().map_err(|error| {
        Failure::input(phrase!("cannot run {program}: {error}", program = program[0].display(), error))
    })?;
    let (sender, receiver) = mpsc::channel();
    let stdout = child.stdout.take();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = stdout.map(|stdout| stdout.take(MAX_OUTPUT).read_to_end(&mut bytes));
        sender.send(bytes)
    });

    let started = Instant::now();
    let mut output = None;
    let is_endless = |output: &Option<Vec<u8>>| output.as_ref().is_some_and(|bytes| bytes.len() as u64 == MAX_OUTPUT);
    while !has_exited(&mut child)
        && !is_endless(&output)
        && started.elapsed() < timeout
        && !interrupted.load(Ordering::Relaxed)
    {
        std::thread::sleep(POLL);
        output = output.or_else(|| receiver.try_recv().ok());
    }
    let in_time = has_exited(&mut child);
    end_all(&mut child);
    let status = child.wait()?;
    let output = output.or_else(|| receiver.recv_timeout(timeout).ok());
    if interrupted.load(Ordering::Relaxed) {
        return Err(Failure(LIMIT, phrase!("stopped")));
    }
    Ok(match output {
        _ if is_endless(&output) => {
            Err(phrase!("endless output: it wrote more than {size} MiB", size = MAX_OUTPUT >> 20))
        }
        Some(_) if in_time && !status.success() => Err(match status.code() {
            Some(code) => phrase!("crash: exit status {code}", code),
            None => phrase!("crash: {status}", status),
        }),
        Some(bytes) if in_time => Ok(String::from_utf8_lossy(&bytes).into()),
        _ => Err(phrase!("hang: it did not finish in {seconds} seconds", seconds = timeout.as_secs_f64())),
    })
}

/// Looks without reaping, so that the group's number cannot pass to a stranger before it is signalled.
#[cfg(unix)]
fn has_exited(child: &mut Child) -> bool {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    !matches!(
        waitid(
            WaitId::Pid(Pid::from_child(child)),
            WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT
        ),
        Ok(None)
    )
}

#[cfg(not(unix))]
fn has_exited(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

fn end_all(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    let _ = child.kill();
}
