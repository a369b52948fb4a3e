// Remembers what the page was like before the last action.
import { openMenus, popups } from './dialogs.js';
import { closest, outermost, page, scan, textOf } from './scan.js';


/** @type {Scan | null} */
let earlier = null;

/** Popups that the page showed before any action, such as a cookie notice. @type {Set<Element>} */
let standing = new Set();

/** What the steps have worked on in this document: the last field, and what the next action is aimed at. */
export const worked = { field: /** @type {Element | null} */ (null), aim: /** @type {Element | null} */ (null) };

/** For each menu, the control that opened it or its parent menu. @type {WeakMap<Element, Element | null>} */
const openers = new WeakMap();

/** @type {Element | null} */
let lastOpener = null;

/** Keeps the latest scan as the page before an action. */
export function keepAsEarlier() {
  if (!earlier) standing = new Set(popups().map((popup) => popup.el));
  const menus = openMenus();
  menus.forEach(openerOfMenu);
  if (!menus.some((menu) => menu.el.contains(worked.aim))) lastOpener = worked.aim;
  earlier = page;
}

/** @param {Item} menu */
export function openerOfMenu(menu) {
  if (cameUp(menu)) openers.set(menu.el, lastOpener);
  return page.of.get(/** @type {Element} */ (openers.get(menu.el)));
}

/**
 * Whether an element, or the text in it, came with the last action.
 * @param {Item} item
 * @param {boolean} [whenLoaded] the answer on a page that no action has touched
 */
export function isFresh(item, whenLoaded = true) {
  if (!earlier) return whenLoaded;
  const was = earlier.of.get(item.el);
  return !was?.shown || earlier.text.slice(was.from, was.to).trim().replace(/\n/g, ' ') !== textOf(item);
}

/**
 * Whether an element itself was not there to see before the last action.
 * @param {Item} item
 */
export const cameUp = (item) => !!earlier && !earlier.of.get(item.el)?.shown;

/**
 * The menu or dialog around an element, if the steps opened it.
 * @param {Item} item
 */
export const openedAround = (item) => earlier && closest(item, (outer) => popups().includes(outer) && !standing.has(outer.el));

/** Whether the page has more text than before the last action. */
export function gainedText() {
  scan();
  return page.text.length > (earlier?.text.length ?? 0);
}

/** The one piece of text that the last action added to the page, as a list of one or none. */
export function broughtUp() {
  const unfolded = page.of.get(/** @type {Element} */ (worked.aim?.closest('details[open]')));
  const added = unfolded ? [unfolded] : outermost(page.items.filter((item) => item.shown && item.to > item.from && cameUp(item)));
  return added.length === 1 ? added : [];
}
