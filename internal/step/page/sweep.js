// Scrolls through a virtual list, which renders only the rows in view.

import { nextPaint } from './activity.js';
import { boxOf } from './reach.js';
import { itemsIn, memo, page, scan } from './scan.js';

const LONGEST_SWEEP = 20000;

/** Elements that scroll up and down, the page itself last. */
export const scrollers = () => memo('scrollers', () => [
  ...page.items.filter((item) => item.shown && item.last > item.first && /auto|scroll/.test(item.style.overflowY) && item.parent
    && (item.el !== document.body || item.parent.style.overflowY !== 'visible')),
  ...page.items.slice(0, 1),
].filter(({ el }) => el.scrollHeight > el.clientHeight + 4));

/**
 * The top and bottom of a scroller's rendered text, in its own scrolled coordinates.
 * @param {Item} scroller
 */
function rendered(scroller) {
  const runs = page.runs.filter(({ item }) => item.first > scroller.first && item.first <= scroller.last);
  const step = Math.ceil(runs.length / 300);
  const origin = originOf(scroller.el);
  return runs.filter((_, index) => index % step === 0 || index === runs.length - 1).map(({ item }) => boxOf(item).top - origin).sort((a, b) => a - b);
}

/** @param {Element} el */
const originOf = (el) => (el === document.documentElement ? 0 : el.getBoundingClientRect().top) - el.scrollTop;

/** The scroller that leaves most of its length empty until it is scrolled to, if there is one. */
export const virtualScroller = () => memo('virtual', () => scrollers().find((scroller) => {
  const { scrollHeight, clientHeight } = scroller.el;
  if (scrollHeight < 1.5 * clientHeight) return false;
  const tops = [0, ...rendered(scroller), scrollHeight];
  const gap = Math.max(...tops.slice(1).map((top, index) => top - tops[index]));
  return tops.length > 5 && gap > Math.max(clientHeight, scrollHeight / 4) && !itemsIn(scroller).some((item) => item.el.matches('img, svg, canvas, video, iframe, object, embed, textarea') && boxOf(item).height > clientHeight / 2);
}));

/**
 * Shows each stretch of a scroller to a visitor, until that says it has seen
 * enough. A sweep that runs to the end scrolls back to where it began.
 * @param {Element} el
 * @param {(origin: number) => boolean} enough is given the window's y of the scroller's very top
 * @returns {Promise<'stopped' | 'ended' | 'too long'>}
 */
export async function sweep(el, enough) {
  const [began, deadline] = [el.scrollTop, performance.now() + LONGEST_SWEEP];
  for (let top = 0; performance.now() < deadline;) {
    await scrollAndScan(el, top);
    if (enough(originOf(el))) return 'stopped';
    const scroller = page.of.get(el);
    if (!scroller || el.scrollTop + el.clientHeight >= el.scrollHeight - 1) {
      await scrollAndScan(el, began);
      return 'ended';
    }
    const drawnTo = rendered(scroller).findLast((y) => y < top + 3 * el.clientHeight) ?? 0;
    top = Math.max(top + el.clientHeight * 0.8, drawnTo - 40);
  }
  return 'too long';
}

/**
 * @param {Element} el
 * @param {number} top
 */
async function scrollAndScan(el, top) {
  el.scrollTo({ top, behavior: 'instant' });
  // Rows that are fetched or drawn late leave the view empty for a while.
  for (let tries = 0; tries < 40; tries++) {
    await nextPaint();
    scan();
    const scroller = page.of.get(el);
    const middle = el.scrollTop + el.clientHeight / 2;
    if (!scroller || rendered(scroller).some((y) => y > middle && y < middle + el.clientHeight)) return;
    if (tries > 3 && el.scrollTop + el.clientHeight >= el.scrollHeight - 1) return;
  }
}

/** Scrolls each long list to its end, where a lazy one loads more. It reports whether any moved. */
export function scrollToEnds() {
  return scrollers().map(({ el }) => {
    const was = el.scrollTop;
    el.scrollTo({ top: el.scrollHeight, behavior: 'instant' });
    return el.scrollTop !== was;
  }).includes(true);
}
