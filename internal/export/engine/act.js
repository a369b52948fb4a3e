// What every action does before and after it touches the page.

import { glance, look, queryOf, rest, standingOf, survey } from './look.js';
import { call, newAction, publicURL, Refusal, refresh, run, say } from './run.js';
import { GRACE, persist, settleTo, TO_ACT, TO_CHECK, TO_DOUBT, TO_HYDRATE } from './wait.js';

/** How much longer a message may lie over a control. */
const LONGEST_TOAST = 6000;

/**
 * Makes an action that waits for what it starts, and fails on a page that answers with an error.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} perform
 */
export const action = (perform) => async (/** @type {Args} */ ...args) => {
  const last = run.acted;
  try {
    await perform(...args);
    await settleTo(TO_ACT);
    if (run.acted !== last && hasMoved()) judgePage();
  } catch (error) {
    if (!(error instanceof Refusal && run.lenient)) throw error;
  } finally {
    run.errorPageAllowed = false;
  }
};

export const hasMoved = () => run.page.id !== run.acted.page;

export const isUnreachable = () => run.page.url.startsWith('chrome-error:');

/** What a form's post answers is for the checks. */
function judgePage() {
  if (isUnreachable()) throw new Refusal(`The page could not be reached: ${run.failures.at(-1)}`);
  if (run.page.status >= 400 && !run.acted.posted && !run.errorPageAllowed) throw new Refusal(`${publicURL(run.page.url)} answered ${run.page.status}`);
}

/** Forgets the checks that were announced for earlier actions. */
export function leaveChecks() {
  if (run.checked) run.watched.clear();
  run.checked = false;
}

/** The last thing before an action touches the page. @param {number} [frame] */
export async function begin(frame = 0) {
  await rest(run.settled);
  leaveChecks();
  const acted = newAction(run.page, frame);
  for (const [key, query] of run.watched) {
    const { found, holds } = await look(query, false);
    if (found) run.seen.add(key);
    if (query.word === 'Appears' || (!holds && ['Visible', 'Says'].includes(query.word))) acted.awaited[key] = query;
  }
  for (const id of new Set([0, frame])) acted.textBefore += `${await call(id, 'beginTelling', acted.awaited) ?? ''}\n`;
  await refresh();
  Object.assign(run, { acted, settled: 0 });
}

/** Where the pointer reaches an element, in the main frame's terms. @type {(subject: Finding, part?: string) => Promise<any>} */
export async function sightOf({ frame, handle }, part = '') {
  const sight = await call(frame, 'aim', handle, part) ?? { refusal: 'gone' };
  for (let id = frame; id && sight.box; id = run.frames.find((one) => one.id === id)?.parent ?? 0) {
    const { x, y } = await standingOf(id) ?? {};
    Object.assign(sight, { x: sight.x + x, y: sight.y + y, aside: sight.aside && { x: sight.aside.x + x, y: sight.aside.y + y }, box: { ...sight.box, x: sight.box.x + x, y: sight.box.y + y } });
  }
  return sight;
}

/**
 * Scrolls to an element and waits until a person could use it. One that the page replaces is found again,
 * and a menu that an earlier action left open over it is closed.
 * @param {Subject} subject
 * @param {boolean} [evenDisabled]
 */
export async function aim(subject, evenDisabled) {
  /** @type {any} */
  let sight = {};
  const isUsable = () => sight.refusal === '' && (!sight.disabled || evenDisabled);
  let [looked, closings] = [false, 0];
  const isReady = async () => {
    const again = looked ? await survey(queryOf('Locate', subject.target), TO_DOUBT) : subject;
    const isFirst = !looked;
    looked = true;
    if (!again.handle) return false;
    sight = await sightOf(Object.assign(subject, again), subject.part !== 'grip' && ['Row', 'Items', 'Column', 'ValueOf'].includes(subject.target.kind) ? 'link' : subject.part);
    if (sight.deaf && isFirst && run.settled < TO_HYDRATE) return settleTo(TO_HYDRATE);
    if (!sight.underMenu || closings === 2) return isUsable() || (run.lenient && sight.disabled);
    return closings++ ? sight.aside && run.host.click(sight.aside.x, sight.aside.y, 'left', 1) : run.host.press('Escape');
  };
  if (!await persist(GRACE, isReady) && sight.underToast) await persist(LONGEST_TOAST, isReady);
  if (isUsable()) return sight;
  throw new Refusal(`Out of reach: ${say(subject.target)} is ${sight.disabled ? 'disabled' : sight.cover ? `covered by "${sight.cover.slice(0, 200)}"` : sight.refusal}`);
}

/** What an element holds and what state it is in. @type {(subject: Finding) => Promise<any>} */
export const inspect = async ({ frame, handle }) => await call(frame, 'inspect', handle) ?? { gone: true };

/** The same, of the element that has taken its place if it has gone. @param {Subject} subject */
export async function inspectAnew(subject) {
  const state = await inspect(subject);
  const again = state.gone && !subject.target.nth && await glance(subject.target, TO_ACT);
  return again && again.handle ? inspect(Object.assign(subject, again)) : state;
}

/**
 * Waits until an element is as an action meant it to be. One that the page has taken away was acted on.
 * @param {Subject} subject
 * @param {(state: any) => boolean} took
 */
export const confirmed = (subject, took) => persist(1000, async () => {
  await settleTo(TO_ACT);
  if (hasMoved() || run.acted.dialogs.length) return true;
  const state = await inspectAnew(subject);
  return state.gone || took(state);
});

/** Whether the last action changed the page or sent anything. @param {Finding} subject */
export async function hadEffect({ frame }) {
  await settleTo(TO_CHECK);
  return run.acted.dialogs.length > 0 || run.acted.chooser || hasMoved() || run.page.url !== run.acted.url || call(frame, 'hadEffect');
}
