// Finds what lies over the page: dialogs, menus and lists of options.
import { bearsOut, markupStems } from './clues.js';
import { cameUp, openedAround } from './history.js';
import { inMessage } from './messages.js';
import { ariaName } from './names.js';
import { boxOf, pointOn, seeable, veilOver } from './reach.js';
import { fillsPage } from './regions.js';
import { hinted, isControl, isHeading, roleOf } from './roles.js';
import { closest, holds, itemsIn, linesOf, memo, outermost, page, spotOf, textOf } from './scan.js';
import { bareName, RANK, rankName, stemsOf } from './words.js';


/** @param {Item} item */
const floats = (item) => !!closest(item, (outer) => ['fixed', 'absolute'].includes(outer.style.position) && !fillsPage(outer), 3);

/** Open dialogs: those that say so, or else what looks like one. */
export const dialogs = () => memo('dialogs', () => {
  const filled = page.items.filter((item) => item.shown && item.to > item.from && item.last > item.first);
  const declared = filled.filter((item) => (roleOf(item) === 'dialog' || item.el.ariaModal === 'true') && seeable(item));
  const styled = filled.filter((item) => hinted(item, /\b(modal|dialog|popup|drawer|tray|sheet|lightbox)( (window|box))?$/) && !isControl(item) && !fillsPage(item)
    && floats(item) && seeable(item) && !isDocked(item) && (!hinted(item, /\b(drop ?down|menu)$/) || offersToCancel(item)) && !declared.some((dialog) => holds(item, dialog) || holds(dialog, item)));
  const asking = filled.filter((item) => hasRisen(item) && offersToCancel(item) && ![...declared, ...styled].some((dialog) => holds(item, dialog) || holds(dialog, item)));
  const found = [...declared, ...outermost(styled), ...outermost(asking)].sort((a, b) => a.first - b.first);
  return found.length ? found : veilOver()?.content ?? [];
});

/**
 * Whether a drawer is the site's side menu, which covers nothing.
 * @param {Item} item
 */
const isDocked = (item) => boxOf(item).left <= 0 && boxOf(item).width < innerWidth / 3 && (!veilOver() || !pointOn(item));

/** @param {Item} item */
const offersToCancel = (item) => item.to - item.from < 400 && itemsIn(item).some((inner) => roleOf(inner) === 'button' && /^(cancel|no)$/i.test(textOf(inner)));

/** The dialogs that "the dialog" may mean: a notice about cookies is one only if it is named. */
const plainDialogs = () => dialogs().filter((dialog) => !/\bcookies?\b/i.test(textOf(dialog)) || openedAround(dialog));

/** The dialog in front, as a list of one or none. */
export const topDialog = () => ([plainDialogs(), dialogs()].find((some) => some.length) ?? []).slice(-1);

/** @param {Item} dialog */
export function titlesOf(dialog) {
  const heading = itemsIn(dialog).find((item) => item.shown && isHeading(item));
  return [heading ? textOf(heading) : '', ariaName(dialog.el), linesOf(dialog)[0] ?? ''].filter(Boolean);
}

/**
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findDialogs = (wanted) => (wanted ? dialogs() : plainDialogs()).flatMap((dialog) => {
  if (!wanted) return spotOf(dialog);
  const spots = titlesOf(dialog).map((title) => spotOf(dialog, rankName(wanted, title, true), bareName(title)));
  if (!hinted(dialog, /\b(error|failed|success)\b/) && bearsOut(markupStems(dialog), stemsOf(wanted))) spots.push(spotOf(dialog, RANK.hint));
  // A title may hold data that changes, so a spec keeps only the words that the step gave.
  return spots.filter((spot) => spot.rank < RANK.none).map((spot) => ({ ...spot, name: spot.rank < RANK.someWords ? spot.name : wanted }));
});

/** Menus, lists of options and dialogs that lie over the page. */
export const popups = () => memo('popups', () => [...dialogs(), ...page.items.filter((item) => item.shown && item.to > item.from && (isOpenMenu(item) || hasRisen(item)))]);

/**
 * Some kits give the role of a menu to the button that opens one.
 * @param {Item} item
 */
const isOpenMenu = (item) => (['menu', 'listbox'].includes(roleOf(item)) && item.el.ariaExpanded !== 'false')
  || (hinted(item, /\b(menu|drop ?down|popover|options|suggestions|autocomplete|results)$/) && floats(item) && !isControl(item));

/** Elements that came up over the page after some action. @type {WeakSet<Element>} */
const risen = new WeakSet();

/**
 * Whether an element looks like a menu, whatever its markup says: it came with an action, floats, and casts a shadow.
 * @param {Item} item
 */
function hasRisen(item) {
  if (!risen.has(item.el) && cameUp(item) && item.style.boxShadow !== 'none' && !isControl(item) && boxOf(item).width < innerWidth / 2
    && closest(item, (outer) => ['fixed', 'absolute'].includes(outer.style.position) && outer.from === item.from && outer.to === item.to, 2) && !inMessage(item)) risen.add(item.el);
  return risen.has(item.el);
}

/** The menus and lists that the steps opened, without dialogs. */
export const openMenus = () => outermost(popups().filter((item) => !dialogs().includes(item) && openedAround(item) === item));
