// Calls the library in workers, so that the page never waits for it.

import { Cancelled, byId, write } from "./dom.js";

/** @typedef {{job: string} & Record<string, unknown>} Request */
/** @typedef {{resolve: (answer: any) => void, reject: (error: Error) => void, doing: string, start: number, done: number}} Call */

const SHOWN_AFTER_MS = 300;

/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** @type {(base64: string) => Promise<WebAssembly.Module>} */
function compile(base64) {
  const bytes = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

const [library, highs] = await Promise.all((byId("library-data").textContent ?? "").split(" ").map(compile));
const workerUrl = URL.createObjectURL(new Blob([byId("worker-source").textContent ?? ""], { type: "text/javascript" }));

/** @type {() => Worker} */
function startWorker() {
  const worker = new Worker(workerUrl);
  worker.postMessage({ modules: { library, highs } });
  return worker;
}

/** One is kept ready, so that the run after a cancelled one starts at once. */
let spare = startWorker();

/** A queue of calls with a worker of its own. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Call[]} */
  calls = [];

  /**
   * @param {Request} request
   * @param {string} [doing] What the progress bar says.
   * @param {Uint8Array} [bytes]
   * @returns {Promise<any>}
   */
  ask(request, doing = "Working", bytes = new Uint8Array()) {
    if (!this.#worker) {
      [this.#worker, spare] = [spare, startWorker()];
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = () => this.#hear({ error: "the browser could not start the library", isBroken: true });
    }
    this.#worker.postMessage({ request, bytes });
    return new Promise((resolve, reject) => this.calls.push({ resolve, reject, doing, start: performance.now(), done: 0 }));
  }

  /** @param {{answer?: unknown, error?: string, isBroken?: boolean, done?: number}} message */
  #hear({ answer, error, isBroken, done }) {
    if (done !== undefined) this.calls[0].done = done;
    else if (error === undefined) this.calls.shift()?.resolve(answer);
    else this.calls.shift()?.reject(new Error(error));
    if (isBroken) this.#end();
  }

  /** A worker that is deep in a search hears no message, so it is ended. */
  cancel() {
    if (this.calls.length) this.#end();
  }

  #end() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.calls.splice(0)) call.reject(new Cancelled());
  }
}

/** For reading and drawing, which are quick. */
export const clerk = new Lane();
/** For what follows each edit. */
export const analyst = new Lane();
/** For what a button asks for. */
export const helper = new Lane();

setInterval(() => {
  const call = [helper, analyst, clerk].flatMap((lane) => lane.calls).find(({ start }) => performance.now() - start > SHOWN_AFTER_MS);
  byId("busy").hidden = !call;
  if (!call) return;
  const found = call.done ? `, ${call.done.toLocaleString("en")} so far` : "";
  write("doing", `${call.doing}: ${((performance.now() - call.start) / 1000).toFixed(1)} s${found}`);
}, 100);
