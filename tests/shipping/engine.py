"""Runs containers with podman."""
import subprocess
import uuid
from unittest import TestCase

# podman's own limits on open files and processes are above what some machines allow.
RUN_OPTIONS = ["--pull=never", "--ulimit", "nofile=4096:4096", "--ulimit", "nproc=4096:4096"]


def podman(*args: object, check: bool = True) -> "subprocess.CompletedProcess[str]":
    command = ["podman", "--runtime", "runc", *map(str, args)]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                            timeout=300, check=False)
    if check and result.returncode != 0:
        raise AssertionError(f"{' '.join(command)} exited with {result.returncode}:\n"
                             f"{result.stdout}{result.stderr}")
    return result


def inspect(name: str, field: str) -> str:
    return podman("inspect", "--format", "{{" + field + "}}", name).stdout.strip()


def start_container(test: TestCase, *args: object) -> str:
    """Returns its name. It is removed, with its volume, when the test ends."""
    name = f"ringout-test-{uuid.uuid4().hex[:8]}"
    test.addCleanup(podman, "rm", "--force", "--ignore", "--volumes", "--time", 0, name)
    podman("run", "--detach", "--name", name, *RUN_OPTIONS, *args)
    return name
