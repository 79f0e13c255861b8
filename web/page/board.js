// The grid: the library's drawing, with what was found and what is picked laid on it.

import { byId, make } from "./dom.js";

/** @typedef {[cell: number, digit: number | null, value: number]} Share */
/**
 * @typedef {object} Overlay
 * @property {number[]} clues
 * @property {number[][]} digits For each cell, its candidates or its one digit.
 * @property {boolean} arePencilled
 * @property {Share[]} shares
 * @property {[cell: number, digit: number][]} suggested
 * @property {number[]} conflict
 * @property {number[]} lit
 */

const CELL = 40;
const SVG = "http://www.w3.org/2000/svg";

/** `chosen` are the cells of the marking that is being drawn. */
export const board = { element: byId("board"), cursor: 0, chosen: /** @type {number[]} */ ([]), symbols: ["1"] };

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

const [under, over] = [shape("g", {}), shape("g", {})];

/** @type {(description: import("./work.js").Description) => void} */
export function setDrawing({ drawing, symbols }) {
  const picture = new DOMParser().parseFromString(drawing.svg, "image/svg+xml").documentElement;
  if (symbols.length !== board.symbols.length) Object.assign(board, { cursor: 0, chosen: [] });
  board.symbols = symbols;
  picture.querySelector("path")?.before(under);
  picture.append(over);
  board.element.replaceChildren(picture);
  byId("legend").replaceChildren(...drawing.legend.map((entry) => make("li", {}, entry)));
}

/** @type {(cell: number) => [number, number]} */
const cornerOf = (cell) => [(cell % board.symbols.length) * CELL, Math.floor(cell / board.symbols.length) * CELL];

/** @type {(cell: number) => string} */
export const cellName = (cell) => `r${Math.floor(cell / board.symbols.length) + 1}c${(cell % board.symbols.length) + 1}`;

/** @type {(cell: number, look: string, inset?: number) => SVGElement} */
function frame(cell, look, inset = 2) {
  const [x, y] = cornerOf(cell);
  return shape("rect", { x: x + inset, y: y + inset, width: CELL - 2 * inset, height: CELL - 2 * inset, rx: 3, class: look });
}

/** @type {(cell: number, text: string, height: number, place?: number[], look?: string) => SVGElement} */
function label(cell, text, height, [across, down] = [0.5, 0.5], look = "") {
  const [x, y] = cornerOf(cell);
  const size = height / Math.max(1, 0.62 * text.length);
  return shape("text", { x: x + across * CELL, y: y + down * CELL, "font-size": size, class: `found ${look}` }, text);
}

/** @type {(cell: number, digit: number) => SVGElement} */
function pencilMark(cell, digit) {
  const side = Math.ceil(Math.sqrt(board.symbols.length));
  const [column, row] = [(digit - 1) % side, Math.floor((digit - 1) / side)];
  // The top left corner belongs to a cage's sum.
  return label(cell, board.symbols[digit - 1], 28 / side, [0.16 + (0.72 * (column + 0.5)) / side, 0.2 + (0.72 * (row + 0.5)) / side]);
}

/**
 * Each digit gets a stripe as wide as its share.
 * @type {(shares: Share[]) => void}
 */
function drawShares(shares) {
  let [lastCell, used, stripes] = [-1, 0, 0];
  for (const [cell, digit, value] of shares) {
    if (cell !== lastCell) [lastCell, used, stripes] = [cell, 0, 0];
    if (digit === null) {
      over.append(label(cell, String(Number(value.toFixed(1))), 22));
      continue;
    }
    const total = shares.reduce((sum, other) => sum + (other[0] === cell ? other[2] : 0), 0);
    const [[x, y], width] = [cornerOf(cell), value / Math.max(1, total)];
    if (width < 0.9999) under.append(shape("rect", { x: x + used * CELL, y, width: width * CELL, height: CELL, class: stripes++ % 2 ? "share is-odd" : "share" }));
    if (width > 0.1) over.append(label(cell, board.symbols[digit - 1], Math.min(26, 52 * width), [used + width / 2, 0.52]));
    used += width;
  }
}

/** @type {(overlay: Overlay) => void} */
export function drawOverlay({ clues, digits, arePencilled, shares, suggested, conflict, lit }) {
  under.replaceChildren();
  over.replaceChildren();
  drawShares(shares.filter(([cell]) => !clues[cell]));
  under.append(...lit.map((cell) => frame(cell, "lit")), ...board.chosen.map((cell) => frame(cell, "chosen")), frame(board.cursor, "cursor"));
  digits.forEach((own, cell) => {
    if (clues[cell] || suggested.some(([other]) => other === cell)) return;
    over.append(...own.map((digit) => (arePencilled ? pencilMark(cell, digit) : label(cell, board.symbols[digit - 1], 26))));
  });
  for (const [cell, digit] of suggested) over.append(frame(cell, "cursor", 6), label(cell, board.symbols[digit - 1], 22, undefined, "suggested"));
  for (const cell of new Set(conflict)) over.append(frame(cell, "conflict"), label(cell, "!", 12, [0.82, 0.22], "badge"));
  board.chosen.forEach((cell, at) => over.append(label(cell, String(at + 1), 10, [0.8, 0.8], "suggested")));
}

/**
 * With `reach` below a half, only the middle of a cell counts, so that a line can be dragged through a corner.
 * @type {(event: PointerEvent, reach: number) => number | undefined}
 */
export function cellAt({ clientX, clientY }, reach) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(board.element.querySelector("svg")?.getScreenCTM()?.inverse());
  const places = [point.y / CELL, point.x / CELL];
  const isHit = places.every((place) => place >= 0 && place < board.symbols.length && Math.abs((place % 1) - 0.5) <= reach);
  return isHit ? Math.floor(places[0]) * board.symbols.length + Math.floor(places[1]) : undefined;
}
