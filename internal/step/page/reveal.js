// Finds what opens the menu or section in which a named control is folded away.

import { describeItem } from './describe.js';
import { openMenus } from './dialogs.js';
import { readingsOf } from './find.js';
import { findIcons } from './icons.js';
import { neat } from './names.js';
import { isControl, opensMenu } from './roles.js';
import { childItems, closest, holds, itemsIn, page } from './scan.js';
import { isExpanded } from './states.js';
import { RANK, rankName, tidied } from './words.js';

const NAMEABLE = 'a, button, label, [role=menuitem], [role=option], [role=tab], [role=button], input[type=submit]';

/**
 * @param {Target} wanted
 * @returns {{word: string, target: Target} | null} the action that would show the control
 */
export function revealer(wanted) {
  const [{ target: { name, in: scope }, scopes }] = readingsOf(tidied(wanted));
  const inScope = (/** @type {Item} */ item) => !scopes || scopes.some((outer) => holds(outer, item));
  const roots = page.items.filter((item) => !item.shown && item.parent?.shown && inScope(item));
  const bears = (/** @type {Element} */ el) => [el.textContent, el.getAttribute('aria-label'), el.getAttribute('value')].some((text) => rankName(name, neat(text), el.localName === 'label') < RANK.none);
  const folded = roots.filter(({ el }) => !el.matches('dialog, [role=dialog], .modal') && [el, ...el.querySelectorAll(NAMEABLE)].some((inner) => inner.matches(NAMEABLE) && bears(inner)));
  // A row's menu may be drawn only once it is opened.
  const menus = scope?.kind === 'Row' && wanted.kind.includes('Control') && !folded.length && !openMenus().length ? findIcons('kebab').map(({ item }) => item).filter(inScope) : [];
  const openers = [...new Set([...folded.map(openerOf), ...menus])];
  const [opener] = openers;
  if (openers.length !== 1 || !opener) return null;
  const target = describeItem(opener, scope);
  return target && { word: isExpanded(opener) === false || menus.length || opensMenu(opener) ? 'Expand' : 'Hover', target };
}

/**
 * @param {Item} folded
 * @returns {Item | undefined}
 */
function openerOf(folded) {
  const shut = (/** @type {Item} */ item) => item.shown && item.el.matches('summary, [aria-expanded=false]') && isExpanded(item) === false;
  const controller = page.items.find((item) => shut(item) && item.el.ariaControlsElements?.some((el) => el.contains(folded.el) || folded.el.contains(el)));
  const holder = closest(folded.parent, (outer) => outer.to > outer.from || childItems(outer).some((child) => child.shown), 2);
  if (controller || !holder || holder.el === document.body) return controller;
  const ahead = itemsIn(holder).filter((item) => item.first < folded.first && item.shown);
  if (ahead.some(shut)) return ahead.findLast(shut);
  // Only something as small as a menu's entry opens under the pointer.
  return holder.to - holder.from > 60 ? undefined : ahead.findLast(isControl) ?? ahead.findLast((item) => item.to > item.from);
}
