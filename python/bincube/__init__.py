"""Sudoku as a binary integer program, cross-checked by exact cover.

>>> import bincube
>>> bincube.solve("1... ..2. .3.. ...4").verdict
'unique'

Wherever a function takes a puzzle, that may be a `Puzzle`, text in any format that the program reads, a link,
a `pathlib.Path`, nested lists or a NumPy array. `variant` is a name such as "hyper", or the path of a TOML file.
`rules` are lines such as "cage 15 r1c1 r1c2". The other settings are named as the program's flags are.
Bad input raises `ValueError`.
"""

from . import fifteen
from ._checking import Grade, Proof, certificate, check, check_certificate, check_solution, check_solutions, proof
from ._comparing import compare
from ._cover import Covers, exact_cover
from ._lesson import Lesson, lesson
from ._model import Model, model
from ._model_check import ModelCheck, check_model
from ._native import VERSION, Undecided
from ._optimum import Optimum, optimise, optimize
from ._puzzle import Puzzle, read
from ._report import Report
from ._setting import Pieces, Rating, Redundancy, Repair, book, generate, generate_many, rate, redundant, repair
from ._solving import candidates, count, solve, solve_many

__version__ = VERSION
__all__ = [
    "Covers",
    "Grade",
    "Lesson",
    "Model",
    "ModelCheck",
    "Optimum",
    "Pieces",
    "Proof",
    "Puzzle",
    "Rating",
    "Redundancy",
    "Repair",
    "Report",
    "Undecided",
    "book",
    "candidates",
    "certificate",
    "check",
    "check_certificate",
    "check_model",
    "check_solution",
    "check_solutions",
    "compare",
    "count",
    "exact_cover",
    "fifteen",
    "generate",
    "generate_many",
    "lesson",
    "model",
    "optimise",
    "optimize",
    "proof",
    "rate",
    "read",
    "redundant",
    "repair",
    "solve",
    "solve_many",
]
