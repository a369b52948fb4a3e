// Chooses the one element that an action is for, or finds that several tie.
import { isInCorner } from './account.js';
import { isOfAnotherMonth } from './calendar.js';
import { contentOf } from './clues.js';
import { ownerOf, standsInStrip } from './controls.js';
import { sheetOf } from './editors.js';
import { isOneField } from './fields.js';
import { best, nthOf, readingsOf } from './find.js';
import { isFresh, openedAround, worked } from './history.js';
import { mainName } from './names.js';
import { formOf, PURPOSES, typeable } from './purposes.js';
import { boxOf, lookOf, reachOf } from './reach.js';
import { inContent } from './regions.js';
import { hinted, isBox, isControl, isDropdown, isField, isHeading, listening, originalOf, roleOf } from './roles.js';
import { isStrip, lists } from './rows.js';
import { closest, holds, itemsIn, lineAround, page, textOf } from './scan.js';
import { hasState } from './states.js';
import { isRowBox } from './tables.js';
import { RANK, rankName } from './words.js';


/** Past this many candidates there is a tie whatever covers them. */
const MOST_TO_TRY = 200;

/**
 * @param {Target} target
 * @returns {(Located & {reach: number}) | null} null when nothing fits; several spots are a tie
 */
export function pick(target) {
  const found = readingsOf(target).filter(({ spots }) => spots.length).map(narrow).filter(({ spots }) => spots.length);
  const standing = (/** @type {typeof found[0]} */ located) => (located.reach === 2 ? 2 : 0) + Number(located.spots[0].rank >= RANK.someWords);
  return found.sort((a, b) => standing(a) - standing(b))[0] ?? null;
}

/** @param {Located} located */
function narrow(located) {
  const { target } = located;
  const unreal = ['FileInput', 'Page', 'Section', 'Region', 'Dialog'].includes(target.kind) || located.spots.length > MOST_TO_TRY;
  const reaches = new Map(located.spots.map((spot) => [spot, unreal ? 0 : reachOf(spot.item)]));
  const visible = located.spots.filter((spot) => !(target.kind === 'Listed' && isObjectOfVerb(spot))).filter((spot) => unreal || spot.item.shown || isField(spot.item) || reaches.get(spot) === 1);
  const uncovered = preferring(visible, (spot) => reaches.get(spot) !== 2);
  // An ordinal counts the buttons that show only under the pointer too.
  const inReach = target.nth ? uncovered : preferring(uncovered, (spot) => reaches.get(spot) === 0);
  const equals = unnested(best(inReach));
  const spots = target.nth ? nthOf(equals, target) : untie(equals, target);
  return { ...located, spots, reach: reaches.get(spots[0]) ?? 0 };
}

/**
 * Whether an entry's name is only what a control acts on: "Cancel (Order 7)".
 * @param {Spot} spot
 */
function isObjectOfVerb(spot) {
  const control = closest(spot.item, isControl, 3);
  return !!control && /^\p{L}[^\d]*$/u.test(textOf({ from: Math.max(control.from, lineAround(spot).from), to: spot.from }));
}

/**
 * The spots that pass the test, or all of them if none does.
 * @param {Spot[]} spots
 * @param {(spot: Spot) => unknown} test
 */
function preferring(spots, test) {
  const passing = spots.length > 1 ? spots.filter(test) : spots;
  return passing.length ? passing : spots;
}

/**
 * Of two nested candidates, keeps the one that is a control, or else the inner.
 * @param {Spot[]} spots
 */
export function unnested(spots) {
  /** @type {Spot[]} */
  const kept = [];
  for (const spot of spots.toSorted((a, b) => a.first - b.first)) {
    const outer = kept.at(-1);
    if (!outer || !holds(outer, spot)) kept.push(spot);
    else if (isControl(spot.item) || !isControl(outer.item)) kept[kept.length - 1] = spot;
  }
  return kept;
}

/**
 * Settles a tie only for reasons that a person would find plain.
 * @param {Spot[]} spots
 * @param {Target} target
 */
function untie(spots, target) {
  if (spots.length < 2) return spots;
  const field = worked.field && page.of.get(worked.field);
  const byKindAlone = !target.name || target.kind in PURPOSES;
  /** @type {((spot: Spot) => unknown)[]} */
  const reasons = [
    ({ item }) => openedAround(item),
    ({ item }) => !isField(item) || isBox(item) || !!sheetOf(item) || item.shown,
    ({ item }) => !linksHere(ownerOf(item).el),
    ({ item }) => field && roleOf(item) === 'button' && /** @type {HTMLButtonElement} */ (item.el).form && holds(formOf(field), item),
    // Of two bars that each have a list and a button, the one in use is meant.
    ({ item }) => field && worked.aim === field.el && roleOf(item) === 'button' && !!closest(field, (outer) => holds(outer, item) && boxOf(outer).height < 80, 3),
    ({ item }) => target.kind === 'Dropdown' && !target.name && item === field,
    ({ item }) => field && isField(item) && roleOf(formOf(field)) === 'form' && holds(formOf(field), item),
    ({ item }) => !hasState(item, 'disabled'),
    ({ item }) => !isOfAnotherMonth(item),
    // A title that listens for a drag is no rival to the button under it.
    ({ item }) => target.kind !== 'Control' || isControl(ownerOf(item)) || item.style.cursor === 'pointer',
    // A row's box borrows the name of the link beside it.
    ({ item }) => target.kind !== 'Control' || !isBox(item) || !spots.some((other) => item.el.ariaLabelledByElements?.includes(other.item.el)),
    ({ item }) => target.kind !== 'Control' || !closest(item, (outer) => hinted(outer, /\bselect$/), 3),
    // "The checkbox" of a row that has switches too is the one that selects it.
    ({ item }) => target.kind !== 'Checkbox' || !!target.name || target.in?.kind !== 'Row' || (isRowBox(item) && !spots.every((other) => isRowBox(other.item))),
    ({ item }) => ['Checkbox', 'RowBox'].includes(target.kind) && !target.name && target.in?.kind === 'Row' && /\bselect/i.test(mainName(item)),
    // A filter's operator, or a unit, shares its caption with the field beside it.
    ({ item }) => target.kind === 'Field' && typeable().includes(item) && isOneField(spots),
    ({ item }) => /^(avatar|user|account|profile)$/.test(target.name) && isInCorner(item),
    ({ item }) => target.kind === 'Tab' && standsInStrip(item),
    ({ item }) => target.kind === 'Tab' && holds(contentOf(), item),
    ({ item }) => byKindAlone && isField(item) && item.el.matches(':focus') && (isFresh(item, false) || item.el === worked.field && target.kind === 'SearchField'),
    ({ item }) => target.kind === 'TextArea' && spots.every((other) => other.item === item || boxOf(lookOf(item)).height > 2 * boxOf(lookOf(other.item)).height),
    ({ item }) => target.kind === 'SearchField' && !!item.el.closest('main, [role=main]'),
    ({ item }) => target.kind === 'SearchField' && inContent(item),
    ({ item }) => target.kind === 'SearchField' && !isDropdown(item) && !originalOf(item),
    ({ item }) => target.kind === 'PasswordField' && rankName('password', mainName(item)) < RANK.none,
  ];
  const left = reasons.reduce(preferring, spots);
  return left.every((spot) => effectOf(spot) && effectOf(spot) === effectOf(left[0])) || isRepeatedBar(left) ? left.slice(0, 1) : left;
}

/**
 * Whether two controls are one and the same in a bar that stands both above and below a list.
 * @param {Spot[]} spots
 */
function isRepeatedBar(spots) {
  const [upper, lower] = spots.length === 2 ? spots.map(({ item }) => closest(item, (outer) => itemsIn(outer).filter(isControl).length > 2, 4)) : [];
  if (!upper || !lower || !textOf(upper) || upper.el.innerHTML !== lower.el.innerHTML || spots[0].first - upper.first !== spots[1].first - lower.first) return false;
  const data = lists().filter((list) => !isStrip(list) && inContent(list.parent) && !holds(upper, list.parent) && !holds(lower, list.parent));
  const between = data.filter(({ rows }) => rows[0]?.first > upper.last && rows[0].first < lower.first);
  const opensAnother = itemsIn({ ...upper, first: upper.last + 1, last: lower.first }).some((item) => isHeading(item) && !between.some(({ parent }) => holds(parent, item)));
  return between.length > 0 && !opensAnother && !data.some(({ rows }) => rows.some((row) => holds(row, upper) && rows.length > 2));
}

/** @param {Element} el */
const linksHere = (el) => el instanceof HTMLAnchorElement && el.href === location.href && !el.getAttribute('href')?.startsWith('#') && !!el.getAttribute('href');

/**
 * A link's address, whatever the order of its query.
 * @param {HTMLAnchorElement} link
 */
function addressOf(link) {
  const url = URL.parse(link.href);
  url?.searchParams.sort();
  return url?.href ?? link.href;
}

/**
 * What a click on a spot plainly does: the address it opens or the form it sends. "" when scripts decide.
 * @param {Spot} spot
 */
export function effectOf(spot) {
  const { el } = ownerOf(spot.item);
  const script = el.getAttribute('onclick');
  const address = /^(?:window\.|document\.)?location(?:\.href)? ?= ?['"]([^'"]+)['"];?$/.exec(script ?? '')?.[1];
  if (address) return `${URL.parse(address, location.href)} `;
  if (script) return el.matches('a[href^="/"]') && !/\b(this|event)\b/.test(script) ? `${el.getAttribute('href')} ${script}` : '';
  if (el instanceof HTMLAnchorElement) return /^(#!?|javascript:.*|)$/.test(el.getAttribute('href') ?? '') ? '' : `${addressOf(el)} ${el.dataset.method ?? el.dataset.turboMethod ?? ''}`;
  if (!(el instanceof HTMLButtonElement || el instanceof HTMLInputElement) || el.type !== 'submit' || !el.form || el.onclick || listening.has(el)) return '';
  const inRow = el.closest('tr, li, article, [class*=card]');
  return inRow && el.form.contains(inRow) ? '' : `${[...document.forms].indexOf(el.form)} ${el.name} ${el.value} ${el.formAction}`;
}
