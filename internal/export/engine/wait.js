// Waits by watching what the load or the last action started.

import { call, isOwn, refresh, run, SLOWEST_EXTRA } from './run.js';

/** How much of a page's pending work is waited for: enough to act, to believe a change, to believe an absence, or all. */
export const [TO_ACT, TO_CHECK, TO_DOUBT, TO_HYDRATE] = [1, 2, 3, 4];

const PATIENCES = [
  { timers: 400, loadTimers: 800, loadRequests: 4000 },
  { timers: 1000, loadTimers: 1000, loadRequests: 4000 },
  { timers: 2000, loadTimers: 2000, loadRequests: 12000, quiet: 25, spinners: 5000 },
  { timers: 2000, loadTimers: 5000, loadRequests: 12000 },
];

/** How long a quiet page gets to show what a step is waiting for. */
export const GRACE = 2500;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

/** @param {number} patience */
export async function settleTo(patience) {
  for (const began = Date.now(); run.settled < patience; await sleep(run.settled < patience ? 20 : 0)) {
    const rested = await settleFrames({ quiet: 0, spinners: 0, ...PATIENCES[patience - 1], requests: SETTINGS.timeout, lingering: null });
    if (rested && !isFetching()) run.settled = patience;
    else if (Date.now() - began > SETTINGS.timeout) return;
  }
}

/**
 * Reports whether one document lasted through the wait.
 * @param {Patience} patience
 */
async function settleFrames(patience) {
  const { arrivals, acted } = run;
  const restIn = (/** @type {number} */ frame) => call(frame, 'rest', patience, acted.awaited, !!acted.url);
  const page = await restIn(0);
  await refresh();
  for (const frame of run.frames.filter((one) => one.id && (one.id === acted.frame || isOwn(one)))) await restIn(frame.id).then(refresh);
  run.page = page ?? run.page;
  return page !== undefined && arrivals === run.arrivals;
}

function isFetching() {
  const now = Date.now();
  const loads = run.page.state === 'loading' || (run.page.state !== 'complete' && now - run.acted.at < SLOWEST_EXTRA);
  return loads || now < run.coming.until || [...run.loading.values()].some(({ until }) => now < until);
}

/**
 * Tries until it is done, or until the page has been quiet for a while.
 * @param {number} quietFor
 * @param {(tries: number) => Promise<unknown>} isDone
 */
export async function persist(quietFor, isDone) {
  for (let tries = 0, began = Date.now(); !await isDone(tries); tries++) {
    const waited = Date.now() - began;
    if (waited > SETTINGS.timeout || (waited >= quietFor && !await call(0, 'stillWorking'))) return false;
    await sleep(80);
    run.settled = 0;
  }
  return true;
}
