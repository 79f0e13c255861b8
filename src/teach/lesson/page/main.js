// Wires the controls to the pictures.

/** @type {(id: string) => HTMLInputElement} */
const input = (id) => find(`#${id}`, HTMLInputElement);

/** @type {(row: Row | undefined, ones: Set<number>) => void} */
function showEquation(row, ones) {
  const box = find("#equation", HTMLElement);
  box.textContent = row ? `${row.name}: ` : "No constraint of this family holds this cell's variable. Pick another cell.";
  row?.terms.forEach((variable, at) => {
    const term = box.appendChild(document.createElement("span"));
    term.textContent = variableName(variable);
    term.className = ones.has(variable) ? "one" : "";
    box.append(at + 1 < row.terms.length ? " + " : ` ${row.sign} 1`);
  });
}

const constraint = /** @type {HTMLSelectElement} */ (document.querySelector("#constraint") ?? document.createElement("select"));
constraint.append(...data.rows.map((row) => new Option(row.name)));

/** Gives the function that draws them again. @type {() => () => void} */
function setUpMatrices() {
  if (!document.querySelector("#matrix")) return () => {};
  const matrices = ["#model-matrix", "#cover-matrix"].map((id) => find(id, HTMLCanvasElement));
  const entries = [
    data.rows.flatMap((row, at) => row.terms.map((variable) => [at, variable])),
    data.options.flatMap((items, option) => items.map((item) => [item, option])),
  ];
  const [inModel, inCover] = entries.map((list) => list.map(String).sort().join(" "));
  const count = data.answers ? `all ${entries[0].length.toLocaleString("en")} ones` : "every entry";
  find("#transposed", HTMLElement).textContent =
    inModel === inCover ? `They were built separately, and agree in ${count}.` : "Here they differ: that is a bug.";
  const draw = () => matrices.forEach((canvas, at) => drawMatrix(canvas, entries[at], at === 1, constraint.selectedIndex));
  matrices.forEach((canvas, at) =>
    canvas.addEventListener("click", (event) => {
      constraint.selectedIndex = rowUnder(canvas, at === 1, event);
      constraint.dispatchEvent(new Event("change"));
    }),
  );
  return draw;
}

/** One choice of cell, digit and constraint drives the grid, the cube and both matrices. @type {(drawMatrices: () => void) => void} */
function setUpExplorer(drawMatrices) {
  if (!document.querySelector("#cube")) {
    constraint.addEventListener("change", drawMatrices);
    for (const event of ["resize", "themechange"]) addEventListener(event, drawMatrices);
    return drawMatrices();
  }
  const digit = find("#digit", HTMLSelectElement);
  const cube = find("#cube-view", HTMLCanvasElement);
  const families = [...find("#family", HTMLElement).querySelectorAll("input")];
  const reveal = /** @type {HTMLInputElement | null} */ (document.querySelector("#reveal"));
  digit.append(...data.symbols.map((symbol, level) => new Option(symbol === String(level + data.lowest) ? symbol : `${symbol} (d${level + data.lowest})`)));

  const onBoard = data.clues.filter((variable) => variable < cubeSize);
  const start = onBoard[onBoard.length >> 1] ?? 0;
  let cell = cellOf(start);
  digit.selectedIndex = start % size;
  const ones = () => new Set(reveal?.checked ? data.answers?.solutions[0] : data.clues);
  const picked = () => /** @type {Row | undefined} */ (data.rows[constraint.selectedIndex]);

  function turnCube() {
    const [turn, tilt] = ["turn", "tilt"].map((id) => (input(id).valueAsNumber * Math.PI) / 180);
    const view = { turn, tilt, spread: input("spread").valueAsNumber / 100, alone: input("one-level").checked };
    drawCube(cube, { ...view, level: digit.selectedIndex, ones: ones(), lit: new Set(picked()?.terms) });
  }
  function redraw() {
    grid.show({ shares: whole([...ones()]), lit: [...new Set(picked()?.terms.map(cellOf))], cursor: cell });
    showEquation(picked(), ones());
    turnCube();
    drawMatrices();
  }
  function followCell() {
    const [family, variable] = [families.find((radio) => radio.checked)?.value, cell * size + digit.selectedIndex];
    constraint.selectedIndex = data.rows.findIndex((row) => row.family === family && row.terms.includes(variable));
    redraw();
  }
  function followConstraint() {
    const row = picked();
    if (!row) return;
    const known = ones();
    const variable = row.terms.find((term) => known.has(term)) ?? row.terms[0];
    [cell, digit.selectedIndex] = [cellOf(variable), variable % size];
    for (const radio of families) radio.checked = radio.value === row.family;
    redraw();
  }
  const grid = new GridView(find("#pick-grid", HTMLElement), "The puzzle. Arrow keys pick a cell.", (next) => {
    cell = next;
    followCell();
  });

  for (const control of [digit, ...families]) control.addEventListener("change", followCell);
  constraint.addEventListener("change", followConstraint);
  reveal?.addEventListener("change", redraw);
  for (const id of ["turn", "tilt", "spread", "one-level"]) input(id).addEventListener("input", turnCube);
  /** @type {PointerEvent | null} */
  let last = null;
  cube.addEventListener("pointerdown", (event) => cube.setPointerCapture((last = event).pointerId));
  cube.addEventListener("lostpointercapture", () => (last = null));
  cube.addEventListener("pointermove", (event) => {
    if (!last) return;
    input("turn").valueAsNumber = ((input("turn").valueAsNumber - (event.clientX - last.clientX) + 540) % 360) - 180;
    input("tilt").valueAsNumber += event.clientY - last.clientY;
    last = event;
    turnCube();
  });
  for (const event of ["resize", "themechange"]) addEventListener(event, redraw);
  followCell();
}

/** @type {(board: Element, shares: Share[]) => void} */
function setUpRelaxation(board, shares) {
  /** @type {(cell: number) => void} */
  function pick(cell) {
    grid.show({ shares, cursor: cell });
    const held = [...whole(data.clues), ...shares].filter(([variable]) => cellOf(variable) === cell);
    const values = held.map(([variable, value]) => `${variableName(variable)}\u00a0=\u00a0${value}`);
    find("#cell-shares", HTMLElement).textContent = `${cellName(cell)}: ${values.join(", ") || "all 0"}`;
  }
  const grid = new GridView(board, "A point of the LP relaxation. Arrow keys pick a cell.", pick);
  pick(cellOf(shares.find(([, value]) => value < 1)?.[0] ?? 0));
}

/** @type {() => void} */
function setUpAnswers() {
  if (!data.answers) return;
  const { shares, solutions, branchTree, coverTree } = data.answers;
  for (const board of document.querySelectorAll("#lp-grid")) setUpRelaxation(board, shares);
  if (document.querySelector("#branch-tree")) showTree(find("#branch-tree", HTMLElement), branchTree);
  if (document.querySelector("#cover-tree")) showTree(find("#cover-tree", HTMLElement), coverTree);
  document.querySelectorAll(".board.solution").forEach((board, at) => {
    const differing = solutions.flat().filter((variable) => !solutions.every((solution) => solution.includes(variable)));
    new GridView(board, `Solution ${at + 1}`).show({ shares: whole(solutions[at]), lit: differing.map(cellOf) });
  });
}

/** @type {() => void} */
function setUpTakeaways() {
  if (!document.querySelector("#your-turn")) return;
  if (data.lpFile) find("#save-lp", HTMLAnchorElement).href = URL.createObjectURL(new Blob([data.lpFile], { type: "text/plain" }));
  const [button, program] = [find("#copy", HTMLButtonElement), find("#program", HTMLElement)];
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(program);
    try {
      await navigator.clipboard.writeText(program.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: now copy it";
    }
  });
}

setUpExplorer(setUpMatrices());
setUpAnswers();
setUpTakeaways();
for (const board of document.querySelectorAll("#implied-grid")) {
  const letters = new Map(data.implied.flatMap((cells, at) => cells.map((cell) => [cell, String.fromCharCode(65 + at)])));
  new GridView(board, "The implied regions").show({ letters });
}
