// In a genre that shows no digits, puts its pieces in place of the 0s and 1s of each grid.

/**
 * @typedef {object} Pieces
 * @property {string[]} shapes SVG elements for the digits 0 and 1, in the top left cell.
 * @property {boolean} hasLoop It runs between the 0s and the 1s.
 * @property {boolean} hasNumbers Whether numbers are printed in the cells.
 * @property {number[]} size Columns and rows.
 * @property {string} viewBox
 */

/** @type {(grid: Element, pieces: Pieces) => void} */
function placePieces(grid, { shapes, hasLoop, hasNumbers, size: [columns, rows], viewBox }) {
  const side = 40;
  const placed = [];
  for (const text of grid.querySelectorAll(":scope > text:not(.share-label)")) {
    if (text.textContent !== "0" && text.textContent !== "1") continue;
    const [x, y] = ["x", "y"].map((name) => Number(text.getAttribute(name)) - side / 2);
    if (y >= rows * side) continue;
    placed.push({ x, y, digit: Number(text.textContent) });
    text.remove();
  }
  for (const label of hasNumbers ? grid.querySelectorAll(":scope > .share-label") : []) {
    // It makes way for the cell's number.
    label.setAttribute("dy", "14");
    label.setAttribute("font-size", "9");
  }
  const isFull = placed.length === rows * columns;
  const shown = placed.filter(({ digit }) => digit === 1 || !isFull);
  const elements = shown.map(({ x, y, digit }) => `<g transform="translate(${x} ${y})">${shapes[digit]}</g>`);

  const zeros = new Set(placed.filter(({ digit }) => digit === 0).map(({ x, y }) => `${x} ${y}`));
  /** @type {(x: number, y: number) => boolean} */
  const isOutside = (x, y) => x < 0 || y < 0 || x >= columns * side || y >= rows * side || zeros.has(`${x} ${y}`);
  let loop = "";
  for (const { x, y } of placed.filter(({ digit }) => hasLoop && digit === 1)) {
    if (isOutside(x - side, y)) loop += `M${x} ${y}v${side}`;
    if (isOutside(x + side, y)) loop += `M${x + side} ${y}v${side}`;
    if (isOutside(x, y - side)) loop += `M${x} ${y}h${side}`;
    if (isOutside(x, y + side)) loop += `M${x} ${y + side}h${side}`;
  }
  const group = `<g class="marks pieces">${elements.join("")}<path class="walls" d="${loop}"/></g>`;
  grid.querySelector(":scope > .walls")?.insertAdjacentHTML("beforebegin", group);
  grid.setAttribute("viewBox", viewBox);
}

{
  /** @type {Pieces | null} */
  const pieces = JSON.parse(document.querySelector("#data")?.textContent ?? "{}").pieces;
  if (pieces) {
    const placeAll = () => {
      for (const grid of document.querySelectorAll(".board:not(.picture) svg")) {
        if (!grid.querySelector(".pieces")) placePieces(grid, pieces);
      }
    };
    new MutationObserver(placeAll).observe(document.body, { childList: true, subtree: true });
  }
}
