// Where the cells are. A cell is a place in the description's list.

import { shown } from "./shown.js";

/**
 * Each cell's row and column, from 0.
 * @type {() => [row: number, column: number][]}
 */
export const places = () => shown.drawn?.description.cells ?? [];

/** @type {() => string[]} */
export const symbols = () => shown.drawn?.description.symbols ?? [];

/** @type {(digit: number) => string} */
export const symbolOf = (digit) => symbols()[digit - 1];

/** @type {Record<string, string[] | undefined>} */
const MEANINGS = {
  queens: ["no queen", "a queen"],
  "star-battle": ["no star", "a star"],
  nonogram: ["empty", "filled"],
  hitori: ["white", "shaded"],
  slitherlink: ["outside the loop", "inside the loop"],
};

/** What 0 and 1 stand for, in a genre that doesn't write them. */
export const meanings = () => MEANINGS[shown.drawn?.description.variant ?? ""];

/** @type {(cell: number) => string} */
export function cellName(cell) {
  const [row, column] = places()[cell];
  return `r${row + 1}c${column + 1}`;
}

/**
 * There is none in a hole or off the board.
 * @type {(row: number, column: number) => number | undefined}
 */
export function cellAt(row, column) {
  const cell = places().findIndex((place) => place[0] === row && place[1] === column);
  return cell < 0 ? undefined : cell;
}

/** @type {(clue: import("./answers.js").Clue) => string} */
export function clueInWords({ cell, digit }) {
  const meaning = meanings()?.[digit - 1];
  return `${cellName(cell)} = ${symbolOf(digit)}${meaning ? ` (${meaning})` : ""}`;
}

/** @type {(one: number, other: number) => number[]} */
const distances = (one, other) => [0, 1].map((axis) => Math.abs(places()[one][axis] - places()[other][axis]));

/** @type {(one: number, other: number) => boolean} */
export const touches = (one, other) => Math.max(...distances(one, other)) === 1;

/** @type {(one: number, other: number) => boolean} */
export const sharesSide = (one, other) => touches(one, other) && distances(one, other).includes(0);

/** @type {(cells: number[]) => boolean} */
export function hangsTogether(cells) {
  const reached = new Set(cells.slice(0, 1));
  for (const cell of reached) {
    for (const other of cells) if (sharesSide(cell, other)) reached.add(other);
  }
  return reached.size === cells.length;
}
