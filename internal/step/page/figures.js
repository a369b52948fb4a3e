// Finds the values that a person knows by their form, where no caption names them.
import { contentOf } from './clues.js';
import { channelsOf } from './colours.js';
import { boxOf, isLevelWith, seeable } from './reach.js';
import { inContent } from './regions.js';
import { hinted, isControl, isField, isHeading, roleOf } from './roles.js';
import { lists } from './rows.js';
import { closest, holds, itemsIn, lineAround, linedText, linesOf, outermost, page, spotOf, textOf, textSpot } from './scan.js';
import { isOnButton } from './subjects.js';
import { findColumns } from './tables.js';
import { fold, hasWords, holdsText, RANK, sameValue, stemsOf } from './words.js';

/** An amount of money that opens a line, or a part of one, with what it is for. */
const PRICE = /(?<=^|[·•|] )-?[$€£¥]\d[\d.,]*( (per|a|each|\/) ?\p{L}*)?(?=$| [·•|])/gmu;

/**
 * Whether an element is a word or two on a patch of their own.
 * @param {Item} item
 */
function isBadge(item) {
  if (item.to === item.from || item.to - item.from > 30 || !/^\p{L}[\p{L} -]+$/u.test(textOf(item)) || closest(item, (outer) => isControl(outer) || isField(outer), 3)) return false;
  const isPatch = parseFloat(item.style.borderTopLeftRadius) > 0 && (channelsOf(item.style.backgroundColor)[3] > 10 || parseFloat(item.style.borderTopWidth) > 0) && boxOf(item).height < 40;
  return (isPatch || hinted(item, /\b(badge|chip|tag|pill|status)$/)) && !hinted(item, /\bavatar\b/) && textOf(item).length > 2;
}

/** @param {Stretch} holder */
const badgesIn = (holder) => outermost(itemsIn(holder).filter((item) => item.shown && isBadge(item))).map((item) => spotOf(item));

/** @param {Stretch} holder */
const pricesIn = (holder) => [...page.text.slice(holder.from, holder.to).matchAll(PRICE)].slice(0, 30).map(({ index, 0: price }) => textSpot(holder.from + index, holder.from + index + price.length));

/**
 * Whether a value has a caption after all: its table's, one on its left, or the only other line of its tile. The holder's title is none.
 * @param {Spot} value
 * @param {Stretch} holder
 */
function hasCaption({ item, from }, holder) {
  const end = from + page.text.slice(from).search(/\S/) - 1;
  const before = end > holder.from ? textSpot(end - 1, end) : undefined;
  if (closest(item, (outer) => roleOf(outer) === 'cell' || outer.el.localName === 'dd', 3)) return true;
  if (!before || /[·•|]/.test(page.text[end - 1]) || closest(before.item, (outer) => outer.el.localName === 'h1' || isBadge(outer), 3) || (lineAround(before).from <= holder.from + 1 && holder.first !== contentOf().first)) return false;
  return isLevelWith(before.item, item) || textOf(before.item).endsWith(':') || !!closest(before.item, isHeading, 2)
    || linesOf(closest(item, (outer) => holds(outer, before.item)) ?? item).length === 2;
}

/** @type {Record<string, (holder: Stretch) => Spot[]>} */
const FORMS = { status: badgesIn, state: badgesIn, price: pricesIn, cost: pricesIn, balance: pricesIn, amount: pricesIn };

/**
 * The status or the price of an entry, or with no scope that of the thing which the page is about.
 * @param {string} wanted
 * @param {Spot[] | null} scopes
 * @returns {Spot[]}
 */
export function valuesByForm(wanted, scopes) {
  if (!Object.hasOwn(FORMS, fold(wanted)) || (scopes?.length ?? 1) !== 1) return [];
  const holder = scopes?.[0] ?? contentOf();
  const others = lists().filter(({ rows, standing }) => standing < 2 || (standing < 3 && rows.length > 1 && rows.every((row) => linesOf(row).length > 2)))
    .flatMap(({ rows }) => rows).filter((row) => row.first > holder.first && !row.el.querySelector('h1'));
  return FORMS[fold(wanted)](holder).slice(0, 30).filter((spot) => inContent(spot.item) && seeable(spot.item) && !hasCaption(spot, holder) && !others.some((row) => holds(row, spot))).map((spot) => ({ ...spot, rank: RANK.hint, name: wanted }));
}

/**
 * Whether an entry, or the table that it is in, has a word of a caption.
 * @param {Spot} entry
 * @param {string} caption
 */
export const mentionsCaption = (entry, caption) => stemsOf(caption).some((stem) => stemsOf(textOf(entry)).includes(stem)) || findColumns(caption).length > 0;

/** @param {Spot} line */
const formOfLine = (line) => (closest(line.item, isBadge, 2) ? 'badge' : /[$€£¥]/.test(textOf(line)) ? 'money' : /\d/.test(textOf(line)) ? 'figure' : 'words');

/**
 * Whether an entry has a value that needs no caption, because nothing else in it could be taken for it.
 * @param {Spot} entry
 * @param {string} wanted
 * @returns {boolean | string} a string says why there is no verdict
 */
export function showsAlone(entry, wanted) {
  if (!holdsText(linedText(entry), wanted)) return false;
  const lines = [...page.text.slice(entry.from, entry.to).matchAll(/.+/g)].map(({ index, 0: line }) => textSpot(entry.from + index, entry.from + index + line.length))
    .slice(1).filter((line) => hasWords(textOf(line)) && !isOnButton(line.item));
  const line = lines.find((one) => sameValue(textOf(one), wanted));
  const isAlone = line && roleOf(entry.item) !== 'row' && lines.every((other) => other === line || formOfLine(other) !== formOfLine(line));
  return !!isAlone || 'its entry shows that, but does not say as what; use the caption that the page has, or say that the entry shows it';
}
