// The shapes of the library's answers. web/src writes them.
// A cell is a place in the description's `cells`. A digit counts from 1 whatever its value, and 0 is an empty cell.

/** @typedef {{name: string, text: string, meaning: string, cells: number[]}} Rule */
/** @typedef {{svg: string, legend: string[]}} Drawing */
/** @typedef {{cell: number, digit: number}} Clue */

/**
 * @typedef {object} Description
 * @property {number} rows
 * @property {number} columns
 * @property {number} lowest The value of its first digit.
 * @property {Drawing} drawing
 * @property {[row: number, column: number][]} cells
 * @property {string[]} symbols
 * @property {string} variant
 * @property {Rule[]} rules
 * @property {(string | null)[]} lines Each line of the work's rules, as the library spells it.
 * @property {string | null} objective
 * @property {string | null} mistake
 */

/**
 * @typedef {object} Outcome
 * @property {string} verdict
 * @property {string} [reason]
 * @property {boolean} cross_checked
 * @property {number[][]} solutions
 * @property {[name: string, value: number][]} extra The first solution's cells off the board.
 * @property {string} [picture] The first solution as SVG, on a board of two colours.
 */
/** @typedef {{verdict: string, seconds: number, nodes: number, conflicts?: number}} EngineWork */
/** @typedef {Outcome & {engines: Record<string, EngineWork>}} Report */
/** @typedef {Outcome & {value: number | null, bound: number | null, lp_bound: number | null}} Optimum */

/** @typedef {{found: number, complete: boolean}} Count */
/** @typedef {{candidates: number[][], complete: boolean}} Candidates */
/** @typedef {{shares: [cell: number, digit: number | null, value: number][] | null, is_only_point: boolean}} Relaxation */
/** @typedef {{ruled_out: number, of: number}} Strength */
/** @typedef {{steps: string[], clue: Clue | null}} Hint */

/**
 * @typedef {object} Repair
 * @property {Clue[]} add
 * @property {Clue[]} remove
 * @property {string[]} [add_markings]
 * @property {string[]} remove_markings
 * @property {Clue[]} conflict
 * @property {string[]} conflict_markings
 * @property {boolean} conflict_irreducible
 * @property {boolean} optimal
 * @property {string} [reason] Why there is no repair.
 */

/** @typedef {{clues: Clue[], markings: string[]}} Pieces */
/**
 * @typedef {object} Redundancy
 * @property {string} verdict
 * @property {Pieces} each Each of these can go by itself.
 * @property {Pieces} together
 * @property {boolean} has_fixed_markings
 * @property {boolean} complete
 * @property {string | null} reason
 */

/**
 * On a student's model.
 * @typedef {object} Feedback
 * @property {string} result
 * @property {string} headline
 * @property {{text: string, caption: string | null, svg: string | null}[]} findings
 * @property {string | null} reason
 * @property {string | null} note
 * @property {string | null} comparison
 */

export {};
