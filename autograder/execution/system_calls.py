"""The system calls that a student's process may make. Every other one fails with EPERM.

So there are no sockets, no new processes, no signals to others and no chmod, for root too.
"""

import errno
import fcntl
import mmap
import os
import stat
import termios
from typing import Any

import pyseccomp as seccomp

ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe2 fsync ftruncate
    recvfrom sendto poll ppoll select pselect6
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd
    brk munmap mremap mprotect mbind
    futex set_robust_list rseq sched_yield sched_getaffinity exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid gettid getppid getuid geteuid getgid getegid getrandom uname sysinfo
"""
CLONE_THREAD = 0x10000
MADV_HWPOISON = 100  # from here up, advice lets root take memory out of service


def allowed() -> Any:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(call: str, *conditions: Any) -> None:
        rules.add_rule(seccomp.ALLOW, call, *conditions)

    def bits(argument: int, mask: int, value: int) -> Any:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    for call in ALWAYS.split():
        allow(call)
    # Early Landlock lets O_TRUNC empty a file opened for reading. O_TMPFILE hides disk use.
    nameless = os.O_TMPFILE & ~os.O_DIRECTORY
    allow("openat", bits(2, nameless | os.O_TRUNC, 0))
    for mode in (os.O_WRONLY, os.O_RDWR):
        allow("openat", bits(2, nameless | os.O_ACCMODE, mode))
    # Only folders that the examiner can list and remove.
    allow("mkdir", bits(1, stat.S_IRWXU, stat.S_IRWXU))
    allow("mkdirat", bits(2, stat.S_IRWXU, stat.S_IRWXU))
    # Shared anonymous memory can be kept after it is unmapped, beyond the memory limit.
    allow("mmap", bits(3, mmap.MAP_SHARED, 0))
    allow("mmap", bits(3, mmap.MAP_ANONYMOUS, 0))
    allow("madvise", seccomp.Arg(2, seccomp.LT, MADV_HWPOISON))
    # Not F_SETOWN, which aims SIGIO at another process.
    for command in ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD_CLOEXEC"):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, getattr(fcntl, command)))
    allow("ioctl", seccomp.Arg(1, seccomp.EQ, termios.FIOCLEX))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read a limit, not to set one
    allow("clone", bits(0, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # glibc then falls back on clone
    return rules
