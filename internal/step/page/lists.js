// Judges checks of many elements: counts, membership and order.
import { clip, shownIn } from './checks.js';
import { pagingRemark } from './pager.js';
import { boxOf } from './reach.js';
import { inContent } from './regions.js';
import { isClickable, leadsAway } from './roles.js';
import { entriesOf, findListed, lists, NO_LIST, rowAround, saysEmpty, shapeOf } from './rows.js';
import { ancestorsOf, childItems, closest, holds, itemsIn, linedText, page } from './scan.js';
import { about, subjectOf } from './subjects.js';
import { sweep, virtualScroller } from './sweep.js';
import { cellsUnder } from './tables.js';
import { fold, namesEntry, numberIn, RANK, showsValue, singular, wordsOf } from './words.js';


/**
 * What a target finds now, as plain rows.
 * @param {Target} target
 * @param {number} origin
 * @returns {Entry[]}
 */
function entriesNow(target, origin) {
  const subject = subjectOf(target);
  const spots = subject.target.kind === 'Column' && target.name ? subject.spots.flatMap(cellsUnder) : subject.spots;
  return spots.map((spot) => {
    const box = boxOf(spot.item);
    return { text: page.text.slice(spot.from, spot.to).trim() || shownIn(spot), top: Math.round(box.top - origin), left: box.left + spot.from / 1e7 };
  });
}

/**
 * What each target finds in the whole of the page, a virtual list included, in visual order.
 * @param {Target[]} targets
 * @param {boolean} thorough whether it may scroll
 * @returns {Promise<Entry[][] | null>} null when a virtual list was not seen whole
 */
async function gather(targets, thorough) {
  const found = targets.map(() => new Map());
  const add = (/** @type {number} */ origin) => {
    targets.forEach((target, index) => entriesNow(target, origin).forEach((entry) => found[index].set(`${entry.top} ${Math.round(entry.left)} ${entry.text}`, entry)));
    return false;
  };
  const scroller = virtualScroller();
  const inside = (/** @type {Spot} */ spot) => scroller && scroller.first <= spot.first && spot.first <= scroller.last;
  if (!scroller || targets.every((target) => subjectOf(target).spots.length && !subjectOf(target).spots.some(inside) && target.kind !== 'Column')) add(0);
  else if (!thorough || await sweep(scroller.el, add) !== 'ended') return null;
  return found.map((entries) => [...entries.values()].sort(byPlace));
}

/**
 * The card that bears a name, on a page where nothing repeats. A list of one looks like no list.
 * @param {string} name
 * @param {Spot[] | null} scopes
 * @returns {Entry[]}
 */
function soleEntry(name, scopes) {
  const isRuledOut = saysEmpty() || lists().some((list) => list.standing === 0);
  const links = isRuledOut || scopes?.length === 0 ? [] : findListed(name).filter((spot) => inContent(spot.item) && closest(spot.item, isClickable, 4) && (!scopes || scopes.some((scope) => holds(scope, spot))));
  const rows = links.flatMap(({ item }) => rowAround(item) ?? []).filter((row) => !row.el.querySelector('h1'));
  const hasFellow = (/** @type {Item} */ row) => ancestorsOf(row, 2).some((outer) => outer.parent && childItems(outer.parent).some((other) => other !== outer && other.to > other.from && shapeOf(other) === shapeOf(outer) && itemsIn(other).some((inner) => shapeOf(inner) === shapeOf(row)) && itemsIn(other).some(leadsAway)));
  return rows.some(hasFellow) ? [] : rows.slice(0, 1).map((row) => ({ text: linedText(row), top: 0, left: 0 }));
}

/**
 * The figure for a noun on one of several tiles, such as "4 albums". The tiles are then not what is counted.
 * @param {Entry[]} tiles
 * @param {string} noun
 */
function statedCount(tiles, noun) {
  const isNoun = (/** @type {string} */ word) => singular(word) === singular(fold(noun));
  const [tile, other] = tiles.filter(({ text }) => wordsOf(text).length < 5 && wordsOf(text).some(isNoun) && /(^|\s)\d+(\s|$)/.test(text));
  return tile && !other && tiles.length > 1 && Number.isInteger(numberIn(tile.text)) ? { count: numberIn(tile.text), text: tile.text.replace(/\n/g, ' ') } : undefined;
}

/** @type {(a: Entry, b: Entry) => number} */
const byPlace = (a, b) => (Math.abs(a.top - b.top) > 8 ? a.top - b.top : a.left - b.left);

/**
 * @param {(entries: Entry[][], query: Query) => boolean | string} test a string says why there is no verdict
 * @param {(entries: Entry[][]) => string} show
 * @returns {(query: Query, thorough: boolean) => Promise<Answer>}
 */
const overAll = (test, show) => async (query, thorough) => {
  const entries = await gather(query.targets, thorough);
  const subjects = query.targets.map(subjectOf);
  const [{ target, scopes }] = subjects;
  const answer = { ...about(subjects[0]), targets: subjects.map((subject) => (subject.target.kind === 'PasswordField' ? null : about(subject).targets?.[0]) ?? subject.target), remark: pagingRemark() };
  if (!entries) return { ...answer, found: true, doubt: 'the list is too long to scroll through' };
  const { doubt: tie, called } = target.kind === 'Items' ? entriesOf(target.name, scopes) : { called: true };
  const sole = query.word === 'Only' && query.values.length === 1 && (!tie || tie === NO_LIST) && !entries[0].length ? soleEntry(query.values[0], scopes) : [];
  if (sole.length) entries[0] = sole;
  const stated = target.kind === 'Items' && !called && !query.values.length ? statedCount(entries[0], target.name) : undefined;
  if (stated) return { ...answer, found: true, seen: clip(stated.text), holds: test([new Array(Math.min(stated.count, query.number + 1)).fill(entries[0][0])], query) === true };
  const doubt = sole.length ? undefined : tie ?? (target.name && target.in?.kind === 'Row' && !called && entries[0].length ? `nothing in that row is called ${target.name}` : undefined);
  const verdict = doubt ?? test(entries, query);
  const found = entries.every((list) => list.length) || !!doubt;
  return { ...answer, found, ...(doubt && !tie && { rank: RANK.hint }), seen: clip(show(entries)), ...(typeof verdict === 'string' ? { doubt: verdict } : { holds: verdict }) };
};

/** @param {Entry[][]} entries */
const showAll = ([rows]) => `${rows.length}: ${rows.slice(0, 8).map((row) => row.text.split('\n')[0]).join(', ')}`.replace(/: $/, '');

/** @param {(count: number, wanted: number) => boolean} test */
const byCount = (test) => overAll(([rows], { number }) => test(rows.length, number), showAll);

/**
 * Compares cells as numbers if all are, else as dates if all are, else as words.
 * @param {string[]} texts
 * @returns {number[]} the sign of each step from one to the next
 */
function directions(texts) {
  const dayFirst = texts.some((text) => /^(1[3-9]|[23]\d)\/\d+\/|^\d\d?\.\d+\.\d{4}/.test(text));
  const asDate = (/** @type {string} */ text) => (/\d{4}|\d\/\d/.test(text) && /^[^\p{L}]*(\p{L}{3,9}\.?[^\p{L}]*)?([ap]\.?m\.?)?$/iu.test(text) ? Date.parse((dayFirst ? text.replace(/^(\d+)[/.](\d+)[/.]/, '$2/$1/') : text).replace(/\./g, '')) : NaN);
  const asNumber = (/** @type {string} */ text) => (/^\W{0,2}[\d.,]+\s?[^\s\d]{0,6}$/.test(text) && !/\.\d+\.\d{4}/.test(text) ? numberIn(text) : NaN);
  const keys = [texts.map(asNumber), texts.map(asDate)].find((numbers) => !numbers.some(Number.isNaN));
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });
  return texts.slice(1).map((text, index) => Math.sign(keys ? keys[index + 1] - keys[index] : collator.compare(text, texts[index])));
}

/**
 * @param {Entry[][]} entries
 * @param {Query} query
 */
function isSorted([rows], { values: [order] }) {
  const signs = directions(rows.map((row) => row.text.replace(/^\p{Lu}{1,2}\n/u, '').split('\n')[0]).filter(Boolean));
  if (!signs.some(Boolean)) return 'fewer than two different values are always in order';
  return (order !== 'descending' && !signs.includes(-1)) || (order !== 'ascending' && !signs.includes(1));
}

/** @param {Entry[][]} entries */
function comesBefore([firsts, seconds]) {
  if (!firsts.length || !seconds.length) return false;
  const ahead = (/** @type {Entry[]} */ a, /** @type {Entry[]} */ b) => byPlace(a[a.length - 1], b[0]) < 0;
  return ahead(firsts, seconds) || (ahead(seconds, firsts) ? false : 'they are on the page more than once, in both orders; name the list');
}

/** @type {Record<string, (query: Query, thorough: boolean) => Promise<Answer>>} */
export const LIST_CHECKS = {
  Count: byCount((count, wanted) => count === wanted),
  AtLeast: byCount((count, wanted) => count >= wanted),
  AtMost: byCount((count, wanted) => count <= wanted),
  Only: overAll(([rows], { values }) => rows.every((row) => values.some((value) => namesEntry(row.text, value)))
    && values.every((value) => rows.some((row) => namesEntry(row.text, value))), showAll),
  Every: overAll(([rows], { values: [value] }) => rows.length > 0 && rows.every((row) => showsValue(row.text, value)), showAll),
  Sorted: overAll(isSorted, showAll),
  Before: overAll(comesBefore, (entries) => (entries.every((list) => list.length) ? 'the other order' : 'not both of them')),
};
