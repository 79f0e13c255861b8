// A search tree to step through, with the grid at each node.

const GLYPHS = { branch: "●", conflict: "✕", infeasible: "■", solution: "★" };

/** @type {(panel: HTMLElement, tree: Tree) => void} */
function showTree(panel, { nodes, total }) {
  const frame = find(".tree", HTMLElement, panel);
  const slider = find("input", HTMLInputElement, panel);
  const [back, next] = [".back", ".next"].map((selector) => find(selector, HTMLButtonElement, panel));
  const story = find(".story", HTMLElement, panel);
  const grid = new GridView(find(".board", HTMLElement, panel), "The grid at this node");
  if (nodes.length === 0) {
    story.textContent = "This search has no node: the clues clash, or time ran out first.";
    back.disabled = next.disabled = slider.disabled = true;
    find("[data-save]", HTMLButtonElement, panel).disabled = true;
    grid.show({});
    return;
  }

  /** @type {number[][]} The nodes from the root to each node. */
  const paths = [];
  nodes.forEach((node, at) => paths.push([...(paths[at - 1] ?? []).slice(0, node.depth), at]));
  // Leaves stand side by side, and a parent above the middle of its children.
  let leaves = 0;
  const slots = nodes.map((node, at) => (nodes[at + 1]?.depth > node.depth ? 0 : leaves++));
  for (let at = nodes.length - 1; at >= 0; at--) {
    const children = slots.filter((_, child) => paths[child].at(-2) === at);
    if (children.length > 0) slots[at] = (children[0] + children[children.length - 1]) / 2;
  }
  const deepest = Math.max(...nodes.map((node) => node.depth));
  const dx = Math.max(22, Math.min(90, (frame.clientWidth - 70) / leaves));
  const dy = Math.max(24, Math.min(56, (frame.clientHeight - 56) / Math.max(1, deepest)));
  const points = nodes.map((node, at) => ({ x: 35 + (slots[at] + 0.5) * dx, y: 30 + node.depth * dy }));
  const svg = addSvg(frame, "svg", { width: 70 + leaves * dx, height: 46 + deepest * dy, "aria-hidden": "true" });
  const edges = points.map(({ x, y }, at) => {
    const parent = points[paths[at].at(-2) ?? at];
    return addSvg(svg, "line", { x1: parent.x, y1: parent.y, x2: x, y2: y });
  });
  const marks = points.map(({ x, y }, at) => {
    const mark = addSvg(svg, "g", { transform: `translate(${x} ${y})` });
    addSvg(mark, "circle", { r: 9 });
    addSvg(mark, "text", {}, GLYPHS[nodes[at].kind]);
    addSvg(mark, "title", {}, nodes[at].label);
    mark.addEventListener("click", () => go(at));
    return mark;
  });

  /** @type {(current: number) => void} */
  function go(current) {
    const [node, { x, y }] = [nodes[current], points[current]];
    nodes.forEach(({ kind }, at) => {
      const later = at > current ? "later" : "";
      marks[at].setAttribute("class", `${kind} ${at === current ? "current" : later}`);
      edges[at].setAttribute("class", paths[current].includes(at) ? "on-path" : later);
    });
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
    slider.value = String(current);
    // A disabled button would lose the keyboard's focus.
    back.ariaDisabled = String(current === 0);
    next.ariaDisabled = String(current === nodes.length - 1);
    const shown = nodes[nodes.length - 1].number;
    const kept = total > shown ? ` shown, of ${total.toLocaleString("en")}` : "";
    find("output", HTMLOutputElement, panel).value = `node ${node.number} of ${shown}${kept}: ${node.label}`;
    story.textContent = node.story;
    const ones = paths[current].flatMap((at) => nodes[at].ones);
    grid.show({ shares: [...whole(ones), ...node.shares], fresh: node.ones, failing: node.failing, lit: node.chosen === null ? [] : [cellOf(node.chosen)] });
  }
  slider.max = String(nodes.length - 1);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  back.addEventListener("click", () => go(Math.max(0, slider.valueAsNumber - 1)));
  next.addEventListener("click", () => go(Math.min(nodes.length - 1, slider.valueAsNumber + 1)));
  go(0);
}
