// Asks the page and its frames about a target, and finds the element for an action.

import { call, run, say, unlessInterrupted } from './run.js';
import { GRACE, persist, settleTo, TO_ACT, TO_DOUBT } from './wait.js';

/** The reach of what a person cannot get at. */
export const COVERED = 2;

/** @type {(word: string, ...args: (Target | string | number)[]) => Query} */
export const queryOf = (word, ...args) => ({
  word,
  targets: args.filter((arg) => typeof arg === 'object'),
  values: args.filter((arg) => typeof arg === 'string'),
  number: args.find((arg) => typeof arg === 'number') ?? 0,
});

/** @type {(frame: number, query: Query, thorough: boolean) => Promise<Finding>} */
const lookIn = async (frame, query, thorough) => ({ ...(await call(frame, 'answerAll', [query], thorough))?.[0] ?? { found: false, blank: true }, frame });

/** Where a frame is in its parent. @type {(frame: number, scope?: Target) => Promise<any>} */
export const standingOf = (frame, scope) => run.host.callOnFrame(frame, 'frameStanding', [[scope ?? null]]).catch(unlessInterrupted);

/**
 * The best answer of any visible frame.
 * @param {Query} query
 * @param {boolean} thorough whether to scroll through virtual lists
 */
export async function look(query, thorough) {
  if (JSON.stringify(query).includes('"CSS"')) await run.host.mark();
  let best = await lookIn(0, query, thorough);
  const [target, ...others] = query.targets;
  const shown = new Set(target ? [0] : []);
  for (const frame of run.frames.slice(1)) {
    const place = shown.has(frame.parent) && await standingOf(frame.id, target.in);
    if (!place?.shown) continue;
    shown.add(frame.id);
    // A scope that holds the whole frame has been met.
    const found = await lookIn(frame.id, place.scopes[0] ? { ...query, targets: [{ ...target, in: undefined }, ...others] } : query, thorough);
    best = better(best, place.covered ? { ...found, reach: COVERED } : found, query.word === 'Locate');
  }
  return best;
}

/** For an action, equals tie. @type {(a: Finding, b: Finding, forAction: boolean) => Finding} */
function better(a, b, forAction) {
  const order = (a.reach ?? 0) - (b.reach ?? 0) || (a.rank ?? 0) - (b.rank ?? 0);
  if (!b.found) return { ...a, scopeMissing: a.scopeMissing && b.scopeMissing, blank: a.blank && b.blank };
  if (!a.found || order > 0) return b;
  return order === 0 && forAction ? { ...a, doubt: '2 things fit, in different frames' } : a;
}

/** @param {number} patience */
export async function rest(patience) {
  await settleTo(patience);
  const question = run.acted.dialogs.find(({ type, answered }) => type !== 'alert' && !answered);
  if (question) throw new Error(`The browser asked ${JSON.stringify(question.message)}, and no step answers it`);
}

/** Waits for the page and asks it. @type {(query: Query, patience: number) => Promise<Finding>} */
export async function survey(query, patience) {
  await rest(patience);
  return look(query, patience >= TO_DOUBT);
}

/** What a person could use on the page as it is, or null. @type {(target: Target, patience: number) => Promise<Subject | null>} */
export async function glance(target, patience) {
  const found = await survey(queryOf('Locate', target), patience);
  return found.found && found.reach !== COVERED ? { ...found, target } : null;
}

/** Scrolls long lists to their ends, where lazy ones add rows. */
export async function loadMore() {
  await call(0, 'scrollToEnds');
  await call(0, 'nextPaint');
}

/**
 * The one element that a target means. A tie is an error.
 * @param {Target} target
 * @param {string} [word] "Read" asks what it shows
 * @returns {Promise<Subject>}
 */
export async function find(target, word = 'Locate') {
  const query = queryOf(word, target);
  let found = await survey(query, TO_ACT);
  if (!found.found || found.doubt || found.reach === COVERED) {
    await persist(GRACE, async (tries) => {
      found = await survey(query, TO_DOUBT);
      if (!found.found && tries >= 1 && tries <= 3) await loadMore();
      return found.found;
    });
  }
  if (found.doubt) throw new Error(`There is no telling ${say(target)}: ${found.doubt}`);
  if (!found.found) throw new Error(`Not on the page: ${say(found.scopeMissing && target.in ? target.in : target)}`);
  return { ...found, target };
}
