// The flat grid, with whole digits and shares of cells.

const CELL = 40;

/**
 * @typedef {object} GridContent
 * @property {Share[]} [shares] Besides the clues.
 * @property {number[]} [fresh] Variables to stress.
 * @property {number[]} [lit] Cells to frame.
 * @property {number[]} [failing] Cells of a constraint that fails.
 * @property {number} [cursor]
 * @property {Map<number, string>} [letters] Shown in place of all digits.
 */

/** @type {(variables: number[]) => Share[]} */
const whole = (variables) => variables.map((variable) => [variable, 1]);

class GridView {
  /**
   * @param {Element} parent
   * @param {string} label
   * @param {(cell: number) => void} [onPick]
   */
  constructor(parent, label, onPick) {
    const bottom = data.extras.length ? placeOf(data.places.length + data.extras.length - 1)[0] + 1 : data.height + data.margin;
    const [start, side] = [-2 - data.margin * CELL, 4 + (data.width + 2 * data.margin) * CELL];
    this.svg = addSvg(parent, "svg", { viewBox: `${start} ${start} ${side} ${4 + (bottom + data.margin) * CELL}`, role: "img", "aria-label": label });
    this.cursor = 0;
    if (onPick) this.listen(onPick);
  }

  /** @param {(cell: number) => void} onPick */
  listen(onPick) {
    this.svg.setAttribute("tabindex", "0");
    this.svg.setAttribute("role", "application");
    this.svg.addEventListener("click", (event) => {
      const toBoard = /** @type {SVGSVGElement} */ (this.svg).getScreenCTM()?.inverse();
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
      const [row, column] = [[y, data.height], [x, data.width]].map(([at, end]) => Math.max(0, Math.min(end - 1, Math.floor(at / CELL))));
      if (cellAt(row, column) >= 0) onPick(cellAt(row, column));
    });
    this.svg.addEventListener("keydown", (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      const from = Math.min(this.cursor, data.places.length - 1);
      const [row, column] = placeOf(from);
      const ahead = Array.from({ length: Math.max(data.height, data.width) }, (_, at) => cellAt(row + step[0] * (at + 1), column + step[1] * (at + 1)));
      onPick(ahead.find((cell) => cell >= 0) ?? from);
    });
  }

  /** @type {(cell: number, kind: string, inset?: number) => void} */
  square(cell, kind, inset = 0) {
    const [row, column] = placeOf(cell);
    const side = CELL - 2 * inset;
    addSvg(this.svg, "rect", { x: column * CELL + inset, y: row * CELL + inset, width: side, height: side, class: kind });
  }

  /** @type {(cell: number, text: string, kind: string) => void} */
  write(cell, text, kind) {
    const [row, column] = placeOf(cell);
    const place = { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
    addSvg(this.svg, "text", { ...place, class: kind, "font-size": Math.min(25, 52 / text.length) }, text);
  }

  /**
   * Halves the shares, and the rectangle in proportion along its longer side, until one is left.
   * @type {(shares: Share[], x: number, y: number, width: number, height: number, first?: number) => void}
   */
  divide(shares, x, y, width, height, first = 0) {
    if (shares.length === 1) {
      addSvg(this.svg, "rect", { x, y, width, height, class: first % 2 ? "share odd" : "share" });
      const font = Math.min(18, 1.3 * width, 0.95 * height);
      const label = { x: x + width / 2, y: y + height / 2, class: "share-label", "font-size": font };
      if (font >= 6) addSvg(this.svg, "text", label, symbolOf(shares[0][0]));
      return;
    }
    const half = shares.length >> 1;
    const [left, right] = [shares.slice(0, half), shares.slice(half)];
    const [a, b] = [left, right].map((part) => part.reduce((sum, [, value]) => sum + value, 0));
    const part = a / (a + b || 1);
    const [dx, dy] = width >= height ? [width * part, 0] : [0, height * part];
    this.divide(left, x, y, width >= height ? dx : width, width >= height ? height : dy, first);
    this.divide(right, x + dx, y + dy, width - dx, height - dy, first + half);
  }

  /** @param {GridContent} content */
  show({ shares = [], fresh = [], lit = [], failing = [], cursor, letters }) {
    this.svg.replaceChildren();
    addSvg(this.svg, "path", { d: floorPath, class: "paper", transform: `scale(${CELL})` });
    data.extras.forEach(({ name }, at) => {
      const [row, column] = placeOf(data.places.length + at);
      this.square(data.places.length + at, "lines", 1);
      addSvg(this.svg, "text", { x: (column + 0.5) * CELL, y: (row - 0.2) * CELL, class: "share-label", "font-size": 12 }, name);
    });
    for (const cell of data.shaded) this.square(cell, "shade");
    addSvg(this.svg, "g", { class: "marks under" }).innerHTML = data.marks[0];
    addSvg(this.svg, "path", { d: linesPath, class: "lines", transform: `scale(${CELL})` });
    addSvg(this.svg, "path", { d: data.walls, class: "walls", transform: `scale(${CELL})` });
    for (const cell of failing) this.square(cell, "failing", 1);
    for (const cell of lit) this.square(cell, "lit", 3);

    /** @type {Map<number, Share[]>} */
    const cells = new Map();
    for (const share of new Map(letters ? [] : [...whole(data.clues), ...shares])) {
      cells.set(cellOf(share[0]), [...(cells.get(cellOf(share[0])) ?? []), share]);
    }
    for (const [cell, held] of cells) {
      const [row, column] = placeOf(cell);
      const kind = clues.has(held[0][0]) ? "clue" : fresh.includes(held[0][0]) ? "fresh" : "";
      if (held.some(([, value]) => value < 1)) this.divide(held, column * CELL + 2, row * CELL + 2, CELL - 4, CELL - 4);
      else this.write(cell, held.map(([variable]) => symbolOf(variable)).join(","), kind);
    }
    for (const [cell, letter] of letters ?? []) this.write(cell, letter, "");
    if (cursor !== undefined) this.square((this.cursor = cursor), "cursor");
    addSvg(this.svg, "g", { class: "marks" }).innerHTML = data.marks[1];
  }
}
