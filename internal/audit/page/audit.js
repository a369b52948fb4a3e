// Measures a page for the audits, and points at what they found.

import { all, elementAt, isShown, selectorOf } from '../../survey/page/elements.js';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];

/** @param {number} delay */
const wait = (delay) => new Promise((resolve) => { setTimeout(resolve, delay); });
const nextFrame = () => Promise.race([new Promise(requestAnimationFrame), wait(100)]);

/**
 * Runs axe-core, which must be in scope.
 * @param {string} rule the one rule to run, or "" for WCAG 2.1 A and AA
 * @returns what was violated, or null if there is no such rule
 */
export async function violations(rule) {
  const { axe } = /** @type {any} */ (globalThis);
  if (rule && !axe.getRules().some((/** @type {any} */ known) => known.ruleId === rule)) return null;
  const runOnly = rule ? { type: 'rule', values: [rule] } : { type: 'tag', values: WCAG };
  const results = await axe.run(document, { runOnly, resultTypes: ['violations'], iframes: false, preload: false, selectors: false, elementRef: true });
  return results.violations.map((/** @type {any} */ { id, impact, help, nodes }) => ({
    rule: id, impact, help, count: nodes.length,
    nodes: nodes.slice(0, 3).map((/** @type {any} */ node) => ({ selector: selectorOf(node.element), why: [...node.all, ...node.none, ...node.any][0]?.message })),
  }));
}

/** The images in view that cannot be drawn, with those that would load only on scrolling. */
export async function brokenImages() {
  const images = /** @type {HTMLImageElement[]} */ (all('img')).filter((img) => img.getAttribute('src') && img.checkVisibility() && !img.naturalWidth);
  const broken = await Promise.all(images.map((img) => {
    const tried = img.complete ? img : Object.assign(new Image(), { src: img.currentSrc || img.src });
    return Promise.race([tried.decode().then(() => false, () => true), wait(3000)]);
  }));
  return images.filter((_, i) => broken[i]).map((img) => ({ url: img.currentSrc || img.src, selector: selectorOf(img) }));
}

/**
 * @param {string} type
 * @returns {any[]}
 */
function recorded(type) {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries;
}

/** The document's web vitals, in milliseconds from the start of its load. */
export async function vitals() {
  await nextFrame();
  await nextFrame();
  const [load] = recorded('navigation');
  const largest = recorded('largest-contentful-paint').at(-1);
  return { answered: load.responseStart, loaded: load.loadEventEnd || performance.now(), painted: largest?.startTime ?? 0, ...worstShift() };
}

/** Cumulative layout shift: the worst burst of shifts that are under a second apart, and within five. */
function worstShift() {
  let worst = { shift: 0, moved: '' };
  let burst = { start: -Infinity, last: -Infinity, shift: 0 };
  for (const { startTime, value, sources } of recorded('layout-shift').filter((entry) => !entry.hadRecentInput)) {
    if (startTime - burst.last > 1000 || startTime - burst.start > 5000) burst = { start: startTime, last: startTime, shift: 0 };
    Object.assign(burst, { last: startTime, shift: burst.shift + value });
    if (burst.shift > worst.shift) worst = { shift: burst.shift, moved: sources[0]?.node instanceof Element ? selectorOf(sources[0].node) : '' };
  }
  return worst;
}

/** Waits until the page has adapted to a new size. */
export async function adapted() {
  await nextFrame();
  await nextFrame();
  const transitions = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
  await Promise.race([Promise.allSettled(transitions.map((transition) => transition.finished)), wait(1000)]);
}

/** How the page sits in its viewport. */
export function fit() {
  const { clientWidth, scrollWidth } = document.scrollingElement ?? document.documentElement;
  const clips = (/** @type {Element} */ el) => ['hidden', 'clip'].includes(getComputedStyle(el).overflowX);
  /** @type {(el: Element | null) => boolean} */
  const contained = (el) => !!el && el !== document.body && (getComputedStyle(el).overflowX !== 'visible' || contained(el.parentElement));
  const scrolls = scrollWidth > clientWidth + 2 && ![document.documentElement, document.body].some(clips);
  const sticksOut = (/** @type {Element} */ el) => el.getBoundingClientRect().right + scrollX > clientWidth + 2 && isShown(el) && !contained(el.parentElement);
  return {
    adapts: /width|initial-scale/.test(document.querySelector('meta[name=viewport i]')?.getAttribute('content') ?? ''),
    screen: clientWidth, width: scrolls ? scrollWidth : clientWidth,
    widest: scrolls ? selectorOf(all('body *').find(sticksOut) ?? document.body) : '',
  };
}

/** What the security rules read. */
export function exposure() {
  const loaded = all('script[src], img[src], iframe[src], audio[src], video[src], source[src], link[rel=stylesheet], form[action]');
  const addressOf = (/** @type {Element} */ el) => el.getAttribute('src') ?? el.getAttribute('href') ?? el.getAttribute('action') ?? '';
  const echo = all('autoqa-echo')[0];
  return {
    html: document.documentElement.outerHTML.slice(0, 2e6),
    asksPassword: all('input[type=password]').length > 0,
    hasPolicy: !!document.querySelector('meta[http-equiv=content-security-policy i]'),
    insecure: loaded.filter((el) => /^http:\/\/(?!localhost\b|127\.)/i.test(addressOf(el))).map((el) => ({ url: addressOf(el), selector: selectorOf(el) })),
    echo: echo ? selectorOf(echo) : '',
  };
}

/**
 * Outlines one element for a picture, without changing the DOM.
 * @param {string} selector "" for none
 */
export function outline(selector) {
  document.getAnimations().filter((animation) => animation.id === 'autoqa').forEach((animation) => animation.cancel());
  const el = selector ? elementAt(selector) : null;
  if (!el || el === document.documentElement) return;
  el.scrollIntoView({ block: 'center', behavior: 'instant' });
  const looks = { outline: '3px solid #e8590c', outlineOffset: '2px' };
  el.animate([looks, looks], { id: 'autoqa', duration: 60000 });
}
