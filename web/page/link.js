// A work as the end of the page's address.

import { clerk, fromBase64 } from "./library.js";
import { attempt } from "./store.js";

/** @typedef {import("./work.js").Work} Work */

/** The number is the format's version. */
const START = "#v1=";

/** @type {(work: Work) => string} */
export function toFragment(work) {
  const bytes = new TextEncoder().encode(JSON.stringify(work));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(fragment: string) => Promise<Work>} */
export async function fromFragment(fragment) {
  if (!fragment.startsWith(START)) throw new Error("it is not from this version of the workbench");
  const base64 = fragment.slice(START.length).replaceAll("-", "+").replaceAll("_", "/");
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return checked(attempt(() => JSON.parse(decoder.decode(fromBase64(base64)))));
}

/**
 * For a work that comes from outside. The library checks everything but the title.
 * @type {(value: any) => Promise<Work>}
 */
export async function checked(value) {
  if (typeof value?.title !== "string") throw new Error("it is cut short or mistyped");
  const { base, clues, rules, title, dropped, formulation, sums } = value;
  const work = { base, clues, rules, title, dropped, formulation, sums };
  await clerk.ask({ job: "describe", work }, "Reading");
  return work;
}
