// Small helpers for the page's elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!element || (kind && !(element instanceof kind))) throw new Error(`the page has no such #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(id: string, text: string) => void} */
export function write(id, text) {
  // A screen reader would read out even the same text again.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Gives an element a child for each item. The same items keep their children, and so the keyboard keeps its place.
 * @type {<T>(id: string, items: T[], build: (item: T, at: number) => Node) => void}
 */
export function fill(id, items, build) {
  const element = byId(id);
  const contents = JSON.stringify(items);
  if (filled.get(element) === contents) return;
  filled.set(element, contents);
  element.replaceChildren(...items.map(build));
}

/** @type {WeakMap<Element, string>} */
const filled = new WeakMap();

/** @type {(id: string) => string} */
export const chosenIn = (id) => byId(id, HTMLSelectElement).value;

/**
 * Scrolls as little as will bring it on screen.
 * @type {(id: string) => void}
 */
export const reveal = (id) => byId(id).scrollIntoView({ block: "nearest" });

/**
 * Whether an event goes to a field that takes text.
 * @type {(event: Event) => boolean}
 */
export const isForField = ({ target }) => target instanceof Element && target.matches("textarea, input:not([type])");

/** A run that was ended on purpose. Nobody needs to be told. */
export class Cancelled extends Error {}
