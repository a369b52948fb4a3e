// Holds the page still for a picture that is to be compared with another.

import { itemOf } from './purposes.js';
import { boxOf } from './reach.js';
import { page, scan } from './scan.js';
import { subjectOf } from './subjects.js';
import { tidied } from './words.js';

/** What unpose has to do. @type {(() => void)[]} */
let undoing = [];

/** The longest that fonts and images are waited for, in milliseconds. */
const SLOWEST_ASSET = 5000;

/** Stops what moves by itself: animations, the caret, and transitions such as those that a resting pointer starts. Waits for fonts and images, lazy ones too. */
export async function freeze() {
  const still = new CSSStyleSheet();
  still.replaceSync('*, ::before, ::after { caret-color: transparent !important; scroll-behavior: auto !important; transition-duration: 0s !important; transition-delay: 0s !important }');
  document.adoptedStyleSheets.push(still);
  undoing.push(() => { document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== still); });
  scan();
  const roots = new Set(page.items.map(({ el }) => /** @type {Document | ShadowRoot} */ (el.getRootNode())));
  for (const animation of [...roots].flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === 'running')) {
    animation.pause();
    const end = Number(animation.effect?.getComputedTiming().endTime);
    if (animation.timeline instanceof DocumentTimeline) animation.currentTime = Number.isFinite(end) ? end : 0;
    undoing.push(() => (Number.isFinite(end) && animation.playbackRate ? animation.finish() : animation.play()));
  }
  const images = page.items.flatMap(({ el, shown }) => (shown && el instanceof HTMLImageElement && !el.complete ? [el] : []));
  for (const image of images) image.loading = 'eager';
  const patience = AbortSignal.timeout(SLOWEST_ASSET);
  await Promise.race([Promise.allSettled([document.fonts.ready, ...images.map((image) => image.decode())]), new Promise((resolve) => { patience.onabort = resolve; })]);
}

/**
 * Scrolls to an element, or to the top, and says where it and the masked things are in the window.
 * @param {number} handle 0 for the whole page
 * @param {Target[]} ignored
 * @param {string[]} mask CSS selectors
 * @returns {{box: DOMRect | undefined, masks: DOMRect[]}}
 */
export function pose(handle, ignored, mask) {
  const [left, top] = [scrollX, scrollY];
  undoing.push(() => scrollTo(left, top));
  scrollTo(0, 0);
  const subject = itemOf(handle);
  subject?.el.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  scan();
  const masked = [
    ...tidied(ignored).flatMap((target) => subjectOf(target).spots.map(({ item }) => item)),
    ...page.items.filter(({ el, shown }) => shown && mask.some((selector) => el.matches(selector))),
  ];
  return { box: subject && boxOf(subject).toJSON(), masks: masked.map((item) => boxOf(item).toJSON()) };
}

export function unpose() {
  for (const undo of undoing.reverse()) undo();
  undoing = [];
}
