// Turns a mouse's or a finger's moves on the grid into taps and strokes.

import { board, pointOf } from "./board.js";
import { cellAt } from "./cells.js";
import { afterStroke, draft, shape } from "./draft.js";
import { addMarking, setCells, tapCell } from "./marker.js";
import { tell } from "./notice.js";
import { showAll } from "./shown.js";

/** @typedef {import("./board.js").Point} Point */

/** How far from a cell's middle a stroke takes it, across plus down. The corners are left for diagonal lines. */
const REACH = 0.62;
const SAMPLES_PER_CELL = 20;

/** @type {{pointer: number, point: Point, cells: number[], before: number[], picked: typeof draft.picked} | undefined} */
let stroke;

/** @type {(point: Point) => number | undefined} */
const cellUnder = ({ x, y }) => cellAt(Math.floor(y), Math.floor(x));

/**
 * A quick hand skips cells between two events, so the whole way between them is looked at.
 * @type {(from: Point, to: Point) => number[]}
 */
function cellsCrossed(from, to) {
  const samples = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * SAMPLES_PER_CELL);
  const cells = [];
  for (let sample = 1; sample <= samples; sample++) {
    const x = from.x + ((to.x - from.x) * sample) / samples;
    const y = from.y + ((to.y - from.y) * sample) / samples;
    const cell = cellUnder({ x, y });
    const offCentre = Math.abs((x % 1) - 0.5) + Math.abs((y % 1) - 0.5);
    if (cell !== undefined && offCentre <= REACH) cells.push(cell);
  }
  return cells;
}

/** @type {(event: PointerEvent) => void} */
function press(event) {
  const point = pointOf(event);
  const cell = cellUnder(point);
  if (cell === undefined || event.button !== 0 || !event.isPrimary) return;
  board.cursor = cell;
  tell("");
  if (draft.tool) {
    stroke = { pointer: event.pointerId, point, cells: [cell], before: draft.cells, picked: draft.picked };
    board.element.setPointerCapture(event.pointerId);
  }
  showAll();
}

/** @type {(event: PointerEvent) => void} */
function move(event) {
  if (stroke?.pointer !== event.pointerId) return;
  const known = stroke.cells.length;
  for (const point of [...(event.getCoalescedEvents?.() ?? []), event].map(pointOf)) {
    for (const cell of cellsCrossed(stroke.point, point)) {
      if (cell !== stroke.cells.at(-1)) stroke.cells.push(cell);
    }
    stroke.point = point;
  }
  if (stroke.cells.length === known) return;
  board.cursor = stroke.cells[stroke.cells.length - 1];
  draft.picked = stroke.picked;
  setCells(afterStroke(stroke.before, stroke.cells));
}

/** @type {(event: PointerEvent) => void} */
function release(event) {
  if (stroke?.pointer !== event.pointerId) return;
  move(event);
  const { cells } = stroke;
  stroke = undefined;
  if (cells.length === 1) tapCell(cells[0]);
  else if (shape() !== "area") addMarking();
}

/** The browser took the pointer for itself. */
function abandon() {
  if (!stroke) return;
  draft.picked = stroke.picked;
  setCells(stroke.before);
  stroke = undefined;
}

export function startPointer() {
  board.element.addEventListener("pointerdown", press);
  board.element.addEventListener("pointermove", move);
  board.element.addEventListener("pointerup", release);
  board.element.addEventListener("pointercancel", abandon);
}
