// Judges checks of one element: that it is there, its value, its state.
import { describes } from './clues.js';
import { colourOf } from './colours.js';
import { findOptions, foldedEntries } from './controls.js';
import { isOneField } from './fields.js';
import { showsAlone } from './figures.js';
import { foundReadings, readingsOf, shows, widest, within } from './find.js';
import { isFresh } from './history.js';
import { findMessages, saysThat, toneOf } from './messages.js';
import { mainName } from './names.js';
import { boxOf, lookOf, reachOf, seeable } from './reach.js';
import { regionsCalled } from './regions.js';
import { fields, isBox, isDropdown, isField, roleOf } from './roles.js';
import { isAmongEntries, mentions } from './rows.js';
import { closest, holds, itemsIn, lineAround, linedText, linesOf, occurrences, page, spotOf, textOf, typedInto } from './scan.js';
import { menusFrom } from './scopes.js';
import { hasState, valuesOf } from './states.js';
import { about, isOnButton, subjectFor, subjectOf } from './subjects.js';
import { cellsUnder, isHeaderCell } from './tables.js';
import { bareName, fold, holdsText, numberIn, RANK, rankName, rankOption, sameValue, showsValue, tidy, wordsOf } from './words.js';


/**
 * @param {Query} query
 * @returns {Answer}
 */
function visible(query) {
  const [target] = query.targets;
  const subject = subjectOf(target);
  const answer = { ...about(subject), holds: subject.spots.length > 0 };
  if (answer.holds) return { ...answer, seen: clip(subject.target.kind === 'Message' ? textOf(subject.spots[0]) : textOf(lineAround(subject.spots[0]))) };
  const [complaint] = target.kind === 'Message' && target.name === 'success' && !target.in ? complaints() : [];
  if (complaint) return { ...answer, found: true, seen: clip(textOf(complaint)) };
  const list = listOffering(target, subject);
  if (list) return { ...answer, found: true, holds: true, seen: 'it is an option of the list' };
  const scope = subject.scopes?.[0];
  if (scope && isDropdown(scope.item) && !(scope.item.el instanceof HTMLSelectElement)) return optionsOpen(query, scope);
  return { ...answer, blank: !page.text, lookalike: lookalikeOf(target, subject.scopes), seen: scope && clip(textOf(scope)) };
}

/**
 * The native list that offers an option, which it does whether or not it is open.
 * @param {Target} target
 * @param {Located} subject
 */
function listOffering(target, { scopes }) {
  const offering = scopes ?? (target.kind.includes('Option') ? fields().map((item) => spotOf(item)) : []);
  return offering.find((spot) => spot.item.shown && spot.item.el instanceof HTMLSelectElement && shows(spot, target.name));
}

/**
 * A scripted list tells what it offers only while it is open.
 * @param {Query} query
 * @param {Spot} list
 * @returns {Answer}
 */
function optionsOpen({ targets: [target] }, list) {
  const holds = findOptions(target.name).length > 0;
  return holds || hasState(list.item, 'expanded') || menusFrom([list]).length ? { found: holds, holds, targets: [subjectOf(target).target] } : { found: true, doubt: 'the list must be opened first' };
}

/**
 * Text that a person might take for the target: a longer name, or what a field came filled with.
 * @param {Target} target
 * @param {Spot[] | null} scopes
 */
function lookalikeOf(target, scopes) {
  if (!target.name || target.with) return undefined;
  const inScope = (/** @type {Spot} */ spot) => !scopes || scopes.some((scope) => within(scope, spot));
  const partial = /Listed|Row/.test(target.kind) ? mentions(target.name).find((found) => inScope(found) && textOf(lineAround(found)) !== target.name && !/[.!?]$/.test(textOf(lineAround(found)))) : undefined;
  const filled = target.kind === 'Text' && fields().some((field) => field.shown && !isBox(field) && !typedInto.has(field.el) && inScope(spotOf(field))
    && !field.el.matches('[type=search], [type=password], [name=q], [name*=search]') && valuesOf(field).some((value) => sameValue(value, target.name)));
  return partial ? clip(textOf(lineAround(partial))) : filled ? `${target.name}, as the value of a field` : undefined;
}

/**
 * Bounds a text that goes to Go, which masks it and only then cuts it to the length that a report shows.
 * @param {string} text
 */
export const clip = (text) => text.slice(0, 4000);

/**
 * Makes a check of a test on one spot. Several spots that disagree give no verdict.
 * @param {(spot: Spot, values: string[], kind: string) => boolean | string | undefined} test a string says why there is no verdict
 * @param {(spot: Spot) => string} [show]
 * @returns {(query: Query) => Answer}
 */
const eachSpot = (test, show = shownIn) => ({ targets: [target], values }) => {
  const subject = subjectFor(target, values[0] ?? '');
  if (!subject.spots.length) return about(subject);
  const uncovered = subject.spots.length > 1 && subject.spots.length < 50 ? subject.spots.filter(({ item }) => reachOf(item) < 2) : [];
  const inFront = uncovered.length ? uncovered : subject.spots;
  // "The heading" is the page's or a section's, and not the title of some entry.
  const own = subject.target.kind === 'Heading' && !target.name && !target.in && !target.nth ? inFront.slice(0, 20).filter(({ item }) => !isAmongEntries(item)) : [];
  const spots = own.length ? own : inFront;
  const verdicts = spots.map((spot) => test(spot, values, subject.target.kind));
  // Words after a heading are no answer to a count, which another reading may give.
  const misfits = subject.target.kind === 'ValueOf' && /^\d+$/.test(values[0] ?? '') && describes(target.name) && spots.every((spot) => /^\p{L}\D*$/u.test(textOf(spot)));
  const answer = { ...about({ ...subject, spots }), ...(misfits && { rank: RANK.someWords }), seen: spots.slice(0, 4).map((spot) => clip(show(spot))).join('; ') };
  const anyWillDo = (['Message', 'Region', 'Dialog', ...(target.name ? [] : ['Heading', 'Title'])].includes(subject.target.kind) || (isOneField(spots) && [hasValue, hasText].some((byValue) => byValue === test))) && verdicts.includes(true);
  if (anyWillDo || verdicts.every((verdict) => verdict === verdicts[0] && typeof verdict === 'boolean')) return { ...answer, holds: verdicts.includes(true) };
  const reason = verdicts.find((verdict) => typeof verdict === 'string');
  return { ...answer, ...(subject.target.kind === 'Region' && { rank: RANK.hint }), doubt: reason ?? (verdicts.includes(undefined) ? 'the page does not tell' : `${spots.length} things fit, and it is true of only some`) };
};

/** A figure that is many times what its digits say. */
const SCALED = /\d ?(k|m|bn|thousand|million|billion)\b/i;

/** @param {Spot} spot */
const isWholeField = (spot) => spot.from === spot.item.from && spot.to === spot.item.to && (isField(spot.item) || isDropdown(spot.item)) && !isBox(spot.item);

/** @param {Spot} spot */
export const shownIn = (spot) => (isWholeField(spot) ? valuesOf(spot.item).join(', ') : textOf(spot));

/**
 * What the fields inside a row or a cell hold.
 * @param {Spot} spot
 */
const heldIn = (spot) => fields().filter((field) => field.shown && !isBox(field) && within(spot, { ...field, item: field, rank: 0 })).flatMap(valuesOf);

/**
 * @param {Spot} spot
 * @param {string[]} values
 * @param {string} kind
 */
function hasValue(spot, [wanted], kind) {
  if (kind === 'Uncaptioned') return showsAlone(spot, wanted);
  if (isWholeField(spot)) {
    if (isDropdown(spot.item) && valuesOf(spot.item).some((value) => namesChoice(spot.item.el, value, wanted))) return true;
    const caseMatters = roleOf(spot.item) === 'textbox' && wanted !== wanted.toLowerCase();
    return valuesOf(spot.item).some((value) => value.trim() === wanted || (sameValue(value, wanted) && !(caseMatters && fold(value) === fold(wanted))) || sameDay(spot.item.el, value, wanted));
  }
  if (kind === 'Region' && linesOf(spot).length > 3) return 'that is a whole part of the page; say what it shows';
  const whole = textOf(spot);
  if (occurrences(wanted).some((found) => within(spot, found) && isStruck(found.item))) return false;
  const parts = [whole, bareName(whole), whole.replace(/^\((.+)\)$/, '$1'), whole.replace(/ <\S+@\S+>$/, ''), ...linesOf(spot).flatMap((line) => [line, bareName(line), line.replace(/^\d+\. (?=\p{L})/u, '')]), ...(kind === 'Row' || kind === 'ValueOf' ? heldIn(spot) : [])];
  const inner = itemsIn(spot).filter((item) => kind === 'Row' || (roleOf(item) === 'link' && /^ #?\d+$/.test(whole.replace(textOf(item), '')))).map(textOf);
  const amounts = kind === 'Row' && /^[$€£]?[\d.,]+%?$/.test(wanted) ? linesOf(spot).filter((line) => /^[$€£]?[\d.,]+%?$/.test(line) && /^\D/.test(line) === /^\D/.test(wanted)) : [];
  const places = kind === 'Row' ? occurrences(wanted).filter((found) => within(spot, found)) : [];
  if (places.length && places.every(({ item }) => isOnButton(item))) return 'only a button in the row says so';
  if ([...parts, ...inner].some((part) => sameValue(part, wanted))) return new Set(amounts).size < 2 || 'the row has several amounts; name the column';
  // Something that shows one sum of money, and some words around it, is that sum.
  const [sum, otherSum] = /^-?[$€£]\d/.test(wanted) ? whole.matchAll(/-?[$€£]\d(?:[\d.,]*\d)?/g) : [];
  const isTheSum = sum && !otherSum && !SCALED.test(whole) && (kind === 'ValueOf' ? sum.index === 0 : kind !== 'Row' || linesOf(spot).some((line) => line.startsWith(sum[0])));
  if (isTheSum) return sameValue(sum[0], wanted) || (whole.startsWith(wanted, sum.index) && holdsText(whole, wanted));
  if (kind === 'ValueOf' && /^[$€£]?[\d.,]+$/.test(wanted) && /^\S+ \p{L}+$/u.test(whole) && !SCALED.test(whole)) return sameValue(whole.split(' ')[0], wanted);
  return holdsText(linedText(spot), wanted) ? 'it shows more than that; say "contains" if that is enough' : false;
}

/**
 * Whether choosing by a name would choose the option that a list has now.
 * @param {Element} el
 * @param {string} chosen
 * @param {string} wanted
 */
const namesChoice = (el, chosen, wanted) => (rankOption(wanted, chosen) === RANK.someWords || (el instanceof HTMLSelectElement && bareName(chosen) === wanted))
  && (!(el instanceof HTMLSelectElement) || [...el.options].every((option) => option.selected || rankOption(wanted, tidy(option.label).trim()) === RANK.none));

/** @param {Item} item */
const isStruck = (item) => !!closest(item, (outer) => outer.style.textDecorationLine.includes('line-through') && /^\W?\d/.test(textOf(outer)), 2);

/**
 * @param {Element} el
 * @param {string} value
 * @param {string} wanted
 */
const sameDay = (el, value, wanted) => el.matches('input[type=date]') && /\p{L}{3}/u.test(wanted) && Date.parse(`${wanted} UTC`) === Date.parse(value);

/**
 * @param {Spot} spot
 * @param {string[]} values
 * @param {string} kind
 * @returns {boolean | string}
 */
function hasText(spot, [wanted], kind) {
  if (isWholeField(spot)) return valuesOf(spot.item).some((value) => holdsText(tidy(value), wanted));
  const isValue = (/** @type {Spot} */ found) => !['Row', 'Items', 'Column', 'ValueOf'].includes(kind)
    || (showsValue(textOf(lineAround(found)), wanted) && (sameValue(textOf(lineAround(found)), wanted) || !closest(found.item, (outer) => roleOf(outer) === 'button', 2)));
  const parts = kind === 'Column' && isHeaderCell(spot.item) ? cellsUnder(spot) : [spot];
  const printed = occurrences(wanted).some((found) => parts.some((part) => within(part, found)) && seeable(found.item) && isValue(found));
  if (printed || (kind === 'Row' && heldIn(spot).some((value) => sameValue(value, wanted)))) return true;
  if (kind === 'Region' && regionsCalled('sidebar').includes(spot.item) && foldedEntries(wanted).some((entry) => holds(spot, entry))) return true;
  const [field, other] = kind === 'Section' && linesOf(spot).length === 1 ? fields().filter((item) => lookOf(item).shown && !isBox(item) && holds(spot, item)) : [];
  if (field && !other && rankName(spot.name ?? '', mainName(field)) < RANK.none) return hasText(spotOf(field), [wanted], 'Field');
  return framesShow(spot, wanted);
}

/**
 * Whether a frame in a spot shows a text. One that cannot be looked into from here leaves that open.
 * @param {Spot} spot
 * @param {string} wanted
 */
function framesShow(spot, wanted) {
  const frames = itemsIn(spot).filter((item) => item.el instanceof HTMLIFrameElement && seeable(item) && boxOf(item).height > 8).map(({ el }) => /** @type {HTMLIFrameElement} */ (el));
  const shown = frames.map((frame) => /** @type {any} */ (frame.contentDocument?.defaultView)?.__autoqa?.showsText(wanted));
  return shown.includes(true) || (shown.includes(undefined) && 'it holds a frame; say that the text is shown in it');
}

/**
 * @param {Spot} spot
 * @param {string[]} values
 * @param {string} kind
 */
function isInState(spot, [state], kind) {
  // Of a switch, "enabled" may mean on or usable. Only where both agree is there a verdict.
  if (['enabled', 'disabled'].includes(state) && isBox(spot.item) && (kind !== 'Checkbox' || spot.item.el.role === 'switch')) {
    const [usable, on] = [hasState(spot.item, 'enabled'), hasState(spot.item, 'checked')];
    if (usable && !on) return 'it can be used but is off; say "is on", "is off" or "is greyed out"';
  }
  if (state === 'empty' && !isWholeField(spot)) return textOf(spot) === '' ? true : 'it is not a field, so there is no telling what empty means for it';
  const item = ['disabled', 'enabled'].includes(state) ? closest(spot.item, (outer) => outer.el.matches('button, a, [role]'), 2) ?? spot.item : spot.item;
  return hasState(item, state);
}

/**
 * A value may start or end in the middle of a word, but not of a number.
 * @param {(shown: string, wanted: string) => boolean} test
 */
const atEdge = (test) => eachSpot((spot, [wanted]) => test(fold(tidy(shownIn(spot)).trim()), fold(wanted)));

/** @param {(shown: number, values: number[]) => boolean} test */
const byNumber = (test) => eachSpot((spot, values) => {
  const numbers = [shownIn(spot), ...values].map(numberIn);
  return numbers.some(Number.isNaN) ? 'that is not one number' : test(numbers[0], numbers.slice(1));
});

/** The messages that stand where one of success should. */
const complaints = () => [...findMessages('error'), ...findMessages('warning').filter(({ item }) => isFresh(item) && toneOf(item) === 'warning')];

/**
 * A message that says something in other words. Its absence is a verdict only when an error stands in its place.
 * @param {Query} query
 * @returns {Answer}
 */
function says({ targets: [target], values: [claim] }) {
  const subject = subjectOf(target);
  const spot = subject.spots.find((candidate) => saysThat(linedText(candidate), claim, target.kind === 'Dialog'));
  if (spot) return { ...about({ ...subject, spots: [spot] }), holds: true, seen: clip(textOf(spot)) };
  const [error] = /success|\b(ok|(sav|creat|add|delet|remov|updat|edit|chang|mov|renam|insert)ed)\b/.test(fold(claim)) && !wordsOf(claim).includes('not') ? complaints() : [];
  return { found: !!error, holds: false, targets: [widest(target)], seen: error ? clip(textOf(error)) : subject.spots.map((other) => clip(textOf(other))).slice(0, 2).join('; ') };
}

/**
 * @param {Spot} spot
 * @param {string[]} values
 */
function linksTo({ item }, [wanted]) {
  const link = item.el.closest('a');
  const url = URL.parse(wanted, location.href);
  if (!link || !url) return false;
  const trim = (/** @type {string} */ path) => path.replace(/\/$/, '');
  return link.origin === url.origin && trim(link.pathname) === trim(url.pathname) && (!url.search || link.search === url.search) && (!url.hash || link.hash === url.hash);
}

/** @type {Record<string, (query: Query) => Answer>} */
export const ELEMENT_CHECKS = {
  Visible: visible,
  Appears: (query) => {
    const answer = visible(query);
    const holds = subjectOf(query.targets[0]).spots.some(({ item }) => isFresh(item));
    return { ...answer, holds, seen: answer.holds && !holds ? 'only the one that was there before' : answer.seen };
  },
  HasValue: eachSpot(hasValue),
  HasText: eachSpot(hasText),
  StartsWith: atEdge((shown, wanted) => shown.startsWith(wanted) && !/^\d\d/.test(shown.slice(wanted.length - 1))),
  EndsWith: atEdge((shown, wanted) => shown.endsWith(wanted) && !/\d\d$/.test(shown.slice(0, shown.length - wanted.length + 1))),
  Was: eachSpot((_, [shown, wanted]) => sameValue(shown, wanted)),
  Offers: eachSpot((spot, [wanted]) => (spot.item.el instanceof HTMLSelectElement ? shows(spot, wanted) : hasState(spot.item, 'expanded') || menusFrom([spot]).length ? findOptions(wanted).length > 0 : 'the list must be opened first')),
  Says: says,
  Is: eachSpot(isInState, ({ item }) => ['disabled', 'checked', 'selected', 'expanded'].filter((state) => hasState(item, state)).concat(isField(item) && !isBox(item) ? `holding "${valuesOf(item)}"` : []).join(', ') || 'none of disabled, checked or selected'),
  HasColour: eachSpot(({ item }, [colour]) => colourOf(item).includes(colour), ({ item }) => colourOf(item).join(' on ')),
  MoreThan: byNumber((shown, [limit]) => shown > limit),
  LessThan: byNumber((shown, [limit]) => shown < limit),
  ChangedBy: byNumber((shown, [was, change]) => Math.abs(shown - was - change) < 1e-6),
  LinksTo: eachSpot(linksTo, ({ item }) => item.el.closest('a')?.pathname ?? 'no link'),
  Read: ({ targets: [target] }) => {
    const subject = foundReadings(target).length ? subjectOf(target) : readingsOf(target)[0];
    const shown = target.kind === 'Items' ? [String(subject.spots.length)] : [...new Set(subject.spots.map(shownIn))];
    return { ...about(subject), seen: shown[0], doubt: shown.length > 1 ? `${shown.length} things fit` : undefined };
  },
};
