// The selector engine, and the choice of the one element that an action is for.

import { fold, hasWords, holdsText, RANK } from '../../step/page/words.js';
import { AFFIRMS, ICONS, REFUSES, spaceOut, SUBMITS } from './borrowed.js';
import { areaOf, cellsIn, dialogsIn, entries, headersIn, holders, inNotice, isHeading, isNew, itemsIn, labelsIn, messagesIn, rankDialog, regionsIn, rowAround, sectionsIn, toneOf, valuesIn } from './parts.js';
import { all, body, BOX, boxOf, BUTTON, byName, CHROME, contains, CONTROL, faceOf, FIELD, firstOf, hinted, hintsOf, innermost, isOnTop, isSeen, isShown, linesOf, matches, nameOf, namesOf, OPTION, outermost, parentOf, readingOrder, styleOf, textOf, tree, upFrom } from './sight.js';
/** @import { El, Match } from './types.js' */

/** How each element was last found. @type {WeakMap<El, Match>} */
export const found = new WeakMap();
/** Elements that listen for clicks. @type {WeakSet<EventTarget>} */
export const listening = new WeakSet();

/** @type {(el: El) => boolean} */
const isClickable = (el) => el.matches(CONTROL) || (el !== body() && (!!(el.onclick ?? el.ondblclick ?? el.onmousedown) || listening.has(el) || el.draggable || (/pointer|grab|move/.test(styleOf(el).cursor) && styleOf(parentOf(el) ?? el).cursor !== styleOf(el).cursor)));
/** @type {(el: El) => boolean} */
export const isDropdown = (el) => el.matches('select, [role=combobox], [aria-haspopup=listbox], [list], [aria-autocomplete]')
  || (hinted(el, /\b(select|dropdown|picker|combobox)$/) && !el.matches(CONTROL) && !el.querySelector(FIELD) && tree(el).slice(0, 3).some(isClickable));
/** @type {(root: El, selector?: string) => El[]} */
const fieldsIn = (root, selector = FIELD) => innermost(tree(root).filter((el) => (el.matches(selector) || isDropdown(el)) && (el.ariaHidden !== 'true' || isSeen(el))));
/** @type {(els: El[], name: string) => Match[]} */
const namedFields = (els, name) => firstOf(byName(els, name, true), matches(els.filter((el) => [el.type, el.name, el.id].some((key) => key && spaceOut(key) === spaceOut(name))), RANK.hint));
/** A box that is styled away is reached through its label. @type {(root: El, selector: string, name: string) => Match[]} */
const boxesIn = (root, selector, name) => namedFields([...new Set(tree(root).map((el) => el.control ?? el))].filter((el) => el.matches(selector)), name);
/** @type {(root: El, pattern: RegExp) => Match[]} */
const fieldsFor = (root, pattern) => matches(all(root, ':read-write:not([type=password])').filter((el) => pattern.test(fold([...namesOf(el).flat(), el.name, el.id, el.type, el.autocomplete].join(' ')))));

/** @type {(root: El, name: string) => Match[]} */
function iconsIn(root, name) {
  const family = ICONS.find((row) => row.includes(name.toLowerCase())) ?? [name];
  const drawn = (/** @type {El} */ el) => tree(el).flatMap((inner) => [...hintsOf(inner), spaceOut(inner.getAttribute(inner.matches('use') ? 'href' : 'src')?.split(/[/#]/).pop() ?? '')])
    .some((hint) => family.some((word) => hasWords(word) && !/^(menu|main|x)$/.test(word) && ` ${hint} `.includes(` ${word} `)));
  const icons = tree(root).filter((el) => isClickable(el) && !el.matches(FIELD) && tree(el).length < 16 && !/[\p{L}\p{N}]{3}/u.test(textOf(el)));
  return firstOf(byName(icons, name), family.flatMap((word) => byName(icons, word)), matches(icons.filter(drawn)), byName(icons, name, true));
}

/** @type {(root: El, name: string, selector?: string) => Match[]} */
function controlsIn(root, name, selector = '*') {
  const isOne = (/** @type {El | undefined} */ el) => el && isClickable(el) && el.matches(selector) && (!el.matches(FIELD) || el.matches(BOX));
  const whole = byName(tree(root).filter((el) => isOne(el) && !el.control?.matches(BOX)), name);
  const ownerOf = (/** @type {El} */ el) => upFrom(el).slice(0, 7).find((outer) => outer.matches(CONTROL)) ?? upFrom(el).slice(0, 7).find(isClickable);
  // One line of a card names it, but "Delete" does not name "Delete all".
  const pieces = name ? labelsIn(root, name).filter(({ el }) => isOne(ownerOf(el)) && !whole.some((match) => contains(match.el, el))
    && (linesOf(ownerOf(el) ?? el).includes(textOf(el)) || textOf(ownerOf(el) ?? el).length > 60)) : [];
  return firstOf([...whole, ...pieces.map(({ el, rank }) => ({ el, rank: rank + 1 }))], iconsIn(root, name).filter(({ el }) => isOne(el) && !/\p{L}{2}/u.test(nameOf(el))));
}

/** Of several regions that fit "the table", only the largest list outside the site's menus counts. @type {(root: El, noun: string) => Match[]} */
function mainItems(root, noun) {
  const { kind, name = '' } = found.get(root) ?? {};
  const rivals = kind === 'region' ? regionsIn(body(), name).filter((el) => el !== root) : [];
  const weight = (/** @type {El} */ el) => (el.closest(CHROME) ? -1 : areaOf(itemsIn(el, noun)));
  return rivals.some((el) => weight(el) > weight(root)) ? [] : matches(itemsIn(root, noun));
}

/** Buttons in the top dialog, or else in the form being filled, whose names fit. @type {(root: El, pattern: RegExp) => Match[]} */
const answersIn = (root, pattern) => matches(all(dialogsIn(root).at(-1) ?? /** @type {El} */ (document.activeElement)?.form ?? root, `${BUTTON}, a`).filter((el) => isSeen(el) && pattern.test(nameOf(el))));

/** @type {Record<string, (root: El, name: any) => Match[]>} */
export const FINDERS = {
  button: (root, name) => controlsIn(root, name, BUTTON),
  link: (root, name) => controlsIn(root, name, 'a, [role=link]'),
  menuItem: (root, name) => controlsIn(root, name, '[role^=menuitem]'),
  control: controlsIn,
  tabButton: (root, name) => firstOf(controlsIn(root, name, '[role=tab]'), controlsIn(root, name)
    .filter(({ el }) => !all(root, '[role=tab]').length || upFrom(el).slice(0, 4).some((outer) => hinted(outer, /\btabs?$/)))),
  option: (root, name) => firstOf(controlsIn(root, name, `${OPTION}, [role^=menuitem]`), labelsIn(root, name).filter(({ el }) => (isNew(el) || el.closest('li')) && !el.closest('[role=combobox]'))),
  checkbox: (root, name) => firstOf(boxesIn(root, '[type=checkbox], [role=checkbox], [role=switch]', name), name ? byName(all(root, '[aria-pressed], [aria-checked]'), name) : []),
  radio: (root, name) => boxesIn(root, '[type=radio], [role=radio]', name),
  field: (root, name) => firstOf(namedFields(fieldsIn(root).filter((el) => !el.matches(BOX)), name), cellsIn(root, name).flatMap(({ el }) => matches(fieldsIn(el)))),
  dropdown: (root, name) => namedFields(fieldsIn(root, 'select'), name),
  fileInput: (root, name) => {
    const inputs = /** @type {El[]} */ (tree(root).flatMap((el) => [...el.querySelectorAll(':scope > [type=file]')]));
    return firstOf(namedFields(inputs, name), matches(inputs.filter((el) => holdsText(upFrom(el).slice(1, 4).map(textOf).find(Boolean) ?? '', name))));
  },
  icon: iconsIn,
  image: (root, name) => byName(all(root, 'img, [role=img]'), name, true),
  heading: (root, name) => byName(tree(root).filter(isHeading), name),
  text: (root, name) => matches(holders(root, name)),
  entry: entries,
  label: labelsIn,
  message: (root, tone) => matches(messagesIn(root).filter((el) => !tone || toneOf(el) === tone)),
  quotedMessage: (root, words) => matches(holders(root, words).filter((el) => !el.closest(`${CONTROL}, label`) || inNotice(el))),
  valueOf: valuesIn,
  row: (root, name) => (name ? entries(root, name).flatMap(({ el, rank }) => {
    const row = rowAround(el);
    return row ? [{ el: row, rank: rank + (row.closest(CHROME) ? RANK.hint : row.matches('tr, [role=row]') ? 0 : 0.5) }] : [];
  }) : mainItems(root, '')),
  items: mainItems,
  columnHeader: headersIn,
  column: cellsIn,
  section: sectionsIn,
  dialog: (root, name) => dialogsIn(root).map((el) => ({ el, rank: name ? rankDialog(el, name) : 0 })),
  region: (root, name) => matches(regionsIn(root, name)),
  frame: (root, name) => byName(all(root, 'iframe'), name, true),
  accountField: (root) => fieldsFor(/** @type {El} */ (all(root, '[type=password]')[0]?.form) ?? root, /e-?mail|user ?name|log ?in|account/),
  codeField: (root) => fieldsFor(root, /one.time.code|\b(t?otp|2fa|mfa|code|token)\b/).slice(0, 1),
  searchField: (root) => firstOf(fieldsFor(root, /search/), fieldsFor(root, /\b(filter|find|query|q)\b/)),
  submitButton: (root) => answersIn(root, SUBMITS),
  confirmButton: (root, verb) => firstOf(answersIn(root, AFFIRMS), verb ? byName(dialogsIn(root).flatMap((el) => all(el, BUTTON)), verb, true) : []),
  cancelButton: (root) => (root !== body() || dialogsIn(root).length ? answersIn(root, REFUSES) : []),
  closeButton: (root) => (root !== body() || dialogsIn(root).length ? firstOf(answersIn(root, /^(close|dismiss|skip|not now|no,? thanks|got it)\b/), iconsIn(dialogsIn(root).at(-1) ?? root, 'close')).slice(0, 1) : []),
  testId: (root, id) => matches(tree(root).filter((el) => [el.dataset?.testid, el.dataset?.test, el.dataset?.cy].includes(id))),

  // These take an element that has been found, and keep it or go on from it.
  showing: (el, words) => (holdsText(textOf(el), words) ? [found.get(el) ?? { el, rank: 0 }] : []),
  atSide: (el, side) => {
    const [x, y] = [(boxOf(el).x + boxOf(el).width / 2) / innerWidth, (boxOf(el).y + scrollY + boxOf(el).height / 2) / Math.max(body().scrollHeight, side.includes('top') ? innerHeight : 0)];
    const depth = Math.max(...side.split(' ').map((/** @type {'left'} */ edge) => ({ left: x, right: 1 - x, top: y, bottom: 1 - y })[edge]));
    return depth > 0.55 ? [] : [{ el, rank: Number(depth > 0.25) }];
  },
  below: (el) => matches(tree(body()).filter((other) => isBelow(other, el))),
  above: (el) => matches(tree(body()).filter((other) => isBelow(el, other))),
  around: (el) => matches([upFrom(el).slice(0, 5).findLast((outer) => !outer.matches('form') && fieldsIn(outer).length <= 1) ?? el]),
  face: (el) => matches([/^(row|items|columnHeader)$/.test(found.get(el)?.kind ?? '') ? all(el, `a[href], ${BUTTON}`).find((link) => hasWords(textOf(link)) && linesOf(el).find(hasWords) === linesOf(link)[0]) ?? el : faceOf(el)]),
};

/** @type {(lower: El, upper: El) => boolean} */
const isBelow = (lower, upper) => boxOf(lower).top >= boxOf(upper).bottom - 2 && boxOf(lower).left < boxOf(upper).right && boxOf(upper).left < boxOf(lower).right;

/** @type {<T>(list: T[], test: (item: T) => unknown) => T[]} */
export const preferring = (list, test) => firstOf(list.filter(test), list);

/** Those of the best rank: an exact name beats one in another case. @type {(list: Match[]) => Match[]} */
export function best(list) {
  const least = Math.min(...list.map(({ rank }) => rank));
  return list.filter(({ rank }) => rank === least);
}

/** @type {(root: El, kind: string, name: string) => El[]} */
export function query(root, kind, name) {
  const fitting = FINDERS[kind](root, name).filter(({ rank }) => rank < RANK.none);
  if (/^(below|above|face)$/.test(kind)) return fitting.map(({ el }) => el);
  const rendered = fitting.filter(({ el }) => kind === 'fileInput' || el.checkVisibility({ visibilityProperty: true }) || isShown(el));
  const kept = best(preferring(preferring(rendered, ({ el }) => isShown(el)), ({ el }) => !(el.matches(`${CONTROL}, ${FIELD}`) && isCovered(el))));
  const els = [...new Set(kept.map((match) => match.el))];
  for (const match of kept) found.set(match.el, { kind, name, ...match });
  return (kind === 'section' ? outermost(els) : innermost(els.filter((el) => !els.some((outer) => outer !== el && outer.matches(CONTROL) && !el.matches(CONTROL) && contains(outer, el))))).sort(readingOrder);
}

/** Whether an element lies under a dialog or another large layer. @type {(el: El) => boolean} */
export function isCovered(el) {
  const { x, y, width, height } = boxOf(faceOf(el));
  const hit = document.elementFromPoint(Math.min(Math.max(x + width / 2, 1), innerWidth - 1), Math.min(Math.max(y + height / 2, 1), innerHeight - 1));
  const layer = upFrom(/** @type {El} */ (hit)).find((outer) => /fixed|absolute/.test(styleOf(outer).position));
  return !!el.closest('[inert]') || (!!layer && !isOnTop(faceOf(el)) && !contains(layer, el) && boxOf(layer).height > innerHeight * 0.3)
    || (!!document.querySelector('dialog:modal') && !el.closest('dialog:modal'));
}

/** The address that a click opens or the form that it sends, or "" when a script decides. @type {(el: El) => string} */
const effectOf = (el) => (el.onclick ? '' : el.matches('a[href]:not([href=""], [href="#"], [href^=javascript])') ? el.href
  : el.type === 'submit' && el.form && !el.closest('form tr, form li') ? [[...document.forms].indexOf(el.form), el.name, el.value, el.formAction].join() : '');

/** The indexes of the elements that an action could be for. Several are a tie. @type {(els: El[]) => number[]} */
export function pick(els) {
  const [dialog] = els.length > 1 ? dialogsIn(body()).slice(-1) : [];
  /** @type {((el: El) => unknown)[]} */
  const reasons = [
    (el) => dialog && contains(dialog, el) || el.closest('[role=menu], [role=listbox]'),
    (el) => el.href !== location.href,
    (el) => el.form && el.form === /** @type {El} */ (document.activeElement)?.form && el.matches(BUTTON),
    (el) => !el.matches(':disabled'),
  ];
  const reached = preferring(preferring(els, (el) => !isCovered(el)), isShown);
  const left = reasons.reduce(preferring, best(reached.map((el) => found.get(el) ?? { el, rank: 0 })).map(({ el }) => el));
  return (left.every((el) => effectOf(el) && effectOf(el) === effectOf(left[0])) ? left.slice(0, 1) : left).map((el) => els.indexOf(el));
}
