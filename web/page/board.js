// The grid: the library's drawing, a cursor, and a layer for the overlay.

import { places } from "./cells.js";
import { byId, fill, make } from "./dom.js";
import { showAll } from "./shown.js";

/** @typedef {{x: number, y: number}} Point In cells, from the board's top left corner. */

/** A cell's side, in the drawing's units. */
export const CELL = 40;

/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
export function svgElement(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

export const board = { element: byId("board"), cursor: 0, overlay: svgElement("g", {}) };

let drawnSvg = "";

/** @type {(drawing: import("./answers.js").Drawing) => void} */
export function showDrawing({ svg, legend }) {
  if (board.cursor >= places().length) board.cursor = 0;
  fill("legend", legend, (entry) => make("li", {}, entry));
  if (svg === drawnSvg) return;
  drawnSvg = svg;
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  picture.append(board.overlay);
  board.element.replaceChildren(picture);
}

/** On a phone it has scrolled away, under the verdict. */
export function revealBoard() {
  if (board.element.getBoundingClientRect().top < byId("status").getBoundingClientRect().bottom) scrollTo(0, 0);
}

/** @type {(event: PointerEvent) => Point} */
export function pointOf({ clientX, clientY }) {
  const toDrawing = board.element.querySelector("svg")?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
  return { x: x / CELL, y: y / CELL };
}

/**
 * It steps over holes, and wraps round. Returns whether the key was an arrow.
 * @type {(key: string) => boolean}
 */
export function moveCursor(key) {
  const step = STEPS[key];
  const from = places()[board.cursor];
  if (!step || !from) return false;
  const [down, across] = step;
  const fixedAxis = down ? 1 : 0;
  const line = [...places().keys()].filter((cell) => places()[cell][fixedAxis] === from[fixedAxis]);
  board.cursor = line[(line.indexOf(board.cursor) + down + across + line.length) % line.length];
  showAll();
  return true;
}
