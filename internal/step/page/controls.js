// Finds things to click by their names.
import { attributeStems, describes, topicStems } from './clues.js';
import { popups } from './dialogs.js';
import { isFresh, openedAround } from './history.js';
import { findIcons } from './icons.js';
import { named, namesOf } from './names.js';
import { firstOf } from './purposes.js';
import { boxOf } from './reach.js';
import { inContent } from './regions.js';
import { controls, isBox, isClickable, isControl, isField, isTab, kindOf, leadsAway, roleOf, withRole } from './roles.js';
import { rowAround } from './rows.js';
import { closest, holds, itemsIn, lineAround, linesOf, memo, occurrences, page, spotOf, textOf, textSpot } from './scan.js';
import { linesNamed } from './sections.js';
import { hasState } from './states.js';
import { isRecord } from './tables.js';
import { bareName, fold, hasWords, holdsText, isSetOff, RANK, rankName, rankOption, stemOf, wordsOf } from './words.js';


/**
 * The control that an element is, or is part of.
 * @param {Item} item
 */
export const ownerOf = (item) => closest(item, isControl, 6) ?? closest(item, isClickable, 6) ?? item;

/**
 * Elements whose whole text is the name, unless that is half of a button's label.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findLabels = (wanted) => memo(`labels ${wanted}`, () => {
  const lines = linesNamed(wanted).filter((line) => line.rank < RANK.someWords);
  const starts = new Set(lines.map((line) => line.from));
  const inline = occurrences(wanted).filter((found) => !closest(found.item, isControl) && !starts.has(lineAround(found).from))
    .map((found) => ({ ...found, rank: rankName(wanted, textOf(found.item)) + 1, name: bareName(textOf(found.item)) }));
  return [...lines, ...inline].filter((spot) => spot.rank < RANK.none && !isHalfLabel(spot));
});

/**
 * Whether more words follow on the same line of the same button: "Delete" in "Delete all".
 * @param {Spot} piece
 */
function isHalfLabel(piece) {
  const owner = ownerOf(piece.item);
  if (owner === piece.item || ['option', 'treeitem'].includes(roleOf(owner)) || owner.to - owner.from > 60) return false;
  const box = boxOf(piece.item);
  const others = [{ from: owner.from, to: piece.from }, { from: piece.to, to: owner.to }].flatMap(({ from, to }) => {
    const at = page.text.slice(from, to).search(/\S/);
    return at < 0 ? [] : textSpot(from + at, from + at + 1);
  });
  return others.some(({ item }) => {
    const other = boxOf(item);
    const beside = other.top < box.bottom - 2 && other.bottom > box.top + 2 && Math.max(other.left - box.right, box.left - other.right) < 12;
    return beside && /\p{L}{2}/u.test(textOf(item)) && item.style.fontSize === piece.item.style.fontSize;
  });
}

/**
 * Anything that can be clicked and bears the name.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findControls = (wanted) => memo(`controls ${wanted}`, () => {
  const all = controls().filter((item) => !isField(item) || isBox(item));
  if (!wanted) return all.filter(isControl).map((item) => spotOf(item));
  const whole = named(all.filter((item) => !labelsField(item) && !selectsRow(item)), wanted);
  const owners = new Set(whole.map((spot) => spot.item));
  const pieces = findLabels(wanted).filter((piece) => isClickable(ownerOf(piece.item)) && !owners.has(ownerOf(piece.item))
    && !closest(piece.item, labelsField, 3) && (isControl(ownerOf(piece.item)) || invites(piece.item)));
  const icons = findIcons(wanted, true).map((spot) => ({ ...spot, rank: RANK.synonym + 1 }));
  return [...whole, ...(whole.length || pieces.length ? [] : describedLinks(wanted)), ...all.filter((item) => namesItsObject(item, wanted)).map((item) => spotOf(item, RANK.respelled + 1, wanted)), ...pieces.map((piece) => ({ ...piece, rank: piece.rank + 1 })), ...icons];
});

/**
 * Links that several words describe. Following a link changes nothing, so it may be named more freely than a button:
 * by the title in its text, as "March invoice" for "Invoice for March", or with a noun for what it leads to.
 * @param {string} wanted
 */
function describedLinks(wanted) {
  if (wordsOf(wanted).length < 2 || /^(delete|remove|reset|cancel)\b/i.test(wanted)) return [];
  const [, name, noun] = /^(.+) (\p{Ll}+)$/u.exec(wanted) ?? [];
  const fits = (/** @type {Item} */ link, /** @type {string} */ line) => rankOption(wanted, line) < RANK.none
    || rankName(wanted, line.replace(/^(.+?)(?: for| of|:) (.+)$/, '$2 $1')) < RANK.none
    || (!!noun && rankName(name, line) < RANK.none && [...topicStems(), ...attributeStems(link.el, ['href', 'class'])].includes(stemOf(noun)));
  const links = controls().filter((item) => item.shown && leadsAway(item) && item.to - item.from < 400 && !item.el.matches('[data-method], [data-turbo-method]'));
  return links.filter((item) => linesOf(item).some((line) => fits(item, line))).map((item) => spotOf(item, RANK.someWords, wanted));
}

/**
 * Whether an icon is labelled with the name and then only what it acts on: "Edit this note", or "Edit Kayak" in Kayak's row.
 * One labelled "Show sidebar" is called by what it shows.
 * @param {Item} item
 * @param {string} wanted
 */
function namesItsObject(item, wanted) {
  if (hasWords(textOf(item))) return false;
  if (namesOf(item).some(({ text }) => /^(toggle|show|open|view) /i.test(text) && rankName(wanted, text.replace(/^\S+ (the )?/, '')) < RANK.synonym)) return true;
  const object = namesOf(item).find(({ text }) => fold(text).startsWith(`${fold(wanted)} `))?.text.slice(wanted.length + 1);
  return !!object && (/^((to|of|for|from|on) )?(this|the) \S+$|^(record|item|row|entry)$/i.test(object) || holdsText(textOf(rowAround(item) ?? item), object.replace(/^(for|of) |['"]/g, '')));
}

/**
 * Whether a box only borrows its name from the next cell. A click on that name is for the row.
 * @param {Item} item
 */
const selectsRow = (item) => isBox(item) && namesOf(item).every((name) => name.weak) && !!closest(item, (outer) => roleOf(outer) === 'cell' && outer.to === outer.from, 5);

/**
 * A label stands for its field, which is found by that name itself.
 * @param {Item} item
 */
function labelsField({ el }) {
  const field = el instanceof HTMLLabelElement && el.control && page.of.get(el.control);
  return !!field && isBox(field) && !field.absent;
}

/**
 * Whether text is itself meant for clicking, and not merely inside something large that listens.
 * @param {Item} item
 */
const invites = (item) => item.style.cursor === 'pointer' || ownerOf(item).to - ownerOf(item).from < 200;

/**
 * The finder for controls of one kind.
 * @param {string} kind
 */
export const controlsOfKind = (kind) => (/** @type {string} */ wanted) =>
  findControls(wanted).filter((spot) => kindOf(ownerOf(spot.item)) === kind);

/**
 * Tabs by their markup, or else controls that stand as tabs do. On a page that marks none, any control outside a form.
 * @param {string} wanted
 */
export function findTabs(wanted) {
  const marked = memo('has tabs', () => controls().some((item) => item.shown && isTab(item)));
  const tabs = findControls(wanted).filter((spot) => closest(spot.item, isTab, 4));
  return tabs.length || !wanted ? tabs : findControls(wanted).filter(({ item }) => (marked ? standsInStrip(item) : !item.el.closest('form')));
}

/**
 * Whether a control is one of a few alike, of which one is marked as the current.
 * @param {Item} item
 */
export function standsInStrip(item) {
  const owner = ownerOf(item);
  const strip = closest(owner.parent, (outer) => outer.to - outer.from > owner.to - owner.from + 1, 2);
  return !!strip && strip.to - strip.from < 400 && itemsIn(strip).some((other) => other.el.localName === owner.el.localName && other.shown && hasState(other, 'selected'));
}

/**
 * Options by their role, or else entries of a list that the steps opened.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findOptions(wanted) {
  const offered = (/** @type {Spot} */ spot) => ['option', 'menuitem'].includes(roleOf(ownerOf(spot.item)));
  const byRole = findControls(wanted).filter((spot) => spot.item.shown && offered(spot));
  if (byRole.length || !wanted) return byRole;
  const inPart = withRole('option').map((item) => spotOf(item, rankOption(wanted, textOf(item)), wanted)).filter((spot) => spot.rank < RANK.none);
  if (inPart.length) return inPart;
  const inList = (/** @type {Item} */ item) => (openedAround(item) && roleOf(/** @type {Item} */ (openedAround(item))) !== 'dialog')
    || (isFresh(item, false) && (roleOf(ownerOf(item)) === 'listitem' || isClickable(ownerOf(item)) || popups().some((popup) => holds(popup, item))));
  const isData = (/** @type {Item} */ item) => !openedAround(item) && !!closest(item, (outer) => roleOf(outer) === 'cell', 3) && !!closest(item, (outer) => roleOf(outer) === 'row' && isRecord(outer));
  return findLabels(wanted).filter((spot) => inList(spot.item) && !isData(spot.item) && !closest(spot.item, (item) => roleOf(item) === 'combobox', 3));
}

/**
 * What takes a click that a step aims at a whole row or header: the link that names it, if it has one.
 * @param {Item} item
 */
export function mainLinkOf(item) {
  if (isControl(item)) return item;
  const links = itemsIn(item).filter((inner) => inner.shown && (roleOf(inner) === 'link' || roleOf(inner) === 'button') && hasWords(textOf(inner)));
  const leading = links.find((link) => link.from === item.from || textOf(link) === textOf(item) || closest(link, (outer) => roleOf(outer) === 'heading', 2) || link.el.querySelector('h1, h2, h3, h4'));
  return leading ?? links.find((link) => !isClickable(item) && /^(view|open|show|details|read more)$/i.test(textOf(link))) ?? item;
}

/**
 * The links, options and folds whose titles have some words. None of these does more than show or choose something.
 * A name must be set off from the rest of the title, since "Dune" is not "Dune Messiah"; a description need not be.
 * @param {string} wanted
 */
export function findMentions(wanted) {
  const onlyShows = (/** @type {Item} */ item) => (leadsAway(item) && !item.el.matches('[data-method], [data-turbo-method]')) || roleOf(item) === 'option' || item.el.matches('summary, [aria-expanded]:not([aria-haspopup])');
  const fits = (/** @type {Spot} */ found) => describes(wanted) || isSetOff(textOf(lineAround(found)), found.from - lineAround(found).from, wanted);
  const owners = occurrences(wanted).filter(fits).flatMap(({ item }) => closest(item, onlyShows, 5) ?? []);
  return firstOf([...new Set(owners)].filter((item) => inContent(item) && !/^(delete|remove|reset|cancel|(log|sign) ?out|(un)?subscribe|archive|disable|deactivate|revoke|leave|close|approve|reject|send|pay|stop|clear|mark|(un)?publish)\b/i.test(textOf(item))));
}

/**
 * The entries of the site's menus that show only their icons, as a folded sidebar's do.
 * @param {string} wanted
 */
export const foldedEntries = (wanted) => named(controls().filter((item) => item.shown && item.to === item.from && (leadsAway(item) || roleOf(item) === 'menuitem')), wanted);
