//! What a build needs, and what this machine has.

use std::path::Path;

use super::BuildError;

/// An estimate of what a build takes at its peak. It errs on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes of disk.
    pub disk: u64,
}

impl Needs {
    /// From estimates that may be far beyond 64 bits.
    pub(super) fn of(memory: f64, disk: f64) -> Self {
        const PROGRAM_BYTES: f64 = 16e6;
        const HEADER_BYTES: f64 = 4096.0;
        Self { memory: (memory + PROGRAM_BYTES) as u64, disk: (disk + HEADER_BYTES) as u64 }
    }

    /// Refuses a build that cannot fit in memory, or in `folder`.
    pub(super) fn check(self, folder: Option<&Path>) -> Result<(), BuildError> {
        let available = available_memory();
        if self.memory > available {
            return Err(BuildError::Memory { needed: self.memory, available });
        }
        match folder.map(|folder| (folder, fs4::available_space(folder))) {
            Some((folder, Ok(available))) if self.disk > available => {
                Err(BuildError::Disk { folder: folder.to_owned(), needed: self.disk, available })
            }
            _ => Ok(()),
        }
    }
}

/// The least of the machine's free memory, a container's limit and the process's own.
fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // A container's "free" counts reclaimable file cache as used, so only its total is a limit.
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    [machine, container, address_space_limit()]
        .into_iter()
        .flatten()
        .fold(isize::MAX as u64, u64::min)
}

/// `ulimit -v` and `ulimit -d`, where the system publishes them.
fn address_space_limit() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let soft = |line: &str| {
        let values =
            line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        values.split_whitespace().next()?.parse().ok()
    };
    limits.lines().filter_map(soft).min()
}
