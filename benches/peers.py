"""Builds other solvers as separate programs, in a scratch folder. None is a dependency of bincube.

A Sudoku solver under `peers/` reads one puzzle a line, in the symbols 1-9 or A-Y. For each it prints the only
solution, or else the verdict. Its last line is the seconds that all of them took, without its own start-up.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from common import ROOT

SCRATCH = ROOT / "target/peers"
PYTHON_PEERS = ["highspy==1.16.1", "ortools==9.15.6755", "pulp==3.3.2", "puzzlekit==0.3.4"]


def rust_peer(name: str, dependency: str) -> Path:
    """Builds `peers/NAME.rs` against one crate, with every optimisation that cargo offers."""
    folder = SCRATCH / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Cargo.toml").write_text(
        f'[package]\nname = "peer-{name}"\nedition = "2024"\n[workspace]\n[dependencies]\n{dependency}\n'
        f'[[bin]]\nname = "peer-{name}"\npath = "{ROOT}/benches/peers/{name}.rs"\n'
        "[profile.release]\nlto = true\ncodegen-units = 1\n"
    )
    subprocess.run(["cargo", "build", "--quiet", "--release", "--target-dir", "target"], cwd=folder, check=True)
    return folder / f"target/release/peer-{name}"


def python_peer(name: str) -> list[str | Path]:
    """The command for `peers/NAME.py`, with its solvers installed."""
    folder = SCRATCH / "python"
    if not (folder / "bin/pip").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", *PYTHON_PEERS], check=True)
    return [folder / "bin/python", ROOT / f"benches/peers/{name}.py"]


def output_of(command: Sequence[str | Path], lines: Sequence[str] = ()) -> list[str]:
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout.splitlines()
