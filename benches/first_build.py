"""The first build of this commit beside that of another, each from a fresh clone."""

import os
import resource
import subprocess
import sys
import tempfile
import time

from common import ROOT, header, print_machine, row

FIRST_RELEASE = "92cab07"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(revision: str) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "CARGO_TARGET_DIR"}
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> None:
            subprocess.run(command, cwd=folder, env=environment, check=True)

        run("git", "clone", "--quiet", str(ROOT), ".")
        run("git", "checkout", "--quiet", revision)
        run("cargo", "fetch", "--quiet", "--locked")
        start, used = time.perf_counter(), processor_seconds()
        run("cargo", "build", "--quiet", "--locked", "--release")
        row(revision, f"{time.perf_counter() - start:.0f} s", f"{processor_seconds() - used:.0f} s")


if __name__ == "__main__":
    print_machine()
    header("commit", "time", "processor time")
    for name in sys.argv[1:] or [FIRST_RELEASE, "HEAD"]:
        build(name)
