"""Gives a puzzle with markings to CP-SAT: solve, forbid the solution, and solve again.

Arguments: 0 or 2 for its LP (off or on), and the seconds allowed for each puzzle. It reads JSON Lines with `clues`
(0 for none), `houses` (each region's name and cells) and `markings` (as bincube writes them). For each puzzle it prints a line
of JSON with the verdict, the solution, and the seconds inside CP-SAT. Building the model in Python is not timed.

A cell is both an integer and one Boolean for each digit, so that each rule can take the form that suits it.
"""

import importlib
import itertools
import json
import math
import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

cp_model: Any = importlib.import_module("ortools.sat.python.cp_model")

Cell = tuple[int, int]
Relation = Callable[[int, int], bool]


def cells_in(text: str) -> list[Cell]:
    cells = [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", text)]
    if ".." not in text:
        return cells
    (top, left), (bottom, right) = cells
    steps = max(abs(bottom - top), abs(right - left))
    return [(top + (bottom - top) * at // steps, left + (right - left) * at // steps) for at in range(steps + 1)]


class Puzzle:
    def __init__(self, record: dict[str, Any]) -> None:
        self.model, self.size = cp_model.CpModel(), math.isqrt(len(record["clues"]))
        self.digits = range(1, self.size + 1)
        self.cells = [(row, column) for row in range(self.size) for column in range(self.size)]
        self.markings: list[str] = record.get("markings", [])
        self.boxes = [sorted(cells_in(text)) for name, text in record["houses"] if name.startswith("box")]
        self.houses = [set(cells_in(text)) for _, text in record["houses"]]
        self.x = {cell: {digit: self.model.new_bool_var("") for digit in self.digits} for cell in self.cells}
        self.integers: dict[Cell, Any] = {}
        for cell, clue in zip(self.cells, record["clues"], strict=True):
            self.model.add_exactly_one(self.x[cell].values())
            self.allow(cell, [clue] if clue else self.digits)
        for house in self.houses:
            self.distinct(sorted(house))
        for line in self.markings:
            self.add(line)

    def value(self, cell: Cell) -> Any:
        if cell not in self.integers:
            self.integers[cell] = self.model.new_int_var(1, self.size, "")
            self.model.add_map_domain(self.integers[cell], list(self.x[cell].values()), 1)
            self.model.add(self.integers[cell] == sum(digit * x for digit, x in self.x[cell].items()))
        return self.integers[cell]

    def total(self, cells: Iterable[Cell]) -> Any:
        return sum(self.value(cell) for cell in cells)

    def allow(self, cell: Cell, digits: Sequence[int], when: Sequence[Any] = ()) -> None:
        if barred := [~x for digit, x in self.x[cell].items() if digit not in digits]:
            self.model.add_bool_and(barred).only_enforce_if(when)

    def distinct(self, cells: list[Cell]) -> None:
        add = self.model.add_exactly_one if len(cells) == self.size else self.model.add_at_most_one
        for digit in self.digits:
            add(self.x[cell][digit] for cell in cells)

    def pairs(self, pairs: Iterable[Sequence[Cell]], holds: Relation) -> None:
        """Each digit needs a partner in the other cell, or bars the few that are none."""
        for a, b in pairs:
            for digit, (own, other) in itertools.product(self.digits, [(a, b), (b, a)][: 1 + (a != b)]):
                partners = [e for e in self.digits if (holds(digit, e) if own == a else holds(e, digit))]
                if len(partners) > self.size - 3:
                    self.allow(other, partners, [self.x[own][digit]])
                else:
                    self.model.add_bool_or([~self.x[own][digit], *(self.x[other][e] for e in partners)])

    def one_set(self, cells: list[Cell], sets: list[Sequence[int]]) -> None:
        chosen = [self.model.new_bool_var("") for _ in sets]
        self.model.add_exactly_one(chosen)
        for digit in self.digits:
            lacking = [y for y, digits in zip(chosen, sets, strict=True) if digit not in digits]
            self.model.add_exactly_one([*lacking, *(self.x[cell][digit] for cell in cells)])

    def sets(self, count: int, total: int, digits: Sequence[int]) -> list[Sequence[int]]:
        return [chosen for chosen in itertools.combinations(digits, count) if sum(chosen) == total]

    def cases(self, count: int) -> list[Any]:
        chosen = [self.model.new_bool_var("") for _ in range(count)]
        self.model.add_exactly_one(chosen)
        return chosen

    def of_kind(self, *kinds: str) -> list[str]:
        return [line for line in self.markings if line.split()[0] in kinds]

    def moves(self, *steps: Cell) -> list[tuple[Cell, Cell]]:
        moved = [((r, c), (r + down, c + across)) for r, c in self.cells for down, across in steps]
        return [(a, b) for a, b in moved if b in self.x]

    def unmarked(self, *kinds: str) -> list[tuple[Cell, Cell]]:
        marked = [set(cells_in(line)) for line in self.of_kind(*kinds)]
        return [pair for pair in self.moves((0, 1), (1, 0)) if set(pair) not in marked]

    def add(self, line: str) -> None:
        kind, cells, n = line.split()[0], cells_in(line), self.size
        numbers = [int(number) for number in re.findall(r"(?<=[ ,])\d+", line)]
        number, steps = numbers[0] if numbers else 0, list(itertools.pairwise(cells))
        near = steps + list(zip(cells, cells[2:], strict=False))
        mirrored = list(zip(cells[: len(cells) // 2], reversed(cells), strict=False))
        head = cells_in(line.split("|")[0]) if "|" in line else cells[:1]
        match kind:
            case "anti-knight":
                self.pairs(self.moves((1, 2), (2, 1), (1, -2), (2, -1)), int.__ne__)
            case "anti-king":
                self.pairs(self.moves((1, 1), (1, -1)), int.__ne__)
            case "disjoint-groups":
                for group in zip(*self.boxes, strict=True):
                    self.distinct(list(group))
            case "non-consecutive":
                self.pairs(self.unmarked("white-dot", "black-dot"), lambda a, b: abs(a - b) != 1)
            case "all-black-dots":
                ratios = {int(dot.split()[1]) if len(dot.split()) > 3 else 2 for dot in self.of_kind("black-dot")}
                self.pairs(
                    self.unmarked("white-dot", "black-dot"), lambda a, b: max(a, b) / min(a, b) not in (ratios or {2})
                )
            case "all-xv":
                self.pairs(self.unmarked("x", "v"), lambda a, b: a + b not in (5, 10))
            case "odd" | "even":
                self.allow(cells[0], self.digits[kind == "even" :: 2])
            case "maximum" | "minimum":
                marked = [cell for other in self.of_kind(kind) for cell in cells_in(other)]
                around = [
                    (a, b) for a, b in self.moves((0, 1), (1, 0), (0, -1), (-1, 0)) if a in cells and b not in marked
                ]
                self.pairs(around, int.__gt__ if kind == "maximum" else int.__lt__)
            case "white-dot" | "difference":
                self.pairs(steps, lambda a, b: abs(a - b) == (number or 1))
            case "black-dot" | "quotient":
                self.pairs(steps, lambda a, b: max(a, b) == (number or 2) * min(a, b))
            case "x" | "v":
                self.pairs(steps, lambda a, b: a + b == (10 if kind == "x" else 5))
            case "cage" if numbers:
                self.one_set(cells, self.sets(len(cells), number, self.digits))
            case "cage" | "distinct":
                self.distinct(cells)
            case "clone":
                self.pairs(zip(head, cells[len(head) :], strict=True), int.__eq__)
            case "quadruple":
                for digit in set(numbers):
                    self.model.add(sum(self.x[cell][digit] for cell in cells) >= numbers.count(digit))
            case "row-indexer" | "column-indexer" | "box-indexer":
                for cell in cells:
                    self.indexer(kind, cell)
            case "sum" | "little-killer":
                self.model.add(self.total(cells) == number)
            case "product":
                divisors = [digit for digit in self.digits if number % digit == 0]
                rows = [row for row in itertools.product(divisors, repeat=len(cells)) if math.prod(row) == number]
                self.model.add_allowed_assignments([self.value(cell) for cell in cells], rows)
            case "thermo" | "slow-thermo":
                self.pairs(steps, int.__lt__ if kind == "thermo" else int.__le__)
            case "palindrome":
                self.pairs(mirrored, int.__eq__)
            case "whispers":
                self.pairs(steps, lambda a, b: abs(a - b) >= (number or (n + 1) // 2))
            case "renban":
                self.one_set(cells, [range(low, low + len(cells)) for low in range(1, n + 2 - len(cells))])
            case "nabner":
                self.pairs(itertools.combinations(cells, 2), lambda a, b: abs(a - b) >= 2)
            case "between" | "lockout":
                self.by_ends(kind, cells)
            case "region-sum":
                runs = itertools.groupby(cells, lambda cell: [cell in box for box in self.boxes])
                for first, second in itertools.pairwise([list(run) for owner, run in runs if any(owner)]):
                    self.model.add(self.total(first) == self.total(second))
            case "entropic":
                self.pairs(near, lambda a, b: 3 * (a - 1) // n != 3 * (b - 1) // n)
            case "modular":
                self.pairs(near, lambda a, b: a % 3 != b % 3)
            case "zipper":
                for part, other in itertools.pairwise([*mirrored, *[[cells[len(cells) // 2]]] * (len(cells) % 2)]):
                    self.model.add(self.total(part) == self.total(other))
            case "double-arrow":
                self.model.add(self.total([cells[0], cells[-1]]) == self.total(cells[1:-1]))
            case "arrow":
                circle = sum(10**place * self.value(cell) for place, cell in enumerate(reversed(head)))
                self.model.add(self.total(cells[len(head) :]) == circle)
            case "sandwich":
                self.sandwich(cells, number)
            case "x-sum":
                for digit in self.digits:
                    self.model.add(self.total(cells[:digit]) == number).only_enforce_if(self.x[cells[0]][digit])
            case "skyscraper":
                self.skyscraper(cells, number)
            case _ if " in " in line:
                self.allow(cells[0], numbers)
            case _ if re.fullmatch(r"\w+ > \w+", line):
                self.pairs(steps, int.__gt__)
            case _:
                sys.exit(f"no model for {line}")

    def indexer(self, kind: str, cell: Cell) -> None:
        lines = {"row-indexer": 1, "column-indexer": 0}
        house = (
            [other for other in self.cells if other[lines[kind]] == cell[lines[kind]]]
            if kind in lines
            else next(box for box in self.boxes if cell in box)
        )
        for digit, other in enumerate(house, 1):
            self.model.add(self.x[cell][digit] == self.x[other][house.index(cell) + 1])

    def by_ends(self, kind: str, cells: list[Cell]) -> None:
        for (low, high), rises in zip([(cells[0], cells[-1]), (cells[-1], cells[0])], self.cases(2), strict=True):
            if kind == "lockout":
                self.model.add(self.value(low) + self.size // 2 <= self.value(high)).only_enforce_if(rises)
            for inner in map(self.value, cells[1:-1]):
                if kind == "between":
                    self.model.add(self.value(low) < inner).only_enforce_if(rises)
                    self.model.add(inner < self.value(high)).only_enforce_if(rises)
                else:
                    below, above = self.cases(2)
                    self.model.add(inner < self.value(low)).only_enforce_if([rises, below])
                    self.model.add(inner > self.value(high)).only_enforce_if([rises, above])

    def sandwich(self, cells: list[Cell], total: int) -> None:
        spans = itertools.combinations(range(self.size), 2)
        cases = [(a, b, inside) for a, b in spans for inside in self.sets(b - a - 1, total, self.digits[1:-1])]
        allowed = [
            [
                (1, self.size) if at in (a, b) else [d for d in self.digits[1:-1] if (d in inside) == (a < at < b)]
                for at in range(self.size)
            ]
            for a, b, inside in cases
        ]
        chosen = self.cases(len(cases))
        for (at, cell), digit in itertools.product(enumerate(cells), self.digits):
            allowing = [y for y, digits in zip(chosen, allowed, strict=True) if digit in digits[at]]
            self.model.add_bool_or([~self.x[cell][digit], *allowing])
            barring = [y for y, digits in zip(chosen, allowed, strict=True) if digit not in digits[at]]
            self.model.add_at_most_one([self.x[cell][digit], *barring])

    def skyscraper(self, cells: list[Cell], count: int) -> None:
        seen = [self.model.new_bool_var("") for _ in cells[1:]]
        tallest = self.value(cells[0])
        for height, is_seen in zip(map(self.value, cells[1:]), seen, strict=True):
            self.model.add(height > tallest).only_enforce_if(is_seen)
            self.model.add(height < tallest).only_enforce_if(~is_seen)
            before, tallest = tallest, self.model.new_int_var(1, self.size, "")
            self.model.add_max_equality(tallest, [before, height])
        self.model.add(sum(seen) == count - 1)

    def decide(self, linearization: int, limit: float) -> dict[str, Any]:
        solver, seconds = cp_model.CpSolver(), 0.0
        solver.parameters.num_workers, solver.parameters.linearization_level = 1, linearization
        solutions: list[list[int]] = []
        while len(solutions) < 2:
            solver.parameters.max_time_in_seconds, start = max(limit - seconds, 0), time.perf_counter()
            status = solver.solve(self.model)
            seconds += time.perf_counter() - start
            if status == cp_model.INFEASIBLE:
                break
            if status != cp_model.OPTIMAL:
                return {"verdict": "undecided", "seconds": limit}
            solutions.append([next(d for d, x in self.x[cell].items() if solver.value(x)) for cell in self.cells])
            self.model.add_bool_or(~self.x[cell][digit] for cell, digit in zip(self.cells, solutions[-1], strict=True))
        return {
            "verdict": ["unsolvable", "unique", "multiple"][len(solutions)],
            "solutions": solutions,
            "seconds": seconds,
        }


if __name__ == "__main__":
    for text in sys.stdin:
        print(json.dumps(Puzzle(json.loads(text)).decide(int(sys.argv[1]), float(sys.argv[2]))), flush=True)
