// Resolves a target to the places on the page that it may mean.
import { findValues } from './captions.js';
import { withNounOfGroup } from './choices.js';
import { controlsOfKind, findControls, findLabels, findOptions, findTabs, foldedEntries, ownerOf } from './controls.js';
import { findDialogs } from './dialogs.js';
import { findDropdowns, namedFields } from './fields.js';
import { mentionsCaption } from './figures.js';
import { isFresh } from './history.js';
import { findIcons } from './icons.js';
import { findMessages, inMessage } from './messages.js';
import { mainName, named, neat } from './names.js';
import { PURPOSES, typeable } from './purposes.js';
import { boxOf, isLevelWith } from './reach.js';
import { findRegions, isMenuArea, noResults } from './regions.js';
import { fields, hinted, isBox, isControl, isTab, leadsAway, roleOf, standsForBox, testIdOf, withRole } from './roles.js';
import { entriesOf, findListed, findRows, isAmongEntries } from './rows.js';
import { childItems, closest, holds, linesOf, memo, occurrences, page, spotOf, textOf } from './scan.js';
import { extentsOf, menusFrom } from './scopes.js';
import { findHeadings, findSections } from './sections.js';
import { valuesOf } from './states.js';
import { cellsUnder, columnName, findColumns } from './tables.js';
import { findFileInputs } from './uploads.js';
import { mainHeadings, titleParts } from './whereabouts.js';
import { holdsText, RANK, rankOption, tidy } from './words.js';


/** @param {(item: Item) => unknown} test */
const itemsThat = (test) => page.items.filter((item) => !item.absent && test(item)).map((item) => spotOf(item));

/** Words that make a box mean the opposite: "Mute notifications" is not "Notifications". */
const REVERSES = /\b(mute|disable|hide|block|stop|pause|skip|no|not|never|off|without|opt out|don't|unsubscribe)\b/i;

/** @param {string} role */
const boxesOf = (role) => (/** @type {string} */ name) => [
  ...namedFields(fields().filter((item) => roleOf(item) === role), name).filter((spot) => spot.rank < RANK.someWords || !REVERSES.test(mainName(spot.item)) || REVERSES.test(name)),
  ...withNounOfGroup(fields().filter((item) => roleOf(item) === role), name),
  ...named(page.items.filter((item) => name && item.shown && standsForBox(item.el) === role), name).map((spot) => ({ ...spot, rank: spot.rank + 1 })),
];

/** @type {(name: string, scopes: Spot[] | null) => Spot[]} */
const findEntries = (noun, scopes) => entriesOf(noun, scopes).rows.map((row) => spotOf(row));

/**
 * One finder for each of spec.Kinds. It is a function because the files that it draws on import this one.
 * @returns {Record<string, (name: string, scopes: Spot[] | null) => Spot[]>}
 */
const finders = () => ({
  ...PURPOSES,
  Button: controlsOfKind('Button'),
  Link: controlsOfKind('Link'),
  MenuItem: controlsOfKind('MenuItem'),
  Tab: findTabs,
  Option: findOptions,
  Control: findControls,
  Way: (name) => findControls(name).filter(({ item }) => leadsAway(ownerOf(item)) || isTab(ownerOf(item)) || !!closest(item, (outer) => ['navigation', 'complementary', 'tree'].includes(roleOf(outer)))),
  Checkbox: boxesOf('checkbox'),
  Radio: boxesOf('radio'),
  Field: (name) => namedFields(fields().filter((item) => !isBox(item)), name),
  Dropdown: findDropdowns,
  FileInput: findFileInputs,
  Icon: (name) => findIcons(name),
  Image: (name) => named(withRole('img').filter(({ el }) => !(el instanceof HTMLImageElement) || !el.complete || el.naturalWidth > 0), name, true),
  Heading: findHeadings,
  Text: (name) => occurrences(name),
  Listed: (name, scopes) => findListed(name).filter(({ item }) => scopes || !closest(item, (outer) => hinted(outer, /\bfilters?$/), 3)),
  Label: findLabels,
  Badge: (name) => findLabels(name).filter((spot) => !closest(spot.item, (outer) => isControl(outer) || (roleOf(outer) === 'cell' && textOf(outer) === textOf(spot) && columnName(outer)), 3)),
  Title: (name) => findHeadings(name).filter(({ item }) => mainHeadings().includes(textOf(item)) || titleParts().includes(textOf(item))),
  OwnHeading: (name) => findHeadings(name).filter(({ item }) => mainHeadings().includes(textOf(item)) || !isAmongEntries(item)),
  Message: findMessages,
  ValueOf: findValues,
  Uncaptioned: (name, scopes) => (scopes ?? []).filter((entry) => linesOf(entry).length > 1 && !mentionsCaption(entry, name)).map((entry) => ({ ...entry, rank: RANK.hint, name: undefined })),
  Row: (name, scopes) => (name ? findRows(name) : findEntries('', scopes)),
  Items: findEntries,
  Column: findColumns,
  Section: findSections,
  Dialog: findDialogs,
  Region: findRegions,
  Frame: (name) => named(page.items.filter((item) => item.shown && item.el.localName === 'iframe'), name, true),
  Page: () => page.items.slice(0, 1).map((item) => spotOf(item)),
  Focused: () => itemsThat((item) => item.el !== document.body && item.el.matches(':focus')).slice(-1),
  TestID: (name) => itemsThat((item) => testIdOf(item.el) === name),
  CSS: (name) => itemsThat((item) => item.el.matches(name)),
});

/**
 * Keeps the spots of the best rank, and of two nested ones the outer or the inner.
 * @param {Spot[]} spots
 */
export function best(spots) {
  const rank = spots.reduce((least, spot) => Math.min(least, spot.rank), Infinity);
  const seen = new Set();
  return spots.filter((spot) => spot.rank === rank && seen.size < seen.add(`${spot.first} ${spot.from} ${spot.to}`).size);
}

/**
 * @param {Stretch} scope
 * @param {Spot} spot
 */
export function within(scope, spot) {
  const isText = spot.to > spot.from && (spot.from !== spot.item.from || spot.to !== spot.item.to);
  return isText ? scope.from <= spot.from && spot.to <= scope.to : holds(scope, spot);
}

/**
 * Sorts spots as a person reads them.
 * @param {Spot[]} spots
 */
export function inVisualOrder(spots) {
  return spots.map((spot) => ({ spot, box: boxOf(spot.item) })).sort((a, b) => {
    const level = Math.abs(a.box.top - b.box.top) < Math.min(a.box.height, b.box.height) / 2;
    return (level ? a.box.left - b.box.left : a.box.top - b.box.top) || a.spot.from - b.spot.from;
  }).map(({ spot }) => spot);
}

/**
 * Applies a target's ordinal.
 * @param {Spot[]} spots
 * @param {Target} target
 */
export function nthOf(spots, { nth }) {
  const spot = nth && inVisualOrder(spots).at(nth > 0 ? nth - 1 : nth);
  return nth ? (spot ? [spot] : []) : spots;
}

/**
 * Every way to read a target, in the order of its kinds, before ranks and ordinals are applied.
 * @param {Target} target
 * @returns {Located[]}
 */
export const readingsOf = (target) => memo(JSON.stringify(target), () => (target.in && target.at?.endsWith(' of') ? besideScope(target, target.in) : scopesOf(target).flatMap((scope) =>
  target.kind.split('|').map((kind) => locate({ ...target, kind, in: scope.target }, scope.spots)))));

/**
 * The readings of a target that is to the left or right of its scope, and not in it.
 * @param {Target} target
 * @param {Target} scope
 * @returns {Located[]}
 */
function besideScope(target, scope) {
  const [other] = foundReadings(scope);
  if (!other) return [{ target: widest(target), spots: [], scopes: [] }];
  const follows = (/** @type {Item} */ right, /** @type {Item} */ left) => isLevelWith(left, right) && boxOf(right).left >= boxOf(left).right - 2;
  const isPast = (/** @type {Item} */ far, /** @type {Item} */ near) => (target.at === 'right of' ? follows(far, near) : follows(near, far));
  // Past another of its kind, a button is that one's.
  const isParted = (/** @type {Item} */ far, /** @type {Item} */ near) => !!roleOf(near) && withRole(roleOf(near)).some((peer) => isPast(peer, near) && isPast(far, peer));
  const isBeside = (/** @type {Spot} */ spot) => other.spots.some(({ item }) => isPast(spot.item, item) && !isParted(spot.item, item));
  return readingsOf({ ...target, in: undefined, at: undefined })
    .map((located) => ({ ...located, target: { ...located.target, in: other.target, at: target.at }, spots: located.spots.filter(isBeside) }));
}

/**
 * The readings that find something, sure fits before partial ones, each narrowed to its best.
 * @param {Target} target
 */
export function foundReadings(target) {
  const found = readingsOf(target).map((located) => ({ ...located, spots: nthOf(best(located.spots), target) })).filter(({ spots }) => spots.length);
  return found.sort((a, b) => Number(a.spots[0].rank >= RANK.someWords) - Number(b.spots[0].rank >= RANK.someWords));
}

/**
 * A target as it is stored when nothing fits it: each list of kinds ends with the widest.
 * @param {Target} target
 * @returns {Target}
 */
export const widest = (target) => ({
  ...target, kind: target.kind.split('|').at(-1) ?? '',
  in: target.in && widest(target.in), below: target.below && widest(target.below), above: target.above && widest(target.above),
});

/**
 * @param {Target} target
 * @returns {{target: Target | undefined, spots: Spot[] | null}[]}
 */
function scopesOf(target) {
  if (!target.in) return [{ target: undefined, spots: null }];
  // A count beside a name, as in "Inbox 10", holds no words.
  const mayHold = (/** @type {Located} */ scope) => scope.target.kind !== 'ValueOf' || !/\p{L}/u.test(target.name) || scope.spots.some((spot) => !/^\(?\d+\)?$/.test(textOf(spot)));
  const found = foundReadings(target.in).filter(mayHold).flatMap((scope) =>
    extentsOf(scope, target).map((spots) => ({ target: withPageName(scope.target, scope.spots[0]), spots })));
  const nothing = target.in.kind.includes('Region') && /^(the )?results$/i.test(target.in.name) ? noResults() : [];
  if (nothing.length) return [{ target: { kind: 'Region', name: 'results' }, spots: nothing }];
  return found.length ? found : [{ target: widest(target.in), spots: [] }];
}

/**
 * Gives a target the page's own spelling of its name. Where the step gave
 * only some words of a heading, the rest may be data, and is left out.
 * @param {Target} target
 * @param {Spot} spot
 */
export function withPageName(target, spot) {
  const renamed = spot.name && target.name && (spot.rank < RANK.someWords || ['Field', 'Dropdown'].includes(target.kind));
  return { ...target, name: (renamed && spot.name) || target.name };
}

/**
 * @param {Target} target of one kind
 * @param {Spot[] | null} scopes
 * @returns {Located}
 */
function locate(target, scopes) {
  if (scopes?.length === 0) return { target: widest(target), spots: [], scopes };
  // A column inside a row is that row's cell.
  const cells = target.kind === 'Column' && scopes && target.in?.kind !== 'Region';
  let spots = finders()[target.kind](target.name, scopes);
  // A message that a step quotes is known by its words, however it is marked up, but a button's label or a table's data is none.
  if (target.kind === 'Message' && !target.name && target.with) {
    spots = occurrences(target.with[0]).filter(({ item }) => !closest(item, (outer) => isControl(outer) || outer.el.localName === 'label' || (roleOf(outer) === 'cell' && outer.to - outer.from < 200 && !outer.el.hasAttribute('colspan') && !isFresh(item, false)), 3) || inMessage(item));
  }
  if (['Text', 'Listed'].includes(target.kind) && target.in?.kind === 'Region' && isMenuArea(target.in.name)) spots = [...spots, ...foldedEntries(target.name)];
  if (cells) spots = spots.flatMap((header) => [header, ...cellsUnder(header)]);
  if (scopes) spots = inside(spots, [...scopes, ...menusFrom(scopes)]);
  if (target.kind === 'Listed' && target.in?.nth && scopes && leadsAnother(scopes[0].item, target.name)) spots = [];
  for (const text of target.with ?? []) spots = spots.filter((spot) => shows(spot, text));
  const settled = { ...target };
  for (const side of /** @type {const} */ (['below', 'above'])) {
    const other = target[side];
    if (!other) continue;
    const [neighbour] = foundReadings(other);
    if (!neighbour) return { target: widest(target), spots: [], scopes: [] };
    settled[side] = neighbour.target;
    spots = spots.filter((spot) => neighbour.spots.some(({ item }) => (side === 'below' ? isBelow(spot.item, item) || endsForm(spot, item) : isBelow(item, spot.item))));
  }
  return { target: settled, spots: target.at ? placed(spots, target.at, scopes) : spots, scopes };
}

/**
 * Whether a name is that of another row of the list, and so only mentioned in this one: "Kayak is first" is about Kayak's own row.
 * @param {Item} row
 * @param {string} name
 */
function leadsAnother(row, name) {
  const leads = (/** @type {Item} */ item) => linesOf(item)[0] === name;
  return !leads(row) && childItems(row.parent ?? row).some(leads);
}

/**
 * @param {Spot[]} spots
 * @param {Spot[]} scopes
 */
function inside(spots, scopes) {
  if (scopes.length < 20) return spots.filter((spot) => scopes.some((scope) => within(scope, spot)));
  // So many scopes are the cells of a column or the rows of a list, each a whole element.
  const items = new Set(scopes.map((scope) => scope.item));
  return spots.filter((spot) => closest(spot.item, (outer) => items.has(outer)));
}

/**
 * Whether a spot shows a text, or for a field holds it, or for a list of options offers it.
 * @param {Spot} spot
 * @param {string} text
 */
export function shows(spot, text) {
  const { el } = spot.item;
  if (el instanceof HTMLSelectElement) return [...el.options].some((option) => rankOption(text, neat(option.label)) < RANK.none);
  if (typeable().includes(spot.item)) return valuesOf(spot.item).some((value) => holdsText(tidy(value), text));
  if (spot.to - spot.from < 2000) return holdsText(page.text.slice(spot.from, spot.to), text);
  return occurrences(text).some((found) => within(spot, found));
}

/**
 * @param {Item} lower
 * @param {Item} upper
 */
function isBelow(lower, upper) {
  const [a, b] = [boxOf(lower), boxOf(upper)];
  return a.top >= b.bottom - 2 && a.left < b.right && b.left < a.right;
}

/**
 * To a person a form is its fields, and its buttons are below it.
 * @param {Spot} spot
 * @param {Item} form
 */
const endsForm = (spot, form) => roleOf(form) === 'form' && holds(form, spot) && fields().every((field) => !field.shown || !holds(form, field) || field.first < spot.first);

/**
 * Keeps the spots in a half of the page or scope, and of several there, those near its edge.
 * @param {Spot[]} spots
 * @param {string} place
 * @param {Spot[] | null} scopes
 */
function placed(spots, place, scopes) {
  const whole = new DOMRect(-scrollX, -scrollY, innerWidth, place.includes('top') ? Math.max(innerHeight, document.body.scrollHeight) : contentHeight());
  const depth = (/** @type {Spot} */ spot) => {
    const scope = scopes?.find((outer) => within(outer, spot));
    const [box, frame] = [boxOf(spot.item), scope ? boxOf(scope.item) : whole];
    const [x, y] = [(box.left + box.width / 2 - frame.left) / frame.width, (box.top + box.height / 2 - frame.top) / frame.height];
    /** @type {Record<string, number>} */
    const from = { left: x, right: 1 - x, top: y, bottom: 1 - y };
    return Math.max(...place.split(' ').map((side) => from[side]));
  };
  const half = spots.filter((spot) => depth(spot) <= 0.55 && !(place.includes('top') && !scopes && spot.item.el.closest('body > footer')));
  const edge = half.filter((spot) => depth(spot) <= 0.25);
  return edge.length ? edge : half;
}

const contentHeight = () => (page.runs.length ? Math.max(boxOf(page.runs[page.runs.length - 1].item).bottom + scrollY, document.body.offsetHeight) : innerHeight);
