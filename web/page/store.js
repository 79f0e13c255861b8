// What the browser keeps from one visit to the next. Each work has its own key, so no tab writes over another's.

/** @typedef {import("./work.js").Work} Work */
/** @typedef {{key: string, work: Work}} Place A key, with what was last seen under it. */
/** @typedef {Place & {edited: number}} Kept */

/** The number is the format's version. A random name follows, and the value is `{edited, work}` as JSON. */
const WORK_KEY = "bincube workbench 2 ";
/** Version 1 kept a single work. */
const OLD_KEY = "bincube workbench 1";
const THEME_KEY = "bincube workbench theme";
const MOST_KEPT = 50;

/**
 * A browser may refuse storage, or ration it.
 * @type {<T>(action: () => T) => T | undefined}
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => any} */
const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @type {(work: any) => boolean} */
const looksLikeWork = (work) => typeof work?.title === "string" && typeof work.rules === "string" && Array.isArray(work.clues);

/**
 * The last edited comes first.
 * @type {() => Kept[]}
 */
export function recentWorks() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(WORK_KEY))
    .map((key) => ({ ...stored(key), key }))
    .filter(({ work }) => looksLikeWork(work))
    .sort((one, other) => other.edited - one.edited);
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(work: Work) => Place | undefined} */
export const placeOf = (work) => recentWorks().find((kept) => isSame(kept.work, work));

/**
 * Puts a work in the place that this tab knows it by, and returns its place. `undefined` if the browser refuses it.
 * If another tab has written there meanwhile, it gets a new place, and both works stay.
 * @type {(work: Work, place?: Place) => Place | undefined}
 */
export function keep(work, place) {
  const isStillOurs = place && isSame(stored(place.key)?.work, place.work);
  const key = isStillOurs ? place.key : WORK_KEY + Math.random().toString(36).slice(2);
  return attempt(() => {
    localStorage.setItem(key, JSON.stringify({ edited: Date.now(), work }));
    const others = recentWorks().filter((kept) => kept.key !== key);
    for (const oldest of others.slice(MOST_KEPT - 1)) forget(oldest.key);
    return { key, work };
  });
}

/** @type {(key: string) => void} */
export const forget = (key) => localStorage.removeItem(key);

export function migrate() {
  const work = stored(OLD_KEY);
  if (looksLikeWork(work) && keep(work, placeOf(work))) forget(OLD_KEY);
}

/** @type {() => string | undefined} */
export const keptTheme = () => stored(THEME_KEY);

/** @type {(theme: string) => void} */
export const keepTheme = (theme) => attempt(() => localStorage.setItem(THEME_KEY, JSON.stringify(theme)));
