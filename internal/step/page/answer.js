// Answers Go's queries: where an action's target is, and whether a check holds.
import { clip, ELEMENT_CHECKS } from './checks.js';
import { describe, describeItem } from './describe.js';
import { framedText } from './editors.js';
import { mayBeMisnamed } from './fields.js';
import { foundReadings, readingsOf, within } from './find.js';
import { sortOf } from './hands.js';
import { mayBePictured } from './icons.js';
import { LIST_CHECKS } from './lists.js';
import { mainName, namesOf } from './names.js';
import { pagingRemark } from './pager.js';
import { pick } from './pick.js';
import { handleOf } from './purposes.js';
import { boxOf, reachOf } from './reach.js';
import { controls, fields, isControl, withRole } from './roles.js';
import { mentions } from './rows.js';
import { lineAround, page, scan, spotOf, textOf } from './scan.js';
import { sweep, virtualScroller } from './sweep.js';
import { isMasked, viewLines } from './view.js';
import { PAGE_CHECKS } from './whereabouts.js';
import { tidied } from './words.js';


/**
 * @param {Query[]} given
 * @param {boolean} thorough whether to scroll through a virtual list for what is not in view
 * @returns {Promise<Answer[]>}
 */
export async function answerAll(given, thorough) {
  /** @type {Query[]} */
  const queries = tidied(given);
  scan();
  /** @type {Answer[]} */
  const answers = [];
  for (const query of queries) {
    answers.push(await (LIST_CHECKS[query.word]?.(query, thorough) ?? answer(query)));
    // The first control in reach is the one meant, so later readings need no look.
    const { found, reach } = answers[answers.length - 1];
    if (found && reach === 0 && query.targets[0].kind.includes('Control|')) return queries.map((_, index) => answers[index] ?? { found: false });
  }
  const scroller = thorough && !answers.some(({ found }) => found) && queries.some(({ targets }) => targets.length) ? virtualScroller() : undefined;
  if (!scroller) return thorough ? answers.map((one) => ({ ...one, remark: one.remark ?? (one.found ? undefined : pagingRemark()) })) : answers;
  const single = queries.filter(({ word }) => !LIST_CHECKS[word]);
  const ending = await sweep(scroller.el, () => single.some((query) => answer(query).found));
  if (ending === 'too long') return answers.map((one) => ({ ...one, doubt: 'the list is too long to scroll through' }));
  return ending === 'stopped' ? queries.map((query, index) => (LIST_CHECKS[query.word] ? answers[index] : answer(query))) : answers;
}

/** @param {Query} query */
const answer = (query) => (ELEMENT_CHECKS[query.word] ?? PAGE_CHECKS[query.word] ?? answerAction)(query);

/**
 * @param {Query} query
 * @returns {Answer}
 */
function answerAction({ targets: [target, destination] }) {
  const picked = pick(target);
  if (!picked) {
    const scopeMissing = readingsOf(target)[0].scopes?.length === 0;
    const partial = scopeMissing && target.in?.name && target.in.kind.includes('Row') ? mentions(target.in.name)[0] : undefined;
    return { found: false, scopeMissing, misnamed: mayBeMisnamed(target) || mayBePictured(target), lookalike: partial && clip(textOf(lineAround(partial))) };
  }
  const { spots, reach } = picked;
  // A drag that has nowhere to go yields to another reading of where.
  const found = { found: true, rank: spots[0].rank, reach: destination && !pick(destination) ? 2 : reach };
  if (spots.length > 1) return { ...found, doubt: `${spots.length} things fit`, ties: spots.slice(0, 4).flatMap(({ item }) => describeItem(item) ?? []) };
  const stored = describe(picked);
  if (!stored) return { ...found, doubt: 'that element has no name by which a spec could find it again' };
  return { ...found, targets: [stored], handle: handleOf(spots[0].item.el), sort: sortOf(spots[0].item), unlabelled: namesOf(spots[0].item).every((name) => name.weak) };
}

/**
 * The names of what is on the page, for a message that lists the nearest.
 * @param {'controls' | 'fields' | 'options' | 'texts'} which
 * @param {string[]} mask CSS selectors of regions to leave out
 */
export function namesOnPage(which, mask) {
  scan();
  if (which === 'texts') return viewLines(mask).filter((line) => !line.value).map((line) => line.name).filter((name) => name && name.length < 200);
  const items = { fields, options: () => withRole('option', 'menuitem'), controls: () => controls().filter(isControl) }[which]();
  return [...new Set(items.filter((item) => item.shown && !isMasked(item, mask)).slice(0, 3000).map(mainName))].filter(Boolean);
}

/**
 * Where a frame stands in its parent, and which of the scopes hold it.
 * @param {Element} el
 * @param {(Target | null)[]} scopes
 */
export function frameStanding(el, scopes) {
  const item = page.of.get(el);
  if (!item?.shown || framedText(el) || boxOf(item).width < 8 || boxOf(item).height < 8) return { shown: false };
  const box = boxOf(item);
  return {
    shown: true,
    covered: reachOf(item) === 2,
    x: box.left + el.clientLeft + parseFloat(item.style.paddingLeft),
    y: box.top + el.clientTop + parseFloat(item.style.paddingTop),
    scopes: tidied(scopes).map((scope) => (scope && foundReadings(scope).find(({ spots }) => spots.some((spot) => within(spot, spotOf(item))))?.target) ?? null),
  };
}
