// The marking that is being drawn, and what a tap or a stroke does to its cells.

import { hangsTogether, sharesSide, touches } from "./cells.js";
import { TOOLS } from "./tools.js";

/** `tool` is empty while clues are typed. `picked` is the marking that the draft is a change of, if any. */
export const draft = {
  tool: "",
  cells: /** @type {number[]} */ ([]),
  picked: /** @type {import("./answers.js").Rule | undefined} */ (undefined),
};

export const shape = () => TOOLS.get(draft.tool)?.shape;

/** @type {(cells: number[], cell: number) => number[]} */
export function afterTap(cells, cell) {
  if (shape() === "area") return cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell];
  if (shape() === "cell") return [cell];
  if (cells.includes(cell)) return cells.slice(0, cells.indexOf(cell));
  const joins = shape() === "pair" ? sharesSide : touches;
  return cells.length && joins(cells[cells.length - 1], cell) ? [...cells, cell] : [cell];
}

/**
 * A stroke adds to an area that it meets. Otherwise it starts afresh, and so a stray tap joins nothing.
 * @type {(cells: number[], stroke: number[]) => number[]}
 */
export function afterStroke(cells, stroke) {
  const meets = stroke.some((cell) => cells.some((other) => other === cell || sharesSide(cell, other)));
  if (shape() === "area" && meets) return [...new Set([...cells, ...stroke])];
  if (shape() !== "line") return [...new Set(stroke)];
  /** @type {number[]} */
  const line = [];
  for (const cell of stroke) {
    // Going back along a line takes its end off.
    if (cell === line.at(-2)) line.pop();
    else if (!line.includes(cell)) line.push(cell);
  }
  return line;
}

/**
 * Why these cells would not look like the rule that they state.
 * @type {(cells: number[]) => string | undefined}
 */
export function flawOf(cells) {
  if (!cells.length) return "first pick its cells in the grid";
  switch (shape()) {
    case "area":
      return hangsTogether(cells) ? undefined : "its cells must join through their sides";
    case "line":
      if (cells.length === 1) return "a line has at least two cells";
      return cells.slice(1).every((cell, at) => touches(cells[at], cell)) ? undefined : "each cell of a line must touch the one before it";
    case "pair":
      return cells.length === 2 && sharesSide(cells[0], cells[1]) ? undefined : "it goes between two cells that share a side";
    default:
      return cells.length === 1 ? undefined : "it goes on one cell at a time";
  }
}
