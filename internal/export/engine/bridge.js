// What an export needs in the page besides AutoQA's own script, whose scope this shares.

import { changeListeners, native } from '../../step/page/activity.js';
import { isFresh } from '../../step/page/history.js';
import { itemOf } from '../../step/page/purposes.js';
import { page, scan } from '../../step/page/scan.js';
import { subjectOf } from '../../step/page/subjects.js';
import { tidied } from '../../step/page/words.js';

/** @param {object} note */
const tell = (note) => window.__autoqaNote(JSON.stringify(note));

/** The lines that need no telling, or null while no test has asked. @type {Set<string> | null} */
let told = null;
let reading = 0;
let rest = 40;

/** A test does not say beforehand which text it will expect, so every new line is told. */
function tellNewLines() {
  const began = native.now();
  scan();
  const lines = page.text.split('\n').filter((line) => !told?.has(line));
  lines.forEach((line) => told?.add(line));
  if (lines.length) tell({ lines: lines.join('\n') });
  rest = Math.max(40, 4 * (native.now() - began));
  const fading = document.getAnimations().some((one) => one.playState === 'running' && Number(one.effect?.getComputedTiming().endTime) < 2000);
  reading = fading ? native.setTimeout(tellNewLines, rest) : 0;
}

changeListeners.add(() => { if (told) reading ||= native.setTimeout(tellNewLines, rest); });

// Playwright hears of a new page or tab a moment after the action that asks for it has returned.
addEventListener('beforeunload', () => tell({ coming: 'page' }));
addEventListener('submit', (event) => event.defaultPrevented || tell({ coming: 'page' }));
addEventListener('click', (event) => !event.defaultPrevented && event.composedPath().some((el) => el instanceof HTMLAnchorElement && el.target === '_blank') && tell({ coming: 'tab' }));
window.open = new Proxy(window.open, { apply: (open, self, args) => (tell({ coming: 'tab' }), Reflect.apply(open, self, args)) });

/** The elements of each locator that Playwright's own methods made. @type {Map<string, Element[]>} */
const marked = new Map();

const autoqa = /** @type {any} */ (globalThis).__autoqa;

Object.assign(autoqa, {
  /** The selector engine `qa`. @type {(root: Node, target: Target) => Element[]} */
  elementsOf(root, target) {
    scan();
    const isInside = (/** @type {Node | null} */ node) => {
      while (node && node !== root) node = node instanceof ShadowRoot ? node.host : node.parentNode;
      return !!node;
    };
    return [...new Set(subjectOf(tidied(target)).spots.map(({ item }) => item.el))].filter(isInside);
  },
  /** @type {(els: Element[], attribute: string) => void} */
  mark(els, attribute) {
    for (const el of [...marked.get(attribute) ?? [], ...els]) el.toggleAttribute(attribute, els.includes(el));
    marked.set(attribute, els);
  },
  /** Begins an action, and returns the text that is then old. @param {Record<string, Query>} awaited */
  beginTelling(awaited) {
    autoqa.begin(awaited);
    told = new Set(page.text.split('\n'));
    return page.text;
  },
  /** @type {(patience: Patience, awaited: Record<string, Query>, afterAction: boolean) => Promise<object>} */
  async rest(patience, awaited, afterAction) {
    if (afterAction) told ??= new Set();
    await autoqa.settle(patience, awaited);
    return autoqa.whereabouts();
  },
  cameAnew: (/** @type {number} */ handle) => [itemOf(handle)].some((item) => item && isFresh(item)),
  whereabouts: () => ({
    id: performance.timeOrigin, url: location.href, origin, state: document.readyState,
    status: /** @type {any} */ (performance.getEntriesByType('navigation')[0])?.responseStatus ?? 0,
  }),
});
