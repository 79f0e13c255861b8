// What is laid on the library's drawing: what was found, and what is picked.

import { suggestedClues } from "./advice.js";
import { CELL, board, svgElement } from "./board.js";
import { meanings, places, symbolOf, symbols } from "./cells.js";
import { draft } from "./draft.js";
import { shown } from "./shown.js";
import { digitsInView, pictureInView, sharesInView } from "./views.js";
import { work } from "./work.js";

/** @type {(...elements: SVGElement[]) => void} */
const add = (...elements) => board.overlay.append(...elements);

/** @type {(cell: number) => {x: number, y: number}} */
function cornerOf(cell) {
  const [row, column] = places()[cell];
  return { x: column * CELL, y: row * CELL };
}

/** @type {(cell: number, look: string, inset?: number) => SVGElement} */
function frame(cell, look, inset = 2) {
  const { x, y } = cornerOf(cell);
  const side = CELL - 2 * inset;
  return svgElement("rect", { x: x + inset, y: y + inset, width: side, height: side, rx: 3, class: look });
}

/**
 * `across` and `down` are shares of the cell's side.
 * @type {(cell: number, text: string, style: {height: number, across?: number, down?: number, look?: string}) => SVGElement}
 */
function label(cell, text, { height, across = 0.5, down = 0.5, look = "found" }) {
  const { x, y } = cornerOf(cell);
  const size = height / Math.max(1, 0.62 * text.length);
  return svgElement("text", { x: x + across * CELL, y: y + down * CELL, "font-size": size, class: `label ${look}` }, text);
}

/** @type {(cell: number, digit: number) => SVGElement} */
function pencilMark(cell, digit) {
  const side = Math.ceil(Math.sqrt(symbols().length));
  const column = (digit - 1) % side;
  const row = Math.floor((digit - 1) / side);
  // The top left corner belongs to a cage's sum.
  const across = 0.16 + (0.72 * (column + 0.5)) / side;
  const down = 0.2 + (0.72 * (row + 0.5)) / side;
  return label(cell, symbolOf(digit), { height: 28 / side, across, down });
}

/**
 * Each digit gets a stripe as wide as its share.
 * @type {(cell: number) => void}
 */
function drawShares(cell) {
  const shares = sharesInView(cell);
  const total = shares.reduce((sum, { value }) => sum + value, 0);
  const { x, y } = cornerOf(cell);
  let used = 0;
  for (const [at, { digit, value }] of shares.entries()) {
    if (digit === null) {
      add(label(cell, String(Number(value.toFixed(1))), { height: 22 }));
      continue;
    }
    const width = value / Math.max(1, total);
    const stripe = { x: x + used * CELL, y, width: width * CELL, height: CELL, class: at % 2 ? "share is-odd" : "share" };
    if (width < 0.9999) add(svgElement("rect", stripe));
    if (width > 0.1) add(label(cell, symbolOf(digit), { height: Math.min(26, 52 * width), across: used + width / 2 }));
    used += width;
  }
}

/** @type {(cell: number) => void} */
function drawDigits(cell) {
  for (const digit of digitsInView(cell)) {
    add(shown.view === "candidates" ? pencilMark(cell, digit) : label(cell, symbolOf(digit), { height: 26 }));
  }
}

/** @type {(lines: string[]) => number[]} */
function cellsOfRules(lines) {
  const rules = shown.drawn?.description.rules ?? [];
  return [...new Set(rules.filter((rule) => lines.includes(rule.text)).flatMap((rule) => rule.cells))];
}

function drawConflict() {
  const { repair } = shown.findings;
  // Until the search has ended, it holds clues that have no part in it.
  if (!repair?.conflict_irreducible) return;
  for (const cell of new Set([...repair.conflict.map(({ cell }) => cell), ...cellsOfRules(repair.conflict_markings)])) {
    add(frame(cell, "conflict"), label(cell, "!", { height: 12, across: 0.82, down: 0.22, look: "badge" }));
  }
}

/**
 * Those that the open tab speaks of.
 * @type {() => number[]}
 */
function litCells() {
  const needless = shown.findings.redundancy?.together;
  if (shown.tab === "rules" && needless) return [...needless.clues.map(({ cell }) => cell), ...cellsOfRules(needless.markings)];
  return shown.tab === "model" ? cellsOfRules([shown.pickedRule]) : [];
}

function drawPicks() {
  for (const cell of litCells()) add(frame(cell, "lit"));
  for (const [at, cell] of draft.cells.entries()) {
    add(frame(cell, "chosen"));
    add(label(cell, String(at + 1), { height: 10, across: 0.8, down: 0.8, look: "order" }));
  }
  add(frame(board.cursor, "cursor"));
}

export function showOverlay() {
  board.overlay.replaceChildren();
  const suggested = new Map(suggestedClues().map(({ cell, digit }) => [cell, digit]));
  for (const cell of places().keys()) {
    const digit = suggested.get(cell);
    if (digit) {
      add(frame(cell, "cursor", 6));
      // Such a cell may hold a number of the genre's own.
      if (!meanings()) add(label(cell, symbolOf(digit), { height: 22, look: "suggested" }));
    } else if (!work().clues[cell] && !pictureInView()) {
      drawShares(cell);
      drawDigits(cell);
    }
  }
  drawConflict();
  drawPicks();
}
