"""The same calls give the same bytes, whatever the hash order or the version of Python."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import hashlib
from tests.core.world.playing import played
print([hashlib.sha256(played(seed, 600).snapshot()).hexdigest() for seed in range(3)])
"""
# Other Pythons that have this package's dependencies, separated as in PATH.
OTHERS = [path for path in os.environ.get("HEARTSTRINGS_PYTHONS", "").split(os.pathsep) if path]


def digests(python, hash_seed):
    search = os.pathsep.join([".", "python_core"])
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": search}
    return subprocess.check_output([python, "-c", SCRIPT], env=environment, timeout=120)


@pytest.mark.parametrize("python", [sys.executable, *OTHERS], ids=["this", *OTHERS])
def test_another_process_makes_the_same_snapshots(python):
    assert digests(python, "1") == digests(sys.executable, "2") != b""
