// What the browser keeps from one visit to the next. Each work has its own key, so no tab writes over another's.

/** @typedef {import("./work.js").Work} Work */
/** @typedef {{key: string, edited: number, work: Work}} Kept */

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

/**
 * Puts a work in the place of what it was `before`, and returns whether the browser took it.
 * If another tab has edited that meanwhile, there is no such place, and both works stay.
 * @type {(work: Work, before?: Work) => boolean}
 */
export function keep(work, before) {
  const recent = recentWorks();
  const outdated = [JSON.stringify(before), JSON.stringify(work)];
  const replaced = recent.filter((kept) => outdated.includes(JSON.stringify(kept.work)));
  const key = replaced[0]?.key ?? WORK_KEY + Math.random().toString(36).slice(2);
  try {
    localStorage.setItem(key, JSON.stringify({ edited: Date.now(), work }));
  } catch {
    return false;
  }
  const oldest = recent.filter((kept) => !replaced.includes(kept)).slice(MOST_KEPT - 1);
  for (const kept of [...replaced.slice(1), ...oldest]) forget(kept.key);
  return true;
}

/** @type {(key: string) => void} */
export const forget = (key) => localStorage.removeItem(key);

export function migrate() {
  const work = stored(OLD_KEY);
  if (looksLikeWork(work) && keep(work)) forget(OLD_KEY);
}

/** @type {() => string | undefined} */
export const keptTheme = () => stored(THEME_KEY);

/** @type {(theme: string) => void} */
export const keepTheme = (theme) => attempt(() => localStorage.setItem(THEME_KEY, JSON.stringify(theme)));
