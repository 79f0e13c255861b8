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

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/** @type {(message: string) => void} */
export function tell(message) {
  byId("notice").hidden = !message;
  write("message", message);
}

/** A run that was ended on purpose. Nobody needs to be told. */
export class Cancelled extends Error {}

/**
 * Makes a handler that shows its failure as a message.
 * @type {(action: () => unknown, start?: string) => () => Promise<void>}
 */
export const guarded = (action, start = "") => async () => {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Cancelled)) tell(sentence(start + (error instanceof Error ? error.message : error)));
  }
};

/** @type {(id: string, action: () => unknown, start?: string) => void} */
export function onClick(id, action, start) {
  byId(id).addEventListener("click", guarded(action, start));
}
