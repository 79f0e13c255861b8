// The markings that can be drawn. Each is named as its line of text starts.

/**
 * An `area` hangs together through its cells' sides. On a `line` each cell touches the one before it.
 * A `pair` is two cells that share a side.
 * @typedef {"area" | "line" | "pair" | "cell"} Shape
 */
/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {Shape} shape
 * @property {string} [family] Its kinds take each other's place on the same cells.
 */

/** @type {Map<string, Tool>} */
export const TOOLS = new Map([
  ["cage", { label: "a cage", shape: "area" }],
  ["thermo", { label: "a thermometer", shape: "line" }],
  ["arrow", { label: "an arrow", shape: "line" }],
  ["white-dot", { label: "a white dot", shape: "pair", family: "dot" }],
  ["black-dot", { label: "a black dot", shape: "pair", family: "dot" }],
  ["x", { label: "an X", shape: "pair", family: "xv" }],
  ["v", { label: "a V", shape: "pair", family: "xv" }],
  ["odd", { label: "an odd cell", shape: "cell", family: "parity" }],
  ["even", { label: "an even cell", shape: "cell", family: "parity" }],
  ["whispers", { label: "a whispers line", shape: "line" }],
  ["renban", { label: "a renban line", shape: "line" }],
  ["palindrome", { label: "a palindrome", shape: "line" }],
  ["between", { label: "a between line", shape: "line" }],
  ["region-sum", { label: "a region-sum line", shape: "line" }],
  ["sum", { label: "KenKen +", shape: "area", family: "kenken" }],
  ["difference", { label: "KenKen −", shape: "area", family: "kenken" }],
  ["product", { label: "KenKen ×", shape: "area", family: "kenken" }],
  ["quotient", { label: "KenKen ÷", shape: "area", family: "kenken" }],
]);

/** @type {(kind: string) => string} */
export const familyOf = (kind) => TOOLS.get(kind)?.family ?? kind;

/** @type {(line: string) => string} */
export const kindOf = (line) => line.split(" ")[0];
