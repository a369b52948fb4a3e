// Writes the page out as text, for a failure's snapshot and for a model.

import { describeItem, scopesAround } from './describe.js';
import { dialogs, popups } from './dialogs.js';
import { framedText } from './editors.js';
import { isFresh } from './history.js';
import { iconName } from './icons.js';
import { mainName, neat } from './names.js';
import { handleOf, itemOf } from './purposes.js';
import { boxOf, reachOf } from './reach.js';
import { controls, fields, hintsOf, inChrome, isBox, isControl, isField, kindOf, roleOf, testIdOf } from './roles.js';
import { closest, itemsIn, page, scan, textOf } from './scan.js';
import { hasState, isExpanded, valuesOf } from './states.js';
import { hasWords } from './words.js';

/**
 * @typedef {object} Line
 * @property {string} kind one of spec.Kinds, or "Text"
 * @property {string} name
 * @property {number} [handle]
 * @property {string} [value]
 * @property {string} [testId]
 * @property {string[]} [states]
 * @property {number} group lines of one row or dialog share a number
 * @property {string} [area] "popup" or "menu", where it is in one
 * @property {Point} [at] its middle, if that is in the window
 * @property {string} [link] the address that it opens
 * @property {string} [hint] what the markup calls an element that has no name
 * @property {string[]} [options]
 * @property {boolean} [opens] it shows more of the page, and does nothing else
 * @property {boolean} [secret] it hides what is typed
 */

/**
 * Whether an element is in a region that the settings keep private.
 * @param {Item} item
 * @param {string[]} mask
 */
export const isMasked = (item, mask) => mask.length > 0 && !!closest(item, ({ el }) => mask.some((selector) => el.matches(selector)));

/**
 * @param {string[]} mask CSS selectors of regions to leave out
 * @returns {Line[]} in tree order
 */
export function viewLines(mask) {
  const acting = new Set([...fields(), ...controls().filter(standsAlone)].filter((item) => item.shown || isBox(item)));
  const entries = [
    ...[...acting].map((item) => ({ item, at: item.from, line: () => controlLine(item, mask) })),
    ...textLines(acting, mask),
    ...pictures(acting).map((item) => ({ item, at: item.from, line: () => ({ kind: 'Image', name: mainName(item), hint: hintOf(item), handle: handleOf(item.el), states: isFresh(item, false) ? ['new'] : [] }) })),
  ].filter(({ item }) => !isMasked(item, mask)).sort((a, b) => a.at - b.at || a.item.first - b.item.first);
  return entries.slice(0, 5000).map(({ item, line }) => ({ ...line(), ...whereIs(item) }));
}

/** @param {Item} item */
function whereIs(item) {
  const box = boxOf(item);
  const at = { x: Math.round(box.left + box.width / 2), y: Math.round(box.top + box.height / 2) };
  return {
    group: closest(item, (outer) => ['row', 'listitem'].includes(roleOf(outer)) || dialogs().includes(outer))?.first ?? 0,
    area: closest(item, (outer) => popups().includes(outer)) ? 'popup' : inChrome(item) ? 'menu' : '',
    at: at.x >= 0 && at.y >= 0 && at.x <= innerWidth && at.y <= innerHeight ? at : undefined,
  };
}

/**
 * Canvases, and images that say what they show.
 * @param {Set<Item>} acting
 */
const pictures = (acting) => page.items.filter((item) => item.shown && (item.el.localName === 'canvas' || (roleOf(item) === 'img' && hasWords(mainName(item))))
  && !closest(item, (outer) => acting.has(outer), 6));

/**
 * The words in the markup of an element that has no name of its own. A field may have only borrowed one from the text nearby.
 * @param {Item} item
 */
function hintOf(item) {
  const { el } = item;
  const unlabelled = isField(item) && !(/** @type {HTMLInputElement} */ (el).labels?.length) && !el.matches('[aria-label], [aria-labelledby]') && el.getAttribute('placeholder') !== mainName(item);
  if (hasWords(mainName(item)) && !unlabelled) return '';
  const around = unlabelled ? [item.parent, item.parent?.parent].flatMap((outer) => outer ?? []) : [];
  const words = [...itemsIn(item).slice(0, 4), ...around].flatMap(hintsOf).filter((hint) => !/\d|^css /.test(hint)).flatMap((hint) => hint.split(' '));
  return [...new Set([el.localName === 'canvas' ? 'canvas' : el.getAttribute('placeholder'), ...words])].join(' ').trim();
}

/** @param {Item} item */
const standsAlone = (item) => isControl(item) || (item.to - item.from < 120 && !closest(item.parent, isControl, 4) && !itemsIn(item).some((inner) => isControl(inner) || isField(inner)));

/**
 * @param {Item} item
 * @param {string[]} mask
 */
function controlLine(item, mask) {
  const name = mask.some((selector) => item.el.querySelector(selector)) ? '' : mainName(item);
  const icon = hasWords(name) ? '' : iconName(item);
  const states = ['disabled', ...(isBox(item) ? ['checked'] : isField(item) ? ['required'] : ['selected'])].filter((state) => hasState(item, state));
  if (item.el.matches('[aria-expanded], summary')) states.push(isExpanded(item) ? 'expanded' : 'collapsed');
  if (isFresh(item, false)) states.push('new');
  if (dialogs().length && reachOf(item) === 2) states.push('covered');
  const value = isField(item) && !isBox(item) ? valuesOf(item).join(', ') : '';
  const { el } = item;
  const secret = el.matches('[type=password]');
  return {
    kind: icon ? 'Icon' : kindOf(item), name: icon || name, handle: handleOf(el), value: secret && value ? '••••' : value, states, secret,
    hint: hintOf(item), testId: testIdOf(el),
    link: el instanceof HTMLAnchorElement && /^https?:/.test(el.href) ? el.href : '',
    options: el instanceof HTMLSelectElement ? [...el.options].slice(0, 300).map((option) => neat(option.label)) : [],
    opens: el.matches('[aria-expanded], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog]), summary, [popovertarget]') || kindOf(item) === 'Tab',
  };
}

/**
 * The lines of text that belong to no control.
 * @param {Set<Item>} acting
 * @param {string[]} mask
 */
function textLines(acting, mask) {
  /** @type {{item: Item, at: number, to: number}[]} */
  const lines = [];
  page.runs.forEach(({ at, item }, index) => {
    if (closest(item, (outer) => acting.has(outer), 6) || isMasked(item, mask)) return;
    const to = page.runs[index + 1]?.at ?? page.text.length;
    const last = lines.at(-1);
    if (last?.to === at && page.text[at - 1] !== '\n') last.to = to;
    else lines.push({ item, at, to });
  });
  return lines.map(({ item, at, to }) => ({
    item, at,
    line: () => ({ kind: closest(item, (outer) => roleOf(outer) === 'heading', 2) ? 'Heading' : 'Text', name: textOf({ from: at, to }), handle: handleOf(item.el), states: isFresh(item, false) ? ['new'] : [] }),
  }));
}

/**
 * The targets by which a spec can name an element of the last view, and the row around it.
 * @param {number} handle
 * @returns {{target: Target | null, row: Target | undefined} | null}
 */
export function referTo(handle) {
  scan();
  const item = itemOf(handle);
  return item ? { target: describeItem(item), row: scopesAround(item).find(({ kind }) => kind === 'Row') } : null;
}

/**
 * Whether a frame's content belongs in the view of its parent.
 * @param {Element} el
 * @param {string[]} mask
 */
export function frameInView(el, mask) {
  const item = page.of.get(el);
  return !!item?.shown && !framedText(el) && boxOf(item).width >= 8 && boxOf(item).height >= 8 && !isMasked(item, mask);
}

/** A number that changes with what the page has stored, which tells nothing of its content. */
export function storedState() {
  try {
    return [...JSON.stringify([localStorage, sessionStorage, document.cookie])].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);
  } catch {
    return 0; // a sandboxed page has no storage
  }
}
