// Finds the rows, items and cards of lists, whatever they are built from.
import { bearsOut, headingOver, topicStems } from './clues.js';
import { inMessage } from './messages.js';
import { boxOf, isLevelWith, seeable } from './reach.js';
import { fillsPage, inContent } from './regions.js';
import { hinted, hintsOf, inChrome, isClickable, isControl, isField, isHeading, leadsAway, roleOf, withRole } from './roles.js';
import { childItems, closest, holds, itemsIn, lineAround, linedText, linesOf, memo, occurrences, page, spotOf, textOf, textSpot } from './scan.js';
import { findSections } from './sections.js';
import { dataRows, isHeaderRow, isLayout, tableOf } from './tables.js';
import { mainHeadings } from './whereabouts.js';
import { fold, hasWords, isSetOff, RANK, rankName, singular, stemsOf, wordsOf } from './words.js';


const ROW_ROLES = new Set(['row', 'listitem', 'article', 'option', 'treeitem']);
const WALLS = new Set(['main', 'dialog', 'table', 'list', 'navigation', 'complementary']);
export const SAYS_EMPTY = /^(no \p{Ll}|nothing |there (are|is) no |you (have no|don't have)|.* is empty)/iu;
export const NO_LIST = 'nothing on the page is plainly a list; name the heading or section above the one you mean';
const CARD = /\b(card|item|row|entry|tile|msg|message|result|post|comment)$/;

/**
 * An element's tag and first class, which its twins in a list share.
 * @param {Item} item
 */
export const shapeOf = ({ el }) => `${el.localName}.${el.classList[0] ?? ''}`;

/**
 * Ranks text on the page as the name of an entry. It fits when it is a whole
 * line or is set off from the rest of it; "Dune" does not name "Dune Messiah".
 * @param {Spot} found
 * @param {string} wanted
 */
export function rankEntry(found, wanted) {
  const line = lineAround(found);
  const whole = Math.min(rankName(wanted, textOf(line)), rankName(wanted, textOf(found.item)) + 1);
  if (whole < RANK.none) return whole;
  return isSetOff(page.text.slice(line.from, line.to), found.from - line.from, wanted) ? RANK.someWords : RANK.none;
}

/**
 * The row that an element is in: a row by its role, or else the smallest
 * element around it of which the page has several.
 * @param {Item} anchor
 * @returns {Item | null}
 */
export function rowAround(anchor) {
  const tableRow = closest(anchor, (item) => roleOf(item) === 'row' && !isLoneRow(item), 8);
  if (tableRow) return isHeaderRow(tableRow) ? null : tableRow;
  /** @type {string[]} */
  const path = [];
  /** @type {Item | null} */
  let byRole = null;
  /** @type {Item | null} */
  let lone = null;
  // A card's title may be a trail of links.
  const trail = closest(anchor, (item) => roleOf(item) === 'navigation' && !!item.el.parentElement?.closest('li, article'), 5);
  const start = (closest(anchor, (item) => roleOf(item) === 'table', 8) ?? trail)?.parent ?? anchor;
  for (let item = start; item.parent && item.el !== document.body && path.length < 12; item = item.parent) {
    // An item unlike its siblings may be only the title line of a card that is built as a list.
    if (byRole ? item.from < anchor.from : WALLS.has(roleOf(item))) break;
    const more = holdsMore(item, anchor);
    const isRow = ROW_ROLES.has(roleOf(item));
    if ((more || isRow) && hasTwin(item, path)) return item;
    if (isRow) byRole ??= item;
    if (more && (!lone || (hinted(item, CARD) && !hinted(lone, CARD)))) lone = item;
    path.unshift(shapeOf(item));
  }
  if (byRole) return byRole;
  return lone && (path.length < 2 || !hasTwin(anchor, [])) && linesOf(lone).length <= 12 ? lone : null;
}

/**
 * Whether a row is all of a table with no header that stands in some entry, which it only lays out.
 * @param {Item} row
 */
function isLoneRow(row) {
  const isOneRow = (/** @type {Item} */ table) => !!table.el.className && dataRows(table).length === 1 && dataRows(table)[0].from === table.from;
  const byShape = memo('one-row tables', () => Map.groupBy(withRole('table').filter(isOneRow), shapeOf));
  const table = tableOf(row);
  return !!table && isOneRow(table) && (byShape.get(shapeOf(table))?.length ?? 0) > 2 && childItems(table.parent ?? table).length < 4;
}

/**
 * @param {Item} item
 * @param {Item} anchor
 */
const holdsMore = (item, anchor) => linesOf(item).length > 1 || textOf(item).length > textOf(anchor).length
  || itemsIn(item).some((inner) => !holds(inner, anchor) && !holds(anchor, inner) && (isControl(inner) || isField(inner)));

/**
 * Whether a sibling of the same shape has text at the same path inside it.
 * @param {Item} item
 * @param {string[]} path
 */
function hasTwin(item, path) {
  /** @type {(outer: Item, depth: number) => boolean} */
  const follows = (outer, depth) => outer.to > outer.from
    && (depth === path.length || childItems(outer).some((child) => shapeOf(child) === path[depth] && follows(child, depth + 1)));
  return (shapesIn(item.parent ?? item).get(shapeOf(item)) ?? []).some((sibling) => sibling !== item && follows(sibling, 0));
}

/**
 * An element's children that have text, by shape.
 * @param {Item} parent
 * @returns {Map<string, Item[]>}
 */
const shapesIn = (parent) => memo(`shapes ${parent.first}`, () => Map.groupBy(childItems(parent).filter((child) => child.to > child.from), shapeOf));

/**
 * The rows that a text names. A table's rows come before other lists, and
 * those before the site's menus.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findRows = (wanted) => findListed(wanted).flatMap((found) => {
  const row = rowAround(found.item);
  if (!row) return [];
  const standing = inChrome(row) ? RANK.hint : roleOf(row) === 'row' ? 0 : 0.5;
  // An element whose whole text is the name names its row as well as a whole line does.
  return spotOf(row, found.rank - (found.rank % 2 >= 1 ? 1 : 0) + standing, wanted);
});

/**
 * Text that is an entry of the page's content, not part of a message or of a remark on a search.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findListed = (wanted) => mentions(wanted).map((found) => ({ ...found, rank: rankEntry(found, wanted) })).filter((spot) => spot.rank < RANK.none);

/** @param {string} wanted */
export const mentions = (wanted) => occurrences(wanted).filter((found) => seeable(found.item) && !inMessage(found.item)
  && !/\b(results?|match(es|ing)?|search(ed|ing)?|found)( for)?:? ["']?$/i.test(page.text.slice(lineAround(found).from, found.from)));

/**
 * @typedef {object} List
 * @property {Item} parent
 * @property {Item[]} rows
 * @property {number} standing 0 for a table of data, 1 for any other list by role, 2 for mere repetition, 3 for what may be none
 */

/** @returns {List[]} */
export const lists = () => memo('lists', () => [
  ...withRole('table').filter((table) => !(dataRows(table).length === 1 && isLoneRow(dataRows(table)[0]))).map((parent) => ({ parent, rows: dataRows(parent), standing: isLayout(parent) ? 1 : 0 })),
  ...page.items.filter((item) => item.shown && item.last > item.first && !closest(item, (outer) => roleOf(outer) === 'table')).flatMap(listIn),
].filter((list, _, all) => !inMessage(list.rows[0] ?? list.parent) && !isMereFrame(list, all)));

/**
 * Whether a list of one card only frames a table, or a list of cards that is most of it.
 * @param {List} list
 * @param {List[]} all
 */
const isMereFrame = ({ rows: [card, other], standing }, all) => standing === 2 && !other && all.some(({ parent, rows, standing: inner }) => holds(card, parent)
  && (!inner || (inner < 3 && rows.length > 1 && rows.every((row) => linesOf(row).length > 1))) && parent.to - parent.from > 0.6 * (card.to - card.from));

/**
 * Whether an element is in one of several entries of what is plainly a list.
 * @param {Item} item
 */
export const isAmongEntries = (item) => lists().some(({ rows, standing }) => standing < 3 && rows.length > 1 && rows.some((row) => holds(row, item)));

/** Whether some line of the page says that there is nothing to list. */
export const saysEmpty = () => page.text.split('\n').some((line) => SAYS_EMPTY.test(line));

/**
 * @param {Item} parent
 * @returns {List[]}
 */
function listIn(parent) {
  const byRole = childItems(parent).filter((child) => child.shown && hasWords(textOf(child)) && ROW_ROLES.has(roleOf(child)));
  if (byRole.length === 1 && roleOf(byRole[0]) === 'article' && (parent.el === document.body || byRole[0].el.querySelector('h1, form'))) return [];
  if (byRole.length) return [{ parent, rows: byRole, standing: 1 }];
  // Terms that are links are results, each with its description.
  const terms = childItems(parent).filter(({ el, shown }) => shown && el.localName === 'dt');
  if (terms.length) return terms.every(({ el }) => el.querySelector('a[href]')) ? [{ parent, rows: terms, standing: 1 }] : [];
  const outline = (/** @type {Item} */ row) => childItems(row).filter((child) => child.to > child.from).slice(0, 1).map(shapeOf).join();
  const alike = [...shapesIn(parent).values()].flatMap((rows) => [...Map.groupBy(rows, outline).values()].filter((some) => some.length > rows.length / 2));
  return alike.filter(looksRepeated).map((rows) => ({ parent, rows, standing: rows.length > 1 && mayBeLayout(rows) && !hinted(parent, /\b(list|items)$/) ? 3 : 2 }));
}

/**
 * Whether siblings that are alike are the entries of a list rather than the parts of a layout.
 * @param {Item[]} rows
 */
function looksRepeated(rows) {
  if (rows.length === 1) return hinted(rows[0], /(?<!\b(grid|flex|form) )\b(card( root)?|item|entry|tile|result)$/) && roleOf(rows[0]) !== 'button' && !hinted(rows[0], /\bform\b/) && !rows[0].el.querySelector('input[type=text], input[type=search]');
  return !['heading', 'list', 'table'].includes(roleOf(rows[0]));
}

/**
 * Whether siblings of one shape may as well be paragraphs, the lines of a form or the parts of a page.
 * @param {Item[]} rows
 */
function mayBeLayout(rows) {
  if (rows.every((row) => row.el.localName === 'p' && /[.!?:]$/.test(textOf(row)))) return true;
  if (rows.every((row) => linesOf(row).length === 1 && (row.el.localName === 'label' || hinted(row, /\b(checkbox|radio|form check)$/)))) return true;
  const typedIn = rows.length < 4 ? rows.filter(({ el }) => el.querySelector('input[type=text], input[type=search], input:not([type])')) : [];
  return rows.length < 4 && (typedIn.length === 1 || !rows.some((row, at) => at && areBuiltAlike(row, rows[at - 1])));
}

/**
 * Whether most of the kinds of element in the simpler of two are in the other too.
 * @param {Item} a
 * @param {Item} b
 */
function areBuiltAlike(a, b) {
  const [fewer, more] = [a, b].map((row) => new Set(itemsIn(row).slice(0, 60).map(shapeOf))).sort((one, other) => one.size - other.size);
  return fewer.intersection(more).size > 0.6 * fewer.size && 3 * fewer.size > more.size;
}

/**
 * Whether a list is likelier to be layout, or a line of buttons or links, than the page's data.
 * @param {List} list
 */
export function isStrip({ rows, standing }) {
  if (standing === 3 || (standing === 2 && rows.length > 2 && rows.every((row) => /^\p{L}[\p{L} ]{0,20}$/u.test(linedText(row)) && boxOf(row).height < 45 && isLevelWith(row, rows[0])))) return true;
  const isOneControl = (/** @type {Item} */ row) => row.to - row.from < 40 && linesOf(row).length < 2 && boxOf(row).height < 70 && itemsIn(row).some((inner) => isClickable(inner) && textOf(inner) === textOf(row));
  if (rows.length && rows.every((row) => (/^\d{1,3}$/.test(textOf(row)) || hinted(row, /\bchip\b/)) && isOneControl(row))) return true;
  return rows.length > 0 && rows.length < 30 && (rows.every((row) => roleOf(row) === 'button' && isOneControl(row)) || (rows.length > 1 && rows.every((row) => isOneControl(row) && isLevelWith(row, rows[0]))));
}

/**
 * The entries of the list that a noun means: "packages", "users", or "" for the page's own list.
 * The choice never depends on how many entries there are.
 * @param {string} noun
 * @param {Spot[] | null} given the scope that the step names
 * @returns {{rows: Item[], doubt?: string, called?: boolean}} called says that the page itself uses the noun for them
 */
export function entriesOf(noun, given) {
  // Where a heading is that very noun, no list outside its section is meant.
  const headed = given || !noun ? [] : findSections(noun).filter(({ rank, item }) => rank <= RANK.otherCase && !leadsAway(item));
  const scopes = headed.length ? headed : given;
  const inScope = lists().map((list) => ({ ...list, rows: list.rows.filter((row) => !scopes || scopes.some((scope) => holds(scope, row) && scope.item !== row)) }))
    .filter((list) => (list.rows.length || (!list.standing && !scopes)) && (scopes || !(inChrome(list.parent) || isInMenu(list))));
  const content = inScope.filter((list) => !inChrome(list.parent) && !isStrip(list));
  const hasTable = content.some(({ standing, rows }) => !standing && rows.length);
  const called = new Set(inScope.filter((list) => !inChrome(list.parent) && !(hasTable && isStrip(list) && list.rows.some(({ el }) => el.querySelector('a[href]'))) && isCalled(list, noun, isStrip(list) || content.some(({ standing }) => !standing && list.standing))));
  const lone = called.size || content.some(({ parent }) => inContent(parent)) ? [] : loneEntry(noun, scopes);
  if (lone.length) return { rows: lone, called: true };
  const pool = [[...called].filter(({ parent }) => inContent(parent)), [...called], content.filter(({ parent }) => inContent(parent)), content, scopes ? inScope : []].find((some) => some.length) ?? [];
  const unsure = !pool.length && inScope.some(({ parent }) => inContent(parent)) && !saysEmpty();
  if (unsure) return { rows: [], doubt: NO_LIST };
  // A list inside an entry of another is part of that entry, unless the outer one is mere layout.
  const listOf = new Map(pool.flatMap((list) => list.rows.map((row) => [row, list])));
  const top = pool.filter((list) => !closest(list.parent, (row) => {
    const outer = listOf.get(row);
    return outer && (outer.standing <= list.standing || (called.has(outer) && outer.rows.length > 1));
  }));
  const standing = top.reduce((least, list) => Math.min(least, list.standing), 3);
  const equals = top.filter((list) => list.standing === standing);
  // Of a page's tables, the one with no heading of its own is about what the page is.
  const own = !standing && !scopes && !called.size && (!noun || bearsOut(topicStems(), stemsOf(noun))) ? equals.filter(({ parent }) => !headingOver(parent) || mainHeadings().includes(textOf(headingOver(parent) ?? parent))) : [];
  const best = (own.length === 1 && own[0].rows.length ? own : equals).sort((a, b) => areaOf(b) - areaOf(a));
  if (best.length > 1 && areaOf(best[0]) < 3 * areaOf(best[1])) return { rows: [], doubt: `the page has ${best.length} lists that could be meant; name the heading or section above the one you mean` };
  const rows = best[0]?.rows ?? [];
  return { rows: rows.length === 1 && SAYS_EMPTY.test(textOf(rows[0])) ? [] : rows, called: called.has(best[0]) };
}

/**
 * The entry of a list that has only one, which its markup calls by the noun.
 * @param {string} noun
 * @param {Spot[] | null} scopes
 */
function loneEntry(noun, scopes) {
  const want = singular(fold(noun));
  const found = page.items.filter((item) => want && item.shown && linesOf(item).length > 1 && hintsOf(item).includes(want) && inContent(item) && !fillsPage(item));
  return found.length === 1 && (!scopes || scopes.some((scope) => holds(scope, found[0]))) ? found : [];
}

/** @param {List} list */
const isInMenu = ({ parent }) => !!closest(parent, (outer) => hinted(outer, /\b(tool ?bar|drop ?down menu)$/), 2);

/** @param {List} list */
const areaOf = (list) => list.rows.slice(0, 50).reduce((sum, row) => sum + boxOf(row).width * boxOf(row).height, 0);

/**
 * Whether the markup of a list, or the heading right above it, uses the noun.
 * @param {List} list
 * @param {string} noun
 * @param {boolean} unheaded whether the heading is not to count
 */
function isCalled({ parent, rows }, noun, unheaded) {
  const want = singular(wordsOf(noun).at(-1) ?? '');
  // Half of all layouts call something a row.
  if (!want || want === 'row') return !!want && roleOf(parent) === 'table';
  const row = rows[0] ?? parent;
  const opening = page.items.slice(row.first, Math.min(row.last, row.first + 2) + 1).filter((item) => item.from === row.from && item.to === row.to);
  const above = parent.from > 0 ? textSpot(parent.from - 1, parent.from).item : undefined;
  const words = [...[parent, ...opening].flatMap(hintsOf), fold(parent.el.getAttribute('aria-label') ?? ''), above && isHeading(above) && !(unheaded && roleOf(row) !== 'listitem') ? textOf(above) : ''];
  return wordsOf(words.join(' ')).map(singular).includes(want);
}
