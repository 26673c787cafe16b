"""A fresh Debian in a folder, which stands in for a container's image."""

import os
import shutil
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

CERTIFICATES = "/etc/host-certificates.crt"  # a network may need an authority of its own
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


@dataclass(frozen=True)
class Debian:
    root: Path

    def run(self, script, expect=0, through=()):
        """Runs Bash as root inside it. Its processes and mounts end when the script does."""
        alone = ["unshare", "--pid", "--kill-child", f"--mount-proc={self.root}/proc"]
        network = {name: value for name, value in os.environ.items() if _is_for_network(name)}
        trust = dict.fromkeys(("SSL_CERT_FILE", "PIP_CERT"), CERTIFICATES)
        done = subprocess.run(
            [*alone, *through, "chroot", self.root, "bash", "-euc", script],
            env={"PATH": PATH, "HOME": "/root", **network, **trust},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1800,
        )
        assert done.returncode == expect, done.stdout[-5000:]
        return done.stdout


def _is_for_network(name):
    return name.lower().endswith("_proxy") or name in ("PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT")


def fresh_debian(tmp_path_factory):
    """A copy for one test. It is bootstrapped once for all the tests, and their workers."""
    if not shutil.which("debootstrap") or os.geteuid():
        pytest.skip("needs root and debootstrap. On Debian: sudo apt install debootstrap")
    shared = tmp_path_factory.getbasetemp()
    original = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "debian"
    with FileLock(original.with_suffix(".lock")):
        if not Path(f"{original}{CERTIFICATES}").exists():
            options = ["--variant=minbase", "--include=ca-certificates"]
            subprocess.run(["debootstrap", *options, "bookworm", original], check=True)
            trusted = ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt"
            shutil.copy(trusted, f"{original}{CERTIFICATES}")
    root = tmp_path_factory.mktemp("debian") / "root"
    subprocess.run(["cp", "--archive", original, root], check=True)
    return Debian(root)
