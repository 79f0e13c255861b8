// Numbers and lists in English.

/** @type {(number: number) => string} */
export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text}”`;

/** @type {(count: {found: number, complete: boolean}) => string} */
export const countInWords = ({ found, complete }) => (complete ? "" : "at least ") + counted(found, "solution");

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
