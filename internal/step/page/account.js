// Finds the way in and out of an account: the log-in form's fields, and the menus that may hold "Log out".

import { markupStems } from './clues.js';
import { worked } from './history.js';
import { findIcons } from './icons.js';
import { mainName } from './names.js';
import { unnested } from './pick.js';
import { cluesOf, firstOf, formOf, typeable, typeOf } from './purposes.js';
import { boxOf } from './reach.js';
import { controls, fields, inChrome, isField, leadsAway, opensMenu, roleOf } from './roles.js';
import { holds, itemsIn, page, spotOf, textOf } from './scan.js';
import { isExpanded } from './states.js';
import { fold, RANK, rankName } from './words.js';

export const passwordFields = () => fields().filter((item) => item.shown && typeOf(item) === 'password');

/** The password fields, but where a page has several forms, those of the one in use or else of the one that logs in. */
export function logInPasswords() {
  const all = passwordFields();
  const used = worked.field && page.of.get(worked.field);
  const logsIn = (/** @type {Item} */ item) => controls().some((button) => roleOf(button) === 'button' && holds(formOf(item), button) && rankName('log in', mainName(button)) < RANK.none);
  return [all.filter((item) => used && holds(formOf(item), used)), all.filter(logsIn)].find((some) => some.length) ?? all;
}

export function accountField() {
  const plain = typeable().filter((item) => item.shown && typeOf(item) !== 'password' && !/search/.test(cluesOf(item)));
  const likely = plain.filter((item) => /e ?-?mail|user ?(name|id)?\b|log ?in|account|identifier/.test(cluesOf(item)));
  const [password] = logInPasswords();
  if (!password) return firstOf(likely.filter((item) => !/newsletter|subscribe/.test(fold(textOf(formOf(item))) + cluesOf(item))));
  const beside = (/** @type {Item[]} */ items) => items.filter((item) => item.first < password.first && holds(formOf(password), item));
  return firstOf(beside(likely).filter((item) => /e ?-?mail|user ?name/.test(cluesOf(item))), beside(likely), beside(plain).slice(-1));
}

/** Controls that open a menu, the likeliest to be the account's first. */
export function menuOpeners() {
  const pictured = ['user', 'hamburger'].flatMap((name) => findIcons(name).map((spot) => spot.item));
  const others = controls().filter((item) => item.shown && item.to - item.from < 80 && !isField(item) && isExpanded(item) !== true
    && (isAccounts(item) || ((opensMenu(item) || item.el.matches('[aria-expanded], summary')) && (inChrome(item) || isInCorner(item)))));
  const likelihood = (/** @type {Item} */ item) => 4 * Number(isAccounts(item)) + 2 * Number(isInCorner(item)) + Number(pictured.includes(item));
  return unnested([...new Set([...pictured, ...others])].map((item) => spotOf(item))).map(({ item }) => item)
    .filter((item) => item.shown && !leadsAway(item) && !/delete|remove|log ?out|sign ?out/.test(fold(mainName(item))))
    .sort((a, b) => likelihood(b) - likelihood(a) || (isInCorner(a) ? b.first - a.first : 0));
}

/** Controls in a corner that show whose account this is. */
export const menuOpenersOfAccount = () => controls().filter((item) => item.shown && item.to - item.from < 80 && !isField(item) && !leadsAway(item) && isInCorner(item) && isAccounts(item));

/**
 * Whether a control of the site's frame shows an avatar or an address, or is called the user's.
 * @param {Item} item
 */
const isAccounts = (item) => (inChrome(item) || isInCorner(item) || opensMenu(item))
  && (/\S@\S/.test(textOf(item)) || itemsIn(item).slice(0, 12).some((inner) => markupStems(inner).some((stem) => /^(gr)?avatar$|^(account|user(nam)?|profil)$/.test(stem))));

/**
 * Whether an element is where sites keep the account's menu: at the top right or the bottom left.
 * @param {Item} item
 */
export function isInCorner(item) {
  const box = boxOf(item);
  return (box.top + scrollY < 70 && box.left > innerWidth * 0.6) || (box.bottom > innerHeight - 90 && box.bottom <= innerHeight && box.right < innerWidth * 0.25);
}
