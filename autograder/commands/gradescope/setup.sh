#!/usr/bin/env bash
# Gradescope runs this once, as root and with the network, to build the autograder's image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"
. source/variables.sh

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    ca-certificates libseccomp2 python3-venv

# The image's Python is too old, so it only fetches ours, with the conda project's own library.
python3 -m venv installer
installer/bin/pip install --quiet --no-cache-dir py-rattler==0.30.2
RATTLER_CACHE_DIR="$PWD/installer/cache" installer/bin/python - "$PWD/python" "$RELEASE" <<'PYTHON'
import asyncio
import os
import sys

import rattler


async def install(folder, release):
    machine = rattler.VirtualPackage.detect()
    wanted = [f"python={release}", "pip"]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=machine)
    await rattler.install(records, folder, show_progress=False)
    os._exit(0)  # its threads must not hold up, or crash, the interpreter's shutdown


asyncio.run(install(*sys.argv[1:]))
PYTHON
rm -rf installer

python/bin/python -m pip install --quiet --no-cache-dir --root-user-action ignore --no-deps \
    --requirement source/requirements.txt
python/bin/python -P -m autograder.commands.gradescope.running --try-solution
python/bin/python -P -m autograder.execution.sandbox "$PWD/source/course"
