// npm's HiGHS, as `src/milp/backend/highs_js.rs` calls it. Runs in a worker, after npm's own script.

/** @typedef {import("highs").Highs} Highs */

/** @type {Highs} */
let highs;

/** @type {(wasmModule: WebAssembly.Module) => Promise<void>} */
export async function startHighs(wasmModule) {
  /** @type {import("highs").InitOptions & {instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void}} */
  const options = {
    // Its types offer `wasmModule`, but its script looks only at this hook of Emscripten's.
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(wasmModule, imports).then(done),
    print() {},
    printErr() {},
  };
  /* global Module */
  // @ts-expect-error: npm's script declares it.
  highs = await /** @type {typeof import("highs").default} */ (Module)(options);
}

const DUAL_SIMPLEX = 1;
const PRIMAL_SIMPLEX = 4;

export class HighsModel {
  #model = highs.createModel();
  #columns;
  #isAtVertex = false;
  /** HiGHS has no figure for this, but it first asks about the time when presolve is over. */
  wentPastPresolve = false;

  /**
   * @param {string} options JSON: a list of names with their values.
   * @param {Float64Array} lower
   * @param {Float64Array} upper
   * @param {Int32Array} types For each column, 1 if it is an integer.
   */
  constructor(options, lower, upper, types) {
    this.#columns = lower.length;
    this.#model.options.set("output_flag", false);
    for (const [name, value] of JSON.parse(options)) {
      // This HiGHS has no threads.
      if (name !== "threads") this.#model.options.set(name, value);
    }
    this.#model.addVars(lower, upper);
    if (types.includes(1)) this.#model.changeColsIntegrality(this.#allColumns(), types);
  }

  #leaveVertex() {
    this.#isAtVertex = false;
    this.#model.options.set("simplex_strategy", DUAL_SIMPLEX);
  }

  /** @returns {import("highs").IndexSelection} */
  #allColumns() {
    return { kind: "range", from: 0, to: this.#columns - 1 };
  }

  /** @type {(lower: Float64Array, upper: Float64Array, starts: Int32Array, indices: Int32Array, values: Float64Array) => void} */
  addRows(lower, upper, starts, indices, values) {
    if (!lower.length) return;
    this.#leaveVertex();
    this.#model.addRows({ lower, upper, matrix: { format: "csr", numRows: lower.length, numCols: this.#columns, starts, indices, values } });
  }

  /** @param {Float64Array} costs */
  setCosts(costs) {
    this.#model.changeColsCost(this.#allColumns(), costs);
    // The last vertex is still feasible, and going on from there takes a third of the steps.
    if (this.#isAtVertex) this.#model.options.set("simplex_strategy", PRIMAL_SIMPLEX);
  }

  /** @type {(indices: Int32Array, lower: Float64Array, upper: Float64Array) => void} */
  setBounds(indices, lower, upper) {
    this.#leaveVertex();
    this.#model.changeColsBounds({ kind: "set", indices }, lower, upper);
  }

  /**
   * Returns the model's status. Presolve may take the longer of the two times.
   * @type {(seconds: number, secondsForSearch: number) => number}
   */
  run(seconds, secondsForSearch) {
    const endOfSearch = performance.now() + 1000 * secondsForSearch;
    // The time limit counts all runs of a model together.
    this.#model.zeroAllClocks();
    this.#model.options.set("time_limit", Math.min(seconds, Number.MAX_VALUE));
    /** @type {(event: import("highs").InterruptCallbackEvent) => undefined} */
    const interruptIfLate = (event) => {
      this.wentPastPresolve = true;
      if (performance.now() > endOfSearch) event.interrupt();
    };
    const { modelStatus } = this.#model.run({ [highs.constants.callbackType.mipInterrupt]: interruptIfLate });
    this.#isAtVertex = modelStatus === highs.constants.modelStatus.optimal;
    return modelStatus;
  }

  /**
   * NaN where HiGHS has no such figure.
   * @type {(name: string) => number}
   */
  info(name) {
    return Number(this.#model.raw.getInfoValue(name).value);
  }

  values() {
    return this.#model.getSolution().colValue;
  }

  prices() {
    return this.#model.getSolution().rowDual;
  }

  dualRay() {
    return this.#model.raw.getDualRay().value?.values;
  }

  dispose() {
    this.#model.dispose();
  }
}
