// Finds what a check is about, among what a person can see.
import { describes, isAboutOne } from './clues.js';
import { findLabels } from './controls.js';
import { describePurpose } from './describe.js';
import { topDialog } from './dialogs.js';
import { sheetOf } from './editors.js';
import { mayBeMisnamed } from './fields.js';
import { best, nthOf, readingsOf, within, withPageName } from './find.js';
import { unnested } from './pick.js';
import { handleOf, PURPOSES } from './purposes.js';
import { lookOf, seeable } from './reach.js';
import { isBox, isDropdown, opensMenu } from './roles.js';
import { closest, holds, linesOf, occurrences, textOf, textSpot } from './scan.js';
import { findHeadings } from './sections.js';
import { isOfOneForm, RANK } from './words.js';


/**
 * A field may be transparent over what is drawn in its place.
 * @param {Spot} spot
 */
const isSeen = ({ item }) => seeable(isBox(item) || isDropdown(item) || sheetOf(item) ? lookOf(item) : item);

/**
 * What a check is about. Its scope is the first reading of one that the page has,
 * whether or not the target is in it, so that a wider one cannot rescue the check.
 * @param {Target} target
 * @returns {Located}
 */
export function subjectOf(target) {
  const all = readingsOf(target);
  // A caption that a title's own section lacks may be in the rest of its row.
  const inRow = target.kind.includes('ValueOf') && all.find((located) => located.spots.length);
  const { scopes } = inRow && inRow.target.in?.kind === 'Row' ? inRow : all[0];
  const inScope = all.filter((located) => located.scopes === scopes)
    .map((located) => ({ ...located, spots: nthOf(distinct(best(located.spots.filter((spot) => isSeen(spot) && !isOffer(spot, located))), located.target), target) }));
  const found = inScope.filter(({ spots }) => spots.length);
  const sure = found.filter(({ spots }) => spots[0].rank < RANK.someWords);
  const inDialog = (/** @type {Located} */ { spots }) => spots.some((spot) => topDialog().some((dialog) => holds(dialog, spot)));
  return (sure.length > 1 ? sure.find(inDialog) : undefined) ?? sure[0] ?? found[0] ?? inScope[inScope.length - 1];
}

/**
 * Whether a label in some scope is only on a button, which offers a state and does not report it.
 * @param {Spot} spot
 * @param {Located} located
 */
const isOffer = ({ item }, { target, scopes }) => target.kind === 'Label' && !!scopes && isOnButton(item);

/** @param {Item} item */
export const isOnButton = (item) => !!closest(item, (outer) => outer.el.matches('button, input') && !/^(your )?current\b/i.test(textOf(outer)) && !opensMenu(outer) && linesOf(outer).length < 2, 3);

/**
 * Of nested things the inner is meant, unless a section is named alike with several of its parts.
 * @param {Spot[]} spots
 * @param {Target} target
 */
function distinct(spots, { kind, nth }) {
  const inner = unnested(spots);
  const whole = kind === 'Section' && !nth && inner.length > 1 && spots.find((outer) => inner.every((part) => holds(outer, part)));
  return whole ? [whole] : inner;
}

/**
 * The part of an answer that says what was looked at.
 * @param {Located} subject
 * @returns {Answer}
 */
export function about({ target, spots: [spot], scopes }) {
  if (!spot) {
    const misnamed = mayBeMisnamed(target) || isLooselyPlaced(target, scopes) || (target.kind === 'OwnHeading' && findHeadings(target.name).length > 0)
      || (target.kind === 'Badge' && findLabels(target.name).some((label) => scopes?.some((scope) => within(scope, label))));
    return { found: false, holds: false, scopeMissing: scopes?.length === 0, misnamed, targets: [target] };
  }
  const stored = target.kind in PURPOSES ? describePurpose(spot.item, target) : target.kind === 'Uncaptioned' ? target.in : withPageName(target, spot);
  if (!stored) return { found: true, doubt: 'that element has no name by which a spec could find it again' };
  return { found: true, targets: [stored], handle: handleOf(spot.item.el), rank: spot.rank };
}

/**
 * Whether a place that the step only describes was found by one word of some heading or caption.
 * @param {Target} target
 * @param {Spot[] | null} scopes
 */
const isLooselyPlaced = (target, scopes) => !!target.in && ['Section', 'ValueOf'].includes(target.in.kind) && describes(target.in.name) && !!scopes?.length
  && scopes[0].rank >= RANK.someWords && !isAboutOne(target.in.name) && occurrences(target.name).length > 0;

/**
 * What a check of a value is about. The line after a card's title is not what the card "is",
 * if it is a button, or another sort of value than the step gives: the whole card is then meant.
 * @param {Target} target
 * @param {string} wanted
 */
export function subjectFor(target, wanted) {
  const subject = subjectOf(target);
  const misfits = subject.target.kind === 'ValueOf' && target.kind.includes('Row') && subject.spots.every((spot) => !isOfOneForm(textOf(spot), wanted) || isOnButton(textSpot(spot.to - 1, spot.to).item));
  const card = misfits ? subjectOf({ ...target, kind: 'Row' }) : subject;
  return card.spots.length && card.spots.every((spot) => !misfits || (linesOf(spot).length > 2 && linesOf(spot)[0] === subject.spots[0]?.name)) ? card : subject;
}
