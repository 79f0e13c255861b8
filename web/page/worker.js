// Runs in a worker, after the glue that wasm-bindgen writes. The first message brings the compiled library and HiGHS.

import { HighsModel, startHighs } from "./highs.js";

/** @typedef {{initSync: (options: {module: WebAssembly.Module}) => void, answer: (request: string, bytes: Uint8Array) => string}} Glue */
/* global wasm_bindgen */
// @ts-expect-error: the glue declares it.
const glue = /** @type {Glue} */ (wasm_bindgen);

Object.assign(self, { HighsModel, reportProgress: (/** @type {number} */ done) => postMessage({ done }) });

/** @type {Promise<void>} */
let started;

/** @type {(modules: {library: WebAssembly.Module, highs: WebAssembly.Module}) => Promise<void>} */
async function start({ library, highs }) {
  glue.initSync({ module: library });
  await startHighs(highs);
}

addEventListener("message", async ({ data: { modules, request, bytes } }) => {
  if (modules) return void (started = start(modules));
  try {
    await started;
    postMessage({ answer: JSON.parse(glue.answer(JSON.stringify(request), bytes)) });
  } catch (error) {
    const isBroken = typeof error !== "string";
    postMessage({ error: isBroken ? `the library ran out of memory or met a bug (${error})` : error, isBroken });
  }
});
