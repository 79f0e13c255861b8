// What every page does: save its pictures as SVG, print in light colours, and show where a table is cut.

const SVG = "http://www.w3.org/2000/svg";
const PADDING = 12;
/** A saved picture has no style sheet, so each of its elements gets these as attributes. */
const STYLES = [
  "fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "opacity", "display",
  "font-family", "font-size", "font-style", "font-weight", "text-anchor", "dominant-baseline", "paint-order",
];

/**
 * Paper and slides are white, whatever the screen is. Returns the function that changes back.
 * @returns {() => void}
 */
function useLightColours() {
  const wasDark = document.documentElement.classList.contains("dark");
  /** @type {(isDark: boolean) => void} */
  const set = (isDark) => {
    document.documentElement.classList.toggle("dark", isDark);
    dispatchEvent(new Event("themechange"));
  };
  set(false);
  return () => set(wasDark);
}

/** @type {(picture: SVGSVGElement) => string} */
function standaloneSvg(picture) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  [picture, ...picture.querySelectorAll("*")].forEach((element, at) => {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[at].setAttribute(name, style.getPropertyValue(name));
  });
  const [frame, content] = [picture.getBoundingClientRect(), picture.getBBox()];
  copy.setAttribute("width", String(frame.width));
  copy.setAttribute("height", String(frame.height));
  copy.setAttribute("overflow", "visible");
  const [x, y, width, height] = [content.x - PADDING, content.y - PADDING, content.width + 2 * PADDING, content.height + 2 * PADDING];
  const size = `width="${width}" height="${height}"`;
  const paper = `<rect x="${x}" y="${y}" ${size} fill="#fff"/>`;
  return `<svg xmlns="${SVG}" ${size} viewBox="${x} ${y} ${width} ${height}">${paper}${new XMLSerializer().serializeToString(copy)}</svg>\n`;
}

/**
 * A canvas has no elements to copy. Its own script answers the event `tracerequest` with SVG.
 * @type {(picture: Element) => string}
 */
function svgOf(picture) {
  if (picture instanceof SVGSVGElement) return standaloneSvg(picture);
  const detail = { svg: "" };
  picture.dispatchEvent(new CustomEvent("tracerequest", { detail }));
  return detail.svg;
}

/** @type {(button: HTMLElement) => void} */
function save(button) {
  const source = document.querySelector(button.dataset.save ?? "");
  if (!source) return;
  const link = document.createElement("a");
  if (source instanceof HTMLElement && source.dataset.file) {
    [link.download, link.href] = [source.dataset.file, URL.createObjectURL(new Blob([source.textContent ?? ""]))];
  } else {
    const changeBack = useLightColours();
    link.href = URL.createObjectURL(new Blob([svgOf(source)], { type: "image/svg+xml" }));
    link.download = `${(button.dataset.name ?? "picture").toLowerCase().replaceAll(" ", "-")}.svg`;
    changeBack();
  }
  link.click();
}

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.save) button.addEventListener("click", () => save(button));
}

addEventListener("beforeprint", () => addEventListener("afterprint", useLightColours(), { once: true }));

/** @type {() => void} */
function markCutTables() {
  for (const frame of document.querySelectorAll(".scroll")) frame.classList.toggle("is-cut", frame.scrollWidth > frame.clientWidth);
}

addEventListener("resize", markCutTables);
markCutTables();
