// Runs in a worker, after the glue that wasm-bindgen writes. The first message brings the compiled library.

/** @typedef {{initSync: (options: {module: WebAssembly.Module}) => void, answer: (request: string, bytes: Uint8Array) => string}} Glue */
/* global wasm_bindgen */
// @ts-expect-error: the glue declares it.
const glue = /** @type {Glue} */ (wasm_bindgen);

Object.assign(self, { reportProgress: (/** @type {number} */ done) => postMessage({ done }) });

addEventListener("message", ({ data: { module, request, bytes } }) => {
  if (module) return glue.initSync({ module });
  try {
    postMessage({ answer: JSON.parse(glue.answer(JSON.stringify(request), bytes)) });
  } catch (error) {
    const isBroken = typeof error !== "string";
    postMessage({ error: isBroken ? `the library ran out of memory or met a bug (${error})` : error, isBroken });
  }
});
