import os
import subprocess
import sys

import psutil
import pytest

from sandbox.processes import Process
from sandbox.waiting import SandboxFailure, wait_until
from tests.support.console import is_running

PARENT = """
import os, sys
from pathlib import Path
from sandbox.processes import Process
child = Process("child", ["timeit", "import signal; signal.pause()"], os.environ, Path(sys.argv[1]))
child.start()
print(child.members()[0].pid, flush=True)
sys.stdin.read()
"""


def test_a_child_does_not_outlive_a_command_that_is_killed(tmp_path):
    command = [sys.executable, "-c", PARENT, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        assert is_running(child)
        parent.kill()

    assert wait_until(lambda: not is_running(child), "the child to end")


def test_a_process_that_ends_by_itself_is_reported_with_its_output(tmp_path):
    process = Process("broken", ["no_such_module"], os.environ, tmp_path)
    process.start()
    wait_until(process.has_died, "the process to end")

    with pytest.raises(SandboxFailure, match="No module named no_such_module"):
        process.require_alive()
    process.stop()
