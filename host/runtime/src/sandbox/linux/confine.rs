//! Takes away everything but memory and one socket: resource limits, Landlock, then seccomp.
#![allow(unsafe_code)]

use landlock::{ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::{
    collections::BTreeMap,
    error::Error,
    io,
    os::fd::{AsRawFd, BorrowedFd, FromRawFd},
    path::Path,
    time::Duration,
};

/// What a mod may map, beyond what the process holds when it is confined.
pub const MEMORY_BYTES: u64 = 512 << 20;

/// Every other system call fails with `EPERM`. Landlock decides what `openat` may open.
const ALLOWED: &[libc::c_long] = &[
    libc::SYS_read,
    libc::SYS_pread64,
    libc::SYS_write,
    libc::SYS_recvfrom,
    libc::SYS_sendto,
    libc::SYS_lseek,
    libc::SYS_close,
    libc::SYS_fstat,
    libc::SYS_newfstatat,
    libc::SYS_mmap,
    libc::SYS_munmap,
    libc::SYS_mprotect,
    libc::SYS_mremap,
    libc::SYS_madvise,
    libc::SYS_brk,
    libc::SYS_futex,
    libc::SYS_sched_yield,
    libc::SYS_clock_nanosleep,
    libc::SYS_clock_gettime,
    libc::SYS_getrandom,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_exit,
    libc::SYS_exit_group,
];

/// Confines this process, which must have one thread. It may still read `library`.
pub fn confine(library: &Path) -> Result<(), Box<dyn Error>> {
    close_inherited()?;
    let pages: u64 = std::fs::read_to_string("/proc/self/statm")?.split(' ').next().unwrap_or_default().parse()?;
    // SAFETY: neither call takes a pointer.
    let page_bytes = unsafe {
        succeed(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL))?;
        libc::sysconf(libc::_SC_PAGESIZE) as u64
    };
    for (resource, limit) in [
        (libc::RLIMIT_AS, pages * page_bytes + MEMORY_BYTES),
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_FSIZE, 0),
        (libc::RLIMIT_NOFILE, 16),
    ] {
        // SAFETY: the limit outlives the call.
        succeed(unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: limit, rlim_max: limit }) })?;
    }

    let files = Ruleset::default().handle_access(AccessFs::from_all(ABI::V5))?.create()?;
    let status = files.add_rule(PathBeneath::new(PathFd::new(library)?, AccessFs::ReadFile))?.restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("the kernel lacks Landlock".into());
    }

    let only_if = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
    };
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(|call| (*call, Vec::new())).collect();
    // Older Landlock lets `O_TRUNC` empty a file that may not be written, and none stops `O_PATH`.
    let unread = (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC | libc::O_PATH) as u64;
    rules.insert(libc::SYS_openat, vec![only_if(2, SeccompCmpOp::MaskedEq(unread), 0)?]);
    // `abort` signals its own process.
    rules.insert(libc::SYS_tgkill, vec![only_if(0, SeccompCmpOp::Eq, std::process::id().into())?]);
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Errno(libc::EPERM as u32),
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// The child's end of the line, which is its standard input. Call it once.
pub fn inherited_socket() -> Option<super::Socket> {
    // SAFETY: nothing else in this process uses its standard input.
    Some(unsafe { super::Socket::from_raw_fd(0) })
}

/// Closes every descriptor but the first three. Call it before this process opens any.
fn close_inherited() -> io::Result<()> {
    // SAFETY: nothing in this process owns a descriptor above 2 yet.
    succeed(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } as i32)
}

/// Keeps `child` on this thread's core, unless it is already on `core`. The game waits for a mod's
/// reply anyway, and waking an idle core costs far more than most replies do.
pub fn bring_near(child: &std::process::Child, core: &mut Option<usize>) {
    // SAFETY: it takes no pointer.
    let here = usize::try_from(unsafe { libc::sched_getcpu() }).ok().filter(|here| *here < libc::CPU_SETSIZE as usize);
    if let Some(here) = here.filter(|here| core.replace(*here) != Some(*here)) {
        // SAFETY: all zeros is an empty set, `here` is within it, and it outlives the call.
        unsafe {
            let mut cores = std::mem::zeroed();
            libc::CPU_SET(here, &mut cores);
            libc::sched_setaffinity(child.id() as libc::pid_t, size_of_val(&cores), &cores);
        }
    }
}

/// Sleeps until `socket` is `ready`, or for `patience`.
pub fn wait_for(socket: BorrowedFd, ready: i16, patience: Duration) {
    let mut wanted = libc::pollfd { fd: socket.as_raw_fd(), events: ready, revents: 0 };
    // SAFETY: `wanted` is one entry, and outlives the call.
    unsafe { libc::poll(&mut wanted, 1, patience.as_millis() as i32 + 1) };
}

fn succeed(status: i32) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
