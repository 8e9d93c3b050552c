//! How much memory and how many threads this process may use.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// The address space that a thread's stack and heap take, however little it uses.
const THREAD_BYTES: u64 = 66 << 20;
/// Where nothing can be found out.
const ASSUMED_MEMORY: u64 = 8 << 30;

/// Half the least of the machine's memory, its control group's limit, and what threads leave of the process's own.
pub fn default_memory() -> u64 {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram())).ok();
    let machine = system.as_ref().map(System::total_memory);
    let own = process_limit().map(|bytes| bytes - (bytes / 4).max(THREAD_BYTES).min(bytes / 2));
    let limits = [machine, system.and_then(group_limit), own];
    limits.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(ASSUMED_MEMORY) / 2
}

/// The limit on this process's control group or one above it, as a container or Slurm sets it.
fn group_limit(mut system: System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let own = system.process(pid).and_then(|process| process.cgroup_limits());
    own.or_else(|| system.cgroup_limits()).map(|limits| limits.total_memory)
}

/// Under a limit on the process's memory, threads may take a quarter of it.
pub fn threads_that_fit() -> Option<usize> {
    let most = usize::try_from(process_limit()? / 4 / THREAD_BYTES).ok()?.max(1);
    (most < std::thread::available_parallelism().ok()?.get()).then_some(most)
}

#[cfg(unix)]
fn process_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(unix))]
fn process_limit() -> Option<u64> {
    None
}
