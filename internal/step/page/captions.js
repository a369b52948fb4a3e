// Finds the value that stands beside or under a caption.
import { describes } from './clues.js';
import { valuesByForm } from './figures.js';
import { ariaName } from './names.js';
import { boxOf, seeable } from './reach.js';
import { hinted, hintsOf, inChrome, isClickable, isControl, isField, roleOf } from './roles.js';
import { lists } from './rows.js';
import { childItems, closest, holds, itemsIn, lineAround, linesOf, occurrences, outermost, page, spotOf, textOf, textSpot } from './scan.js';
import { linesNamed } from './sections.js';
import { cellsUnder, findColumns, isHeaderRow, isRecord } from './tables.js';
import { bareName, hasWords, RANK, rankName, wordsOf } from './words.js';


/**
 * @param {string} wanted
 * @param {Spot[] | null} scopes which will pick among the cells of a column
 * @returns {Spot[]}
 */
export function findValues(wanted, scopes) {
  const scoped = !!scopes;
  const sameName = findColumns(wanted);
  const columns = sameName.length ? sameName : findColumns(wanted.replace(/ (day|date|name|number|count|value|time)$/, '')).filter(({ rank }) => rank < RANK.someWords);
  const cells = columns.map(cellsUnder).filter((column) => scoped || column.length === 1).flat().map((cell) => ({ ...cell, rank: cell.rank + (scoped ? 0 : 1.5) }));
  const found = [...occurrences(wanted).flatMap((spot) => inLine(spot, wanted)), ...linesNamed(wanted).flatMap(afterLine), ...cells];
  return [...found.filter((spot) => seeable(spot.item)), ...valuesByMarkup(wanted), ...valuesByForm(wanted, scopes), ...(scopes?.length === 1 && !cells.length ? valuesByAlignment(wanted, scopes[0]) : [])];
}

/**
 * A value on its caption's own line: "Total: 12", "Total $12" or "12 items".
 * @param {Spot} found
 * @param {string} wanted
 * @returns {Spot[]}
 */
function inLine(found, wanted) {
  const line = lineAround(found);
  const [before, after] = [page.text.slice(line.from, found.from), page.text.slice(found.to, line.to)];
  const opening = /[^|·•;,.]*$/.exec(before)?.[0].trimStart() ?? '';
  const pair = /^([^:|·•;.]{0,30}?)\s*[:=]\s*(\S[^|·•]*)/.exec(after) ?? /^()\s+(?:is |- )?(\(?[-+$€£¥#]?\s?\d[^|·•]*)/.exec(after);
  if (pair && !opening.includes(':')) {
    const caption = opening + page.text.slice(found.from, found.to) + pair[1];
    // "Shelf: Holiday" over a page heads all of it.
    const titlesPage = describes(wanted) && !!found.item.el.closest('h1, h2') && !/\d/.test(pair[2]);
    const from = found.to + pair[0].length - pair[2].length;
    return [{ ...textSpot(from, found.to + pair[0].trimEnd().length), rank: rankName(wanted, caption, true) + (titlesPage ? RANK.someWords : 0), name: bareName(caption) }].filter((spot) => spot.rank < RANK.none);
  }
  const count = /(?<!\S)[$€£]?\d[\d.,]*(?= $)/.exec(before);
  return count ? [{ ...textSpot(line.from + count.index, found.from - 1), rank: RANK.someWords, name: wanted }] : [];
}

/**
 * The value after a line that is all caption, or before it on a tile that ends with its caption.
 * @param {Spot} line
 * @returns {Spot[]}
 */
function afterLine(line) {
  const row = closest(line.item, (item) => roleOf(item) === 'row', 3);
  const said = textOf(line);
  if (line.item.el.closest('th + td, dt + dd')?.textContent?.trim() === said) return []; // it is itself a value
  if ((row && (isHeaderRow(row) || isRecord(row))) || /:\s*\S/.test(said) || (line.rank >= RANK.someWords && (/\d|[.!?]$/.test(said) || wordsOf(said).length > 5))) return [];
  const pair = closest(line.item, (item) => hasWords(page.text.slice(line.to, item.to) + page.text.slice(item.from, line.from)), 4);
  const control = closest(line.item, isControl, 3);
  if (!pair || (control && (!holds(control, pair) || hinted(control, /\bstep( header)?$/))) || (inChrome(line.item) && !said.endsWith(':') && !control && (linesOf(pair).length > 2 || itemsIn(pair).some(isClickable)))) return [];
  const opens = /^\s?[$€£]?[\d.,]+[%kKM]?\n$/.test(page.text.slice(pair.from, line.from)) && childItems(pair).length <= 3;
  const follows = !opens && hasWords(page.text.slice(line.to, pair.to));
  const value = follows ? nextValue(line, pair) : opens || childItems(pair).length === 2 ? textSpot(pair.from + (pair.from ? 1 : 0), line.from - 1) : null;
  const captionsField = value && page.items.slice(line.first, value.first).some((item) => item.shown && isField(item));
  // A card's title heads all its lines, and captions the first only if that is a figure.
  const titlesCard = value && !!closest(line.item, (item) => roleOf(item) === 'heading', 2) && linesOf(pair).length > 3 && pair.to - pair.from < 400 && pair.from >= line.from - 1 && !/\d/.test(textOf(value));
  return value && !captionsField && !titlesCard ? [{ ...value, rank: line.rank + 1, name: line.name }] : [];
}

/**
 * @param {Spot} line
 * @param {Item} pair
 */
function nextValue(line, pair) {
  const start = line.to + page.text.slice(line.to, pair.to).search(/[^\n\s:][^\n]*?(?<=[\p{L}\p{N}])|[\p{L}\p{N}]/u);
  const next = textSpot(start, lineAround({ from: start, to: start }).to);
  const sibling = closest(next.item, (item) => item.parent === pair);
  return sibling && sibling.from >= line.to && sibling.to - sibling.from < 200 ? spotOf(sibling) : next;
}

/**
 * What a row has under a column's title, in a table that only its layout makes one.
 * @param {string} wanted
 * @param {Spot} row
 * @returns {Spot[]}
 */
function valuesByAlignment(wanted, row) {
  const list = lists().find(({ rows }) => rows.includes(row.item));
  const title = linesNamed(wanted).findLast((line) => line.rank < RANK.someWords && line.to <= row.from);
  const titles = title && closest(title.item, (outer) => childItems(outer).filter((child) => child.to > child.from).length > 1, 3);
  if (!title || !titles || titles.to > row.from || boxOf(titles).height > 70 || hasWords(page.text.slice(titles.to, (list?.rows[0] ?? row).from))) return [];
  const column = boxOf(childItems(titles).find((child) => holds(child, title)) ?? title.item);
  const isUnder = (/** @type {Item} */ cell) => Math.abs(boxOf(cell).left - column.left) < 12 && Math.abs(boxOf(cell).right - column.right) < 12;
  return outermost(itemsIn(row).filter((cell) => cell.shown && cell.to > cell.from && isUnder(cell))).map((cell) => spotOf(cell, title.rank + 1, title.name));
}

/**
 * A short text that only its markup names: "cart-count".
 * @param {string} wanted
 */
function valuesByMarkup(wanted) {
  const want = wordsOf(wanted).join(' ');
  const called = (/** @type {Item} */ item) => hintsOf(item).some((hint) => ` ${hint}`.endsWith(` ${want}`)) || wordsOf(ariaName(item.el)).join(' ') === want;
  return page.items.filter((item) => want && item.shown && item.to > item.from && item.to - item.from < 120 && !item.el.closest('label') && item.last - item.first < 6 && !isField(item) && called(item) && seeable(item))
    .filter((item) => rankName(wanted, textOf(item)) === RANK.none).map((item) => spotOf(item, RANK.hint, wanted))
    .flatMap((spot) => (textOf(spot).endsWith(':') ? afterLine({ ...textSpot(lineAround({ from: spot.to - 1, to: spot.to }).from, spot.to), rank: RANK.hint, name: wanted }) : spot));
}
