// Gets an element ready for the pointer or the keyboard, and reads back what they did.
import { passwordFields } from './account.js';
import { latest, nextPaint } from './activity.js';
import { clip } from './checks.js';
import { mainLinkOf, ownerOf } from './controls.js';
import { dialogs, openMenus, topDialog } from './dialogs.js';
import { framedText, sheetOf, takesKeys } from './editors.js';
import { worked } from './history.js';
import { inMessage } from './messages.js';
import { mainName, neat } from './names.js';
import { cluesOf, itemOf } from './purposes.js';
import { boxOf, coverOf, elementAt, faceOf, pointOn } from './reach.js';
import { hinted, isBox, isClickable, isControl, isDropdown, isField, listening, originalOf, roleOf, spaceOut, standsForBox } from './roles.js';
import { rowAround } from './rows.js';
import { ancestorsOf, childItems, closest, holds, itemsIn, scan, spotOf, textOf, typedInto } from './scan.js';
import { stillLoading } from './settle.js';
import { hasState, isExpanded, valuesOf } from './states.js';
import { scrollers } from './sweep.js';
import { cellsUnder, isHeaderCell } from './tables.js';
import { RANK, rankOption } from './words.js';


/** Input types whose value is set whole, because their widgets are the browser's own. */
const STAMPED = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];

/** What may take the pointer in an element's place. */
const PARTS = {
  link: (/** @type {Item} */ item) => mainLinkOf(item),
  toggle: arrowOf,
  grip: gripOf,
  // What is dropped on a column goes under its header.
  bay: (/** @type {Item} */ item) => (roleOf(item) === 'cell' && isHeaderCell(item) ? cellsUnder(spotOf(item))[0]?.item : undefined),
};

/**
 * How an element takes a value.
 * @param {Item} item
 */
export function sortOf(item) {
  const { el } = item;
  // A range that is styled away belongs to a script, which listens for keys.
  if (el instanceof HTMLInputElement && STAMPED.includes(el.type) && (item.shown || el.type !== 'range')) return 'stamp';
  if (isBox(item) || standsForBox(el)) return 'box';
  if (roleOf(item) === 'file' || roleOf(item) === 'slider') return roleOf(item);
  if (el instanceof HTMLSelectElement) return 'select';
  const typed = takesKeys(item) || el.localName === 'textarea';
  if (isDropdown(item) || (el.matches('input[readonly]') && item.style.cursor === 'pointer')) return typed ? 'suggest' : 'list';
  return typed ? 'text' : 'other';
}

/**
 * Scrolls to an element and finds where to point at it.
 * @param {number} handle
 * @param {'' | keyof typeof PARTS} part what takes the pointer instead
 */
export async function aim(handle, part) {
  const found = itemOf(handle);
  if (!found) return { refusal: 'gone' };
  worked.aim = found.el;
  if (isBox(found) && /** @type {HTMLInputElement} */ (found.el).form) worked.field = found.el;
  const item = faceOf((part && PARTS[part](found)) || handleOfList(found));
  let point = pointOn(item);
  for (const block of /** @type {const} */ (['center', 'end', 'start'])) {
    if (point && (block !== 'center' || isWellInView(item))) break;
    item.el.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    await nextPaint(); // menus and sticky bars follow a scroll
    point = pointOn(item);
  }
  const cover = point ? undefined : coverOf(item);
  const box = boxOf(item);
  const underMenu = !!cover && openMenus().some((menu) => holds(menu, cover) || (holds(cover.parent ?? cover, menu) && cover.style.position === 'fixed'));
  return {
    ...point,
    box: { x: box.x, y: box.y, width: box.width, height: box.height },
    refusal: point ? '' : 'covered',
    cover: cover && clip(textOf(closest(cover, (outer) => outer.to > outer.from && !!outer.parent?.parent) ?? cover)),
    underToast: !!cover && !dialogs().some((dialog) => holds(dialog, cover)) && inMessage(cover),
    underMenu,
    aside: underMenu ? barePointBy(item) : undefined,
    disabled: hasState(isField(found) ? found : ownerOf(item), 'disabled'),
    inert: !isField(found) && !isClickable(ownerOf(item)) && !item.el.closest('label'),
    deaf: stillLoading() && isDeaf(item),
  };
}

/**
 * The arrow that opens a branch of a tree, whose name may only select it.
 * @param {Item} item
 */
function arrowOf(item) {
  const branch = closest(item, (outer) => roleOf(outer) === 'treeitem', 4);
  return branch && itemsIn(branch).slice(1, 12).find((inner) => inner.shown && inner.to === branch.from && !isField(inner) && hinted(inner, /\b(toggler?|switcher|expander|arrow|caret|chevron)( (button|icon))?$/));
}

/**
 * What to drag an entry by: its handle if it has one, since a drag on its link or its text may not move it.
 * @param {Item} item
 */
function gripOf(item) {
  const grips = (/** @type {Item} */ one) => one.shown && (['move', 'grab'].includes(one.style.cursor) || hinted(one, /\b((drag|sort(able)?) handle|grip)\b/));
  const row = grips(item) || closest(item, ({ el }) => el.getAttribute('draggable') === 'true', 6) ? null : rowAround(item);
  return (row && itemsIn(row).find(grips)) || closest(item.parent, grips, 6);
}

/**
 * A point near an element at which a click does nothing but close what is open.
 * @param {Item} item
 */
const barePointBy = (item) => ancestorsOf(item, 8).filter((outer) => outer.parent && !closest(outer, (around) => isControl(around) || around.el.localName === 'label' || around.style.cursor === 'pointer') && topDialog().every((dialog) => holds(dialog, outer)))
  .flatMap((outer) => [boxOf(outer).left + 2, boxOf(outer).right - 2].map((x) => ({ x, y: boxOf(item).top + 2, outer }))).filter((at) => elementAt(at) === at.outer.el).map(({ x, y }) => ({ x, y }))[0];

/**
 * A drop-down with no role may be only a wrapper, wider than what opens it.
 * @param {Item} item
 */
const handleOfList = (item) => (!roleOf(item) && isDropdown(item) && !isClickable(item) && childItems(item).find(isClickable)) || item;

/** @param {Item} item */
function isWellInView(item) {
  const box = boxOf(item);
  return box.height > innerHeight / 2 || (box.top >= 0 && box.bottom <= innerHeight);
}

/**
 * Whether nothing would hear a click on an element yet.
 * @param {Item} item
 */
function isDeaf(item) {
  if (item.el.closest('a[href]:not([href="#"]), summary, label') || isField(item)) return false;
  const form = /** @type {HTMLButtonElement} */ (item.el.closest('button, input'))?.form;
  const hears = (/** @type {EventTarget} */ target) => listening.has(target) || /** @type {HTMLElement} */ (target).onclick;
  return !(form?.getAttribute('action') || form?.onsubmit || hears(document) || closest(item, (outer) => hears(outer.el)));
}

/**
 * Puts the focus in a field, with its text selected or the caret at its end. In an editor that draws its text, only keys do that.
 * @param {number} handle
 * @param {boolean} atEnd
 */
export function focusField(handle, atEnd) {
  const item = itemOf(handle);
  if (!item) return { focused: false };
  const [el, sheet] = [framedText(item.el) ?? /** @type {HTMLElement} */ (item.el), sheetOf(item)];
  const selection = el.ownerDocument.getSelection();
  worked.field = item.el;
  typedInto.add((sheet ?? item).el);
  el.focus();
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) el.select();
  else selection?.selectAllChildren(el);
  if (atEnd) selection?.modify('move', 'forward', 'documentboundary');
  return { focused: el.matches(':focus-within'), early: stillLoading(), hidden: el.matches('input[type=password]'), drawn: !!sheet };
}

/**
 * What an element holds and what state it is in, now.
 * @param {number} handle
 */
export function inspect(handle) {
  // A native field tells its own value. Any other shows it as text, which has to be read anew.
  const known = itemOf(handle);
  if (!known?.el.matches('input, select, textarea') || roleOf(known) === 'combobox' || sheetOf(known) || sortOf(known) === 'suggest') scan();
  const item = itemOf(handle);
  if (!item) return { gone: true };
  const el = /** @type {HTMLInputElement} */ (item.el);
  return {
    values: valuesOf(item), typed: sheetOf(item) ? valuesOf(item)[0] : el.ariaValueNow ?? (el.localName === 'button' ? textOf(item) : String(el.value ?? '')), type: el.type ?? '', name: mainName(item), most: el.maxLength, least: el.min || el.max || '',
    passwords: passwordFields().length, checked: hasState(item, 'checked'), expanded: isExpanded(item), readonly: el.readOnly,
    picks: isPicker(item),
    options: el instanceof HTMLSelectElement ? [...el.options].filter((option) => option.value && !option.disabled).slice(0, 500).map((option) => neat(option.label)) : [],
  };
}

/**
 * Whether what is typed into a field may only narrow a list, and be lost unless an option is picked. To pick what a search suggests would leave the page.
 * @param {Item} item
 */
const isPicker = (item) => sortOf(item) === 'suggest' && !item.el.matches('[list]') && (!/search|\b(q|query|go to|jump)\b/.test(cluesOf(item)) || !!originalOf(item)
  || spaceOut(item.el.id).includes('select') || !!closest(item, (outer) => hinted(outer, /\b(select\d?|autocomplete root)\b/), 4));

/** @param {Element} el */
function announce(el) {
  worked.field = el;
  latest.input = performance.now();
  for (const type of ['input', 'change']) el.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/**
 * Sets a date, colour or range, and returns the value that the field took.
 * @param {number} handle
 * @param {string} value
 */
export function stamp(handle, value) {
  const el = /** @type {HTMLInputElement} */ (itemOf(handle)?.el);
  el.focus();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set?.call(el, value);
  announce(el);
  return el.value;
}

/**
 * Chooses in a native list, unless there is a name that no single option bears.
 * @param {number} handle
 * @param {string[]} names
 */
export function choose(handle, names) {
  const el = /** @type {HTMLSelectElement} */ (itemOf(handle)?.el);
  el.focus(); // some lists fetch their options only now
  const chosen = names.map((name) => {
    const ranks = [...el.options].map((option) => (option.disabled ? RANK.none : rankOption(neat(name), neat(option.label))));
    const least = ranks.reduce((a, b) => Math.min(a, b), RANK.none);
    const fits = [...el.options].filter((_, index) => least < RANK.none && ranks[index] === least);
    return fits.every((option) => option.value === fits[0].value) ? fits[0] : undefined;
  });
  if (chosen.includes(undefined)) return { missing: names[chosen.indexOf(undefined)] };
  if (chosen.length > 1 && !el.multiple) return { missing: names[1] };
  for (const option of el.options) option.selected = chosen.includes(option);
  const labels = [...el.selectedOptions].map((option) => neat(option.label));
  announce(el);
  return { chosen: labels };
}

/** Leaves the field that was just typed into, as a person does to make it count. It reports whether it did. */
export function leaveField() {
  const el = /** @type {HTMLElement | null} */ (worked.field);
  if (!el?.matches(':focus') || el.matches('[role=combobox], [aria-autocomplete], [type=search]')) return false;
  el.blur();
  return true;
}

/**
 * Scrolls an element, or what scrolls in or around it.
 * @param {number} handle
 * @param {string} way "up", "down", "top", "bottom", or "" to bring it into view
 */
export function scrollItem(handle, way) {
  const item = itemOf(handle);
  if (!item) return;
  if (!way) {
    item.el.scrollIntoView({ block: 'center', behavior: 'instant' });
    return;
  }
  const area = (/** @type {Item} */ scroller) => boxOf(scroller).width * Math.min(boxOf(scroller).height, innerHeight);
  const inside = scrollers().filter((scroller) => item.first <= scroller.first && scroller.first <= item.last).sort((a, b) => area(b) - area(a));
  const { el } = inside[0] ?? closest(item, (outer) => scrollers().includes(outer)) ?? childItems(item)[0] ?? item;
  /** @type {Record<string, number>} */
  const tops = { top: 0, bottom: el.scrollHeight, up: el.scrollTop - el.clientHeight * 0.9, down: el.scrollTop + el.clientHeight * 0.9 };
  el.scrollTo({ top: tops[way], behavior: 'instant' });
}

/**
 * Where an element stands among its surroundings, to tell whether a drag moved it.
 * @param {number} handle
 */
export function placeOf(handle) {
  const el = itemOf(handle)?.el;
  const parent = el?.parentElement;
  if (!parent) return 'gone';
  const [box, frame] = [el.getBoundingClientRect(), parent.getBoundingClientRect()];
  const scrolled = parent === document.body ? 0 : parent.scrollTop;
  const path = [];
  for (let at = el; at.parentElement; at = at.parentElement) path.push([...at.parentElement.children].indexOf(at));
  return JSON.stringify([path, Math.round(box.x - frame.x), Math.round(box.y - frame.y + scrolled), parent.getAttribute('transform'), parent.style.transform]);
}
