// Watches what a page is busy with and what it shows in passing, and offers all of this script to the test.

import { fold, holdsText, RANK, rankName } from '../../step/page/words.js';
import { neat } from './borrowed.js';
import { isChecked, isDisabled, isExpanded, isReadonly, judge, shownIn, valuesOf } from './claims.js';
import { found, isDropdown, listening, pick, query } from './find.js';
import { earlier, messagesIn, toneOf } from './parts.js';
import { body, boxOf, cache, isShown, linesOf, styleOf, textOf, tree } from './sight.js';
/** @import { El } from './types.js' */

const host = /** @type {any} */ (globalThis);
const { setTimeout: later, clearTimeout: cancel, fetch: get, open: openWindow } = host;
const { send, open } = XMLHttpRequest.prototype;
const { addEventListener: listen } = EventTarget.prototype;

/** Timers and requests under way. @type {Map<unknown, {key: string, delay: number, until: number}>} */
const pending = new Map();
/** How often each has run since the last action. What keeps repeating is polling, and is not waited for. @type {Map<string, number>} */
const repeats = new Map();

/** @type {(id: unknown, key: string, delay?: number, longest?: number) => () => void} */
function track(id, key, delay = 0, longest = earlier.texts ? 15000 : 4000) {
  if ((repeats.get(key) ?? 0) < 2) pending.set(id, { key, delay, until: performance.now() + longest });
  return () => pending.delete(id) && repeats.set(key, (repeats.get(key) ?? 0) + 1);
}
/** @type {(url: unknown) => string} */
const requestKey = (url) => String(url).replace(/\d{6,}/g, '');

host.setTimeout = (/** @type {any} */ work, delay = 0, /** @type {any[]} */ ...args) => {
  if (typeof work !== 'function' || delay > 2000) return later(work, delay, ...args);
  const id = later(() => { done(); work(...args); }, delay);
  const done = track(id, `${delay} ${work}`, Number(delay));
  return id;
};
host.clearTimeout = (/** @type {number} */ id) => { pending.delete(id); cancel(id); };
host.fetch = (/** @type {any[]} */ ...args) => {
  const done = track({}, requestKey(args[0]?.url ?? args[0]));
  return get(...args).finally(() => later(done, 20));
};
host.open = (/** @type {any[]} */ ...args) => { track({}, 'window', 0, 500); return openWindow(...args); };
Object.assign(XMLHttpRequest.prototype, {
  /** @this {any} @param {any} args */
  open(...args) { this.autoqaKey = requestKey(args[1]); return open.apply(this, args); },
  /** @this {any} @param {any} args */
  send(...args) { listen.call(this, 'loadend', track({}, this.autoqaKey)); return send.apply(this, args); },
});
EventTarget.prototype.addEventListener = function (/** @type {string} */ type, /** @type {[any, any?]} */ ...rest) {
  if (this instanceof Element && /^(click|dblclick|mousedown|pointerdown)$/.test(type)) listening.add(this);
  return listen.call(this ?? host, type, ...rest);
};
addEventListener('click', (event) => event.composedPath().some((el) => el instanceof Element && el.matches('a[target], a[download]')) && track({}, 'window', 0, 500), true);

/** @type {(patience: number) => boolean} */
const isBusy = (patience) => document.readyState === 'loading' || (document.readyState !== 'complete' && performance.now() < 4000)
  || [...pending.values()].some(({ delay, until }) => (delay <= patience || !earlier.texts) && performance.now() < until)
  || document.getAnimations().some((animation) => animation.playState === 'running' && Number(animation.effect?.getComputedTiming().endTime) <= Math.min(patience, 1000));

/** The lines and messages that have been reported, or were there before the last action. @type {Set<string>} */
let known = new Set();
let due = false;

function takeNews() {
  const now = [...linesOf(body()).map((text) => ({ text })), ...messagesIn(body()).map((el) => ({ text: textOf(el), tone: toneOf(el) }))];
  return now.filter((glimpse) => known.size < known.add(JSON.stringify(glimpse)).size);
}

function glance() {
  if (due) return;
  due = true;
  later(() => requestAnimationFrame(() => {
    due = false;
    cache.clear();
    const news = takeNews();
    if (news.length) host.autoqaSaw(news);
  }), 30);
}
new MutationObserver(glance).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['class', 'hidden', 'open'] });
for (const type of ['transitionend', 'animationend']) addEventListener(type, glance, true);

/** Whether a field kept a text, allowing for masks and capitals. 1.5 is not 15. @type {(value: string, text: string) => boolean} */
function kept(value, text) {
  const [held, typed] = [value, text].map((some) => fold(some).replace(/[^\p{L}\p{N}]/gu, ''));
  return value === text || value === `${text}.00` || (held === typed && (value.length >= text.trim().length || !/[.,-]/.test(text)));
}

/** Each takes the elements that a locator found, and one argument. @type {Record<string, (els: El[], arg: any) => unknown>} */
const CALLS = {
  judge,
  pick,
  busy: (_, patience) => isBusy(patience),
  moved: () => !earlier.texts,
  begin: () => {
    for (const state of [pending, repeats]) state.clear();
    earlier.texts = new WeakMap(tree(body()).map((el) => [el, textOf(el)]));
    known = new Set();
    takeNews();
    return linesOf(body());
  },
  inspect: ([el]) => el && {
    type: el.matches('select') ? 'select' : el.type ?? '', value: el.value ?? shownIn(el), origin: location.origin, oneCharacter: el.maxLength === 1,
    checked: isChecked(el), expanded: isExpanded(el) ?? null, disabled: isDisabled(el), readonly: isReadonly(el), typeable: el.matches(':read-write'),
    place: [boxOf(el).x + scrollX, boxOf(el).y + scrollY, textOf(body())].join(),
  },
  kept: ([el], text) => !el || [el.value ?? '', ...valuesOf(el)].some((value) => kept(value, text)),
  chose: ([el], name) => !el || !isDropdown(el) || holdsText(shownIn(el), name) || judge(query(body(), 'text', name), { claim: 'is new', values: [], facts: /** @type {any} */ ({}) }).holds,
  options: ([el], names) => names.map((/** @type {string} */ name) => {
    const ranks = [...el.options].map((option) => rankName(neat(name), neat(option.label)));
    return Math.min(...ranks) < RANK.none ? ranks.indexOf(Math.min(...ranks)) : -1;
  }),
  read: (els, counted) => {
    const texts = counted ? [String(els.length)] : [...new Set(els.filter(isShown).map(shownIn))];
    return texts.length === 1 ? texts[0] : null;
  },
  scroll: ([root], way) => {
    const scrolls = (/** @type {El} */ el) => el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(styleOf(el).overflowY);
    for (const el of [...tree(root).filter(scrolls), ...(root === body() ? [document.documentElement] : [])]) {
      el.scrollBy({ top: { up: -0.8 * el.clientHeight, down: 0.8 * el.clientHeight, top: -1e9, bottom: 1e9 }[/** @type {'up'} */ (way)], behavior: 'instant' });
    }
  },
};

Object.defineProperty(host, 'autoqa', { value: {
  /** @type {(root: any, selector: string) => El[]} */
  query(root, selector) {
    const [kind, name] = JSON.parse(selector);
    cache.clear();
    return query(root === document ? body() : root, kind, neat(name));
  },
  /** @type {(els: El[], name: string, arg: unknown) => unknown} */
  call(els, name, arg) {
    cache.clear();
    const answer = CALLS[name](els, arg);
    for (const el of els) found.delete(el);
    return answer;
  },
} });
