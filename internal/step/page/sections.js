// Finds the part of a page that a heading or a caption stands over.
import { contentOf } from './clues.js';
import { standsInStrip } from './controls.js';
import { ariaName, named, neat } from './names.js';
import { boxOf, isLevelWith, seeable } from './reach.js';
import { inContent } from './regions.js';
import { hinted, inChrome, isControl, isDropdown, isField, isHeading, isTab, leadsAway, roleOf } from './roles.js';
import { lists, rowAround, shapeOf } from './rows.js';
import { childItems, closest, holds, itemsIn, lineAround, linesOf, memo, page, spotOf, textOf, textSpot } from './scan.js';
import { hasState } from './states.js';
import { cellsUnder, isBand, isHeaderCell, rowsUnder } from './tables.js';
import { titleCrumb } from './whereabouts.js';
import { bareName, fold, hasWords, RANK, rankName, singular, wordsOf } from './words.js';


const CONTAINERS = new Set(['region', 'group', 'radiogroup', 'article', 'dialog', 'navigation', 'complementary', 'form', 'table', 'main', 'tabpanel', 'list', 'listitem', 'listbox', 'menu', 'toolbar']);

/**
 * The whole lines of the page that bear a name, or some whole words of which do.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const linesNamed = (wanted) => memo(`lines ${wanted}`, () => {
  const key = singular(wordsOf(wanted).reduce((a, b) => (b.length > a.length ? b : a), '')).replace(/y$/, '') || fold(wanted);
  const spots = [];
  for (let at = key ? page.folded.indexOf(key) : -1; at >= 0;) {
    const line = lineAround({ from: at, to: at });
    const rank = rankName(wanted, textOf(line), true);
    if (rank < RANK.none) spots.push({ ...textSpot(line.from, line.to), rank, name: bareName(textOf(line)) });
    at = page.folded.indexOf(key, line.to + 1);
  }
  return spots.filter((spot) => seeable(spot.item));
});

/**
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findSections(wanted) {
  const labelOf = (/** @type {Item} */ { el }) => ariaName(el) || (el.localName === 'fieldset' ? neat(el.querySelector(':scope > legend')?.textContent) : '');
  const labelled = page.items.filter((item) => item.shown && item.last > item.first && CONTAINERS.has(roleOf(item)) && labelOf(item))
    .map((item) => spotOf(item, rankName(wanted, labelOf(item).replace(/ (section|region|area)$/i, ''), true), bareName(labelOf(item))));
  const all = [...linesNamed(wanted).slice(0, 60).flatMap(sectionUnder), ...labelled].filter((spot) => spot.rank < RANK.none);
  // A panel's toolbar or menu is often labelled with the panel's name.
  const isFitting = (/** @type {Spot} */ spot) => ['toolbar', 'menu'].includes(roleOf(spot.item)) && all.some((other) => other.item !== spot.item && holds(other, spot));
  return all.filter((spot) => !isFitting(spot));
}

/**
 * Headings by their markup, or else lines that only their size or weight makes one.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findHeadings(wanted) {
  const marked = named(page.items.filter((item) => item.shown && (wanted ? isHeading(item) : roleOf(item) === 'heading')), wanted);
  const found = marked.length ? marked : named(titleCrumb(), wanted);
  if (found.length || !wanted) return found;
  const usual = parseFloat(getComputedStyle(document.body).fontSize);
  const standsOut = (/** @type {CSSStyleDeclaration} */ { fontSize, fontWeight }) => parseFloat(fontSize) >= usual * (Number(fontWeight) >= 600 ? 1.1 : 1.25);
  return linesNamed(wanted).filter(({ item, rank }) => rank < RANK.someWords && standsOut(item.style) && !closest(item, (outer) => isControl(outer) || roleOf(outer) === 'row', 4) && !inChrome(item));
}

/**
 * @param {Spot} line
 * @returns {Spot[]}
 */
function sectionUnder(line) {
  const heading = closest(line.item, (item) => roleOf(item) === 'heading' || ['legend', 'caption', 'summary'].includes(item.el.localName), 4)
    ?? closest(line.item, isHeading, 1);
  const control = closest(line.item, isControl, 4);
  const panel = control?.el.ariaControlsElements?.map((el) => page.of.get(el)).find((item) => item?.shown);
  if (panel) return [spotOf(panel, line.rank, line.name)];
  if (control && isCurrentView(control, !heading)) return [spotOf(isTab(control) ? page.items[0] : contentOf(), line.rank + 5, line.name)];
  const details = heading?.el.localName === 'summary' ? heading.parent : null;
  if (details) return [spotOf(details, line.rank + (inContent(details) ? 0 : 3.25), line.name)];
  const band = closest(line.item, isBand, 4);
  if (band) return [{ ...rowsUnder(band), rank: line.rank, name: line.name }];
  if (closest(line.item, (outer) => roleOf(outer) === 'cell' && isHeaderCell(outer) && cellsUnder(spotOf(outer)).length > 0, 6)) return []; // it heads a column
  const branch = heading ? undefined : indentedUnder(line);
  if (branch) return [{ ...branch, rank: line.rank + 3, name: line.name }];
  if (!heading && !mayCaption(line, control)) return [];
  const stretch = extentOf(heading ?? line.item, line);
  const filled = stretch.to > line.to || itemsIn(stretch).some((item) => isField(item) || (isControl(item) && !holds(item, line)));
  return filled || heading ? [{ ...stretch, rank: line.rank + (heading ? 0 : 3), name: line.name }] : [];
}

/**
 * Whether a control is the tab or the step that the page is on. Of links side by side, that is the only one to lead here.
 * @param {Item} control
 * @param {boolean} mayBeUnmarked
 */
function isCurrentView(control, mayBeUnmarked) {
  const leadsHere = (/** @type {Item} */ link) => leadsAway(link) && /** @type {HTMLAnchorElement} */ (link.el).pathname === location.pathname;
  const links = mayBeUnmarked && control.parent && inContent(control) ? childItems(control.parent).filter((link) => leadsAway(link) && isLevelWith(link, control)) : [];
  return (links.length > 1 && links.every((link) => leadsHere(link) === (link === control)))
    || ((isTab(control) || hinted(control, /\bstep$/) || (mayBeUnmarked && standsInStrip(control))) && hasState(control, 'selected'));
}

/**
 * A line of a tree, with the lines that are indented under it.
 * @param {Spot} line
 * @returns {Spot | undefined}
 */
function indentedUnder(line) {
  const tree = line.rank < RANK.someWords && closest(line.item, (item) => item.to > line.to && linesOf(item).length > 1, 5);
  if (!tree || closest(line.item, (item) => roleOf(item) === 'cell', 3)) return undefined;
  const start = inkOf(line.item);
  const later = page.runs.filter(({ at }) => at > line.to && at < tree.to).slice(0, 300).map(({ item }) => item).filter((item) => hasWords(textOf(item)) && inkOf(item).top >= start.bottom - 2);
  const end = later.findIndex((item) => inkOf(item).left < start.left + 8 || inkOf(item).top < start.top);
  const [first, last] = [later[0], end < 0 ? later.at(-1) : later[end - 1]];
  const isChild = first && inkOf(first).left - start.left < 50 && inkOf(first).top - start.bottom < 24 && first.el.localName === line.item.el.localName && first.style.textAlign !== 'center';
  return last && isChild ? { ...line, last: last.last, to: last.to } : undefined;
}

/**
 * The box of an element's text.
 * @param {Item} item
 */
function inkOf({ el }) {
  const range = document.createRange();
  range.selectNodeContents([...el.childNodes].find((node) => node instanceof Text && node.data.trim()) ?? el);
  return range.getBoundingClientRect();
}

/**
 * Whether a line that is no heading can head a section all the same.
 * @param {Spot} line
 * @param {Item | null} control
 */
function mayCaption(line, control) {
  if (control) return control.el.hasAttribute('aria-expanded');
  // What a drop-down shows is its value or its prompt.
  if (closest(line.item, (item) => isDropdown(item) || hinted(item, /\bplaceholder$/), 2)) return false;
  if (line.rank >= RANK.someWords && Number(line.item.style.fontWeight) < 500) return false;
  const cell = closest(line.item, (item) => roleOf(item) === 'cell' || roleOf(item) === 'columnheader', 3);
  return !cell && (textOf(line.item) === textOf(line) || line.item.from >= line.from - 1);
}

/**
 * How far a heading's section goes: over the elements that it opens, and on
 * to the next heading of its own standing.
 * @param {Item} heading
 * @param {Spot} line
 * @returns {Spot}
 */
function extentOf(heading, line) {
  // A heading that is not ended by its like heads all of its card, whatever the size of the headings in that.
  const card = closest(heading.parent, (outer) => outer.to > heading.to, 3);
  const headsCard = card && card.from === heading.from && !itemsIn(card).some((inner) => inner !== heading && inner.el.localName === heading.el.localName && shapeOf(inner) === shapeOf(heading));
  const endsAtOnce = headsCard && peersOf(heading).some((peer) => holds(card, peer) && !linesOf({ from: heading.to, to: peer.from }).length);
  const peers = peersOf(heading).filter((peer) => !(endsAtOnce && holds(card, peer)));
  const row = isHeading(heading) ? rowAround(heading) : null;
  if (row && row !== heading && lists().some((list) => list.rows.length > 2 && list.rows.includes(row)) && !peers.some((peer) => holds(row, peer))) return spotOf(row);
  let branch = heading;
  while (branch.parent) {
    const { parent } = branch;
    const opens = (parent.from === heading.from || (branch === heading && hinted(parent, /\bheader$/) && parent.to - parent.from < 80)) && parent.el !== document.body;
    // A menu of icons has no text to come before the heading, and is not under it for that.
    const hasMenuBefore = () => itemsIn({ ...parent, last: branch.first - 1 }).some((item) => item.shown && isControl(item) && !holds(item, heading) && !isLevelWith(item, heading) && boxOf(item).right <= boxOf(branch).left);
    if (!opens || peers.some((peer) => holds(parent, peer)) || hasMenuBefore()) break;
    branch = parent;
    if (CONTAINERS.has(roleOf(branch)) && branch.to > heading.to) return spotOf(cardAround(branch, heading, peers));
  }
  if (!branch.parent || !isTitleBar(branch, heading, line)) return spotOf(branch);
  const following = childItems(branch.parent).filter((sibling) => sibling.first > branch.first);
  const stop = following.find((sibling) => peers.some((peer) => holds(sibling, peer)) || sibling.el.localName === 'footer');
  return { ...spotOf(branch), last: stop ? stop.first - 1 : branch.parent.last, to: stop ? stop.from : branch.parent.to };
}

/**
 * A list item that a heading opens may be only the title line of a card.
 * @param {Item} container
 * @param {Item} heading
 * @param {Item[]} peers
 */
function cardAround(container, heading, peers) {
  const row = roleOf(container) === 'listitem' ? rowAround(heading) : null;
  return row && holds(row, container) && !peers.some((peer) => holds(row, peer)) ? row : container;
}

/**
 * Whether an element holds a heading and at most what stands beside it.
 * @param {Item} branch
 * @param {Item} heading
 * @param {Spot} line
 */
function isTitleBar(branch, heading, line) {
  if (branch === heading) return heading.to <= line.to || isHeading(heading);
  if (branch.el.localName === 'header' || hinted(branch, /\b(head|header|heading)$/)) return true;
  const bottom = boxOf(heading).bottom;
  return !itemsIn(branch).some((item) => item.shown && (item.to > item.from || isField(item) || roleOf(item) === 'list') && boxOf(item).top >= bottom - 1);
}

/**
 * The other headings that end this one's section.
 * @param {Item} heading
 */
function peersOf(heading) {
  const level = (/** @type {Item} */ item) => Number(/^h(\d)$/.exec(item.el.localName)?.[1] ?? item.el.getAttribute('aria-level') ?? 9);
  const looks = (/** @type {Item} */ item) => item.style.fontSize + item.style.fontWeight;
  const ranked = roleOf(heading) === 'heading';
  return memo(`peers ${shapeOf(heading)} ${looks(heading)} ${level(heading)}`, () => page.items.filter((item) => {
    if (item.to === item.from) return false;
    if (roleOf(item) === 'heading') return ranked ? level(item) <= level(heading) : parseFloat(item.style.fontSize) >= parseFloat(heading.style.fontSize);
    return !ranked && item.to - item.from < 120 && shapeOf(item) === shapeOf(heading) && looks(item) === looks(heading);
  })).filter((item) => !holds(item, heading) && !holds(heading, item) && (!!heading.el.closest('td') || !item.el.closest('td')));
}
