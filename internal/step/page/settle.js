// Waits until what the load or the last action started has finished.

import { latest, native, nextIdle, pause, scriptless, unfinished } from './activity.js';
import { findRegions } from './regions.js';
import { page, scan } from './scan.js';

/** However timers chain, they hold a step up for this long after their cause. */
const LONGEST_CHAIN = 3200;
const DECORATION = /color|shadow|border|outline|fill|stroke|filter|background|decoration/;

/** Spinners that were waited out in vain, and so are part of the page. @type {WeakSet<Element>} */
const everTurning = new WeakSet();
let saysLoading = false;

/**
 * @param {Patience} patience
 * @returns {Promise<string[]>} the requests that were given up on
 */
export async function settle(patience) {
  if (scriptless) return [];
  const began = native.now();
  await nextIdle();
  while (isBusy(patience) && native.now() - began < patience.requests) {
    await pause(4);
    await nextIdle();
  }
  if (patience.spinners) await outlastSpinners(patience);
  return [...unfinished].filter((work) => work.kind === 'request' && work.atLoad && !work.background).map((work) => work.key);
}

/** @param {Patience} patience */
function isBusy(patience) {
  const now = native.now();
  for (const work of unfinished) if (holdsUp(work, patience, now)) return true;
  if (now - latest.cause > LONGEST_CHAIN) return false;
  const restless = now - latest.change < patience.quiet || now - latest.scroll < 20;
  return (restless && now - latest.cause < 1000) || document.getAnimations().some(movesContent);
}

/**
 * @param {import('./activity.js').Work} work
 * @param {Patience} patience
 * @param {number} now
 */
function holdsUp(work, patience, now) {
  if (work.background) return false;
  if (work.kind === 'timer') {
    const longest = work.atLoad && (!latest.acted || patience.loadTimers > LONGEST_CHAIN) ? patience.loadTimers : patience.timers;
    return work.delay <= longest && now - latest.cause < Math.max(LONGEST_CHAIN, longest);
  }
  if (!work.atLoad) return now - work.began < patience.requests;
  return now - work.began < patience.loadRequests && !patience.lingering?.includes(work.key);
}

/** @param {Animation} animation */
function movesContent(animation) {
  const { effect } = animation;
  if (animation.playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  if (animation instanceof CSSTransition && DECORATION.test(animation.transitionProperty)) return false;
  return Number(effect.getComputedTiming().endTime) <= 1200 && !!effect.target?.textContent?.trim();
}

/** @param {Patience} patience */
async function outlastSpinners(patience) {
  const deadline = native.now() + patience.spinners;
  for (;;) {
    scan();
    const spinners = findRegions('spinner').map(({ item }) => item.el).filter((el) => !everTurning.has(el) && !el.ariaValueNow);
    const worded = !saysLoading && /^((loading|please wait|searching|saving)\b.{0,24}\.\.\.|loading)$/im.test(page.text);
    if (!spinners.length && !worded) return;
    if (native.now() > deadline) {
      spinners.forEach((el) => everTurning.add(el));
      saysLoading ||= worded;
      return;
    }
    await pause(60);
  }
}

/** Whether the page may yet change by itself: a request or a timer of the last action is still open. */
export function stillWorking() {
  const open = [...unfinished].some((work) => work.kind === 'request' && !work.background && !work.atLoad);
  const due = [...unfinished].some((work) => work.kind === 'timer' && !work.background && !work.atLoad && work.delay <= 4000);
  return open || due;
}

/** Whether work that the load started, such as fetching the page's script, is still to finish. */
export const stillLoading = () => [...unfinished].some((work) => work.atLoad && !work.background && work.delay <= 5000);
