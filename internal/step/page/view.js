// Writes the page out as text, for a failure's snapshot and for a model.

import { isFresh } from './history.js';
import { iconName } from './icons.js';
import { mainName } from './names.js';
import { handleOf } from './purposes.js';
import { reachOf } from './reach.js';
import { dialogs } from './regions.js';
import { controls, fields, isBox, isControl, isField, kindOf, roleOf } from './roles.js';
import { closest, itemsIn, page, textOf } from './scan.js';
import { hasState, isExpanded, valuesOf } from './states.js';
import { hasWords } from './words.js';

/**
 * @typedef {object} Line
 * @property {string} kind one of spec.Kinds, or "Text"
 * @property {string} name
 * @property {number} [handle]
 * @property {string} [value]
 * @property {string[]} [states]
 * @property {number} group lines of one row or dialog share a number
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
  ].filter(({ item }) => !isMasked(item, mask)).sort((a, b) => a.at - b.at || a.item.first - b.item.first);
  return entries.slice(0, 5000).map(({ item, line }) => ({ ...line(), group: closest(item, (outer) => ['row', 'listitem'].includes(roleOf(outer)) || dialogs().includes(outer))?.first ?? 0 }));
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
  return { kind: icon ? 'Icon' : kindOf(item), name: icon || name, handle: handleOf(item.el), value: item.el.matches('[type=password]') && value ? '••••' : value, states };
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
