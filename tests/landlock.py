"""Prefixes for a command, which make the kernel look different to it and to all that it starts.

Each runs this file, which sets a seccomp filter and then becomes the command.
"""

import errno
import json
import os
import sys

DOCKERS_CAPABILITIES = """
    audit_write chown dac_override fowner fsetid kill mknod net_bind_service net_raw
    setfcap setgid setpcap setuid sys_chroot
"""


def answering(**errors):
    """These system calls do nothing, and give this error. With 0 they seem to succeed."""
    return [sys.executable, "-P", __file__, json.dumps(errors)]


def keeping(capabilities):
    kept = ",".join(["-all", *(f"+{name}" for name in capabilities.split())])
    return ["setpriv", f"--bounding-set={kept}"]


NO_LANDLOCK = answering(
    landlock_create_ruleset=errno.ENOSYS,
    **dict.fromkeys(("mount", "unshare", "setns", "pivot_root"), errno.EPERM),
)
WITHOUT_LANDLOCK = [*NO_LANDLOCK, *keeping(DOCKERS_CAPABILITIES)]  # as root in such a container

if __name__ == "__main__":
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for call, error in json.loads(sys.argv[1]).items():
        rules.add_rule(seccomp.ERRNO(error), call)
    rules.load()
    os.execvp(sys.argv[2], sys.argv[2:])
