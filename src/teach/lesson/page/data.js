// The lesson's data. A variable's number is cell × size + level, all from 0.

/** @typedef {[variable: number, value: number]} Share */
/** @typedef {{name: string, family: string, terms: number[], sign: string}} Row */
/**
 * @typedef {object} TreeNode
 * @property {number} number Of the search's node, from 1. Solving its LP again after a cut is a further step of the same node.
 * @property {number} depth
 * @property {string} label
 * @property {number | null} chosen
 * @property {"branch" | "conflict" | "infeasible" | "solution"} kind
 * @property {string} story
 * @property {number[]} ones The variables that became 1 at this node.
 * @property {Share[]} shares
 * @property {number[]} failing The cells of the constraint that fails.
 */
/** @typedef {{nodes: TreeNode[], total: number}} Tree */
/**
 * @typedef {object} Data
 * @property {number} size
 * @property {number} lowest The first digit's value.
 * @property {number} height
 * @property {number} width
 * @property {[row: number, column: number][]} places Of the cells on the board.
 * @property {{name: string, lowest: number}[]} extras The cells off the board, which are numbered last.
 * @property {string[]} symbols
 * @property {string} walls SVG path data, with cells one unit wide.
 * @property {number[]} shaded Cells.
 * @property {[under: string, over: string]} marks SVG elements that show further rules, below and above the lines.
 * @property {number} margin The room for clues outside the grid, in cells.
 * @property {number[]} clues Variables.
 * @property {Row[]} rows
 * @property {number[][]} options The items of each option, from the exact-cover encoding.
 * @property {number[][]} implied Cells.
 * @property {string} lpFile
 * @property {{solutions: number[][], shares: Share[], branchTree: Tree, coverTree: Tree} | null} answers
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @type {Data} */
const data = JSON.parse(find("#data", HTMLScriptElement).text);
const size = data.size;
const clues = new Set(data.clues);

/** @type {(variable: number) => number} */
const cellOf = (variable) => Math.floor(variable / size);
/** @type {(cell: number) => [row: number, column: number]} */
const placeOf = (cell) => data.places[cell] ?? [
  data.height + data.margin + 0.6 + 1.6 * Math.floor((cell - data.places.length) / data.width),
  (cell - data.places.length) % data.width,
];
/** @type {(row: number, column: number) => number} */
const cellAt = (row, column) => data.places.findIndex((place) => place[0] === row && place[1] === column);
/** @type {(cell: number) => Data["extras"][number] | undefined} */
const extraOf = (cell) => data.extras[cell - data.places.length];
/** @type {(cell: number) => string} */
const cellName = (cell) => extraOf(cell)?.name ?? `r${placeOf(cell)[0] + 1}c${placeOf(cell)[1] + 1}`;
/** @type {(variable: number) => number} */
const valueOf = (variable) => (variable % size) + (extraOf(cellOf(variable)) ?? data).lowest;
/** @type {(variable: number) => string} */
const symbolOf = (variable) => (extraOf(cellOf(variable)) ? String(valueOf(variable)) : data.symbols[variable % size]);
/** @type {(variable: number) => string} */
const variableName = (variable) => `x_${cellName(cellOf(variable)).replace(/(\d)c/, "$1_c")}_d${valueOf(variable)}`;
const cubeSize = data.places.length * size;
/** @type {(place: number[]) => string} */
const squarePath = ([row, column]) => `M${column} ${row}h1v1h-1z`;
const hasHoles = data.places.length < data.height * data.width;
const floorPath = hasHoles ? data.places.map(squarePath).join("") : `M0 0h${data.width}v${data.height}h${-data.width}z`;
const linesPath = hasHoles ? floorPath : [
  ...Array.from({ length: data.width }, (_, at) => `M${at} 0v${data.height}`),
  ...Array.from({ length: data.height }, (_, at) => `M0 ${at}h${data.width}`),
].join("");
/** @type {(name: string) => string} */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
function addSvg(parent, tag, attributes, text = "") {
  const element = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * Clears a canvas, and matches its pixels to the screen's.
 * @type {(canvas: HTMLCanvasElement) => {pen: CanvasRenderingContext2D, width: number, height: number}}
 */
function freshCanvas(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  const ratio = Math.max(2, devicePixelRatio);
  [canvas.width, canvas.height] = [width * ratio, height * ratio];
  const pen = /** @type {CanvasRenderingContext2D} */ (svgPens.get(canvas) ?? canvas.getContext("2d"));
  pen.scale(ratio, ratio);
  pen.font = `${width > 500 ? 14 : 11}px system-ui, sans-serif`;
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return { pen, width, height };
}
