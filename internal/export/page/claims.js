// Judges claims about elements and about the page.

import { bareName, fold, holdsText, numberIn, RANK, rankName, sameValue, singular, wordsOf } from '../../step/page/words.js';
import { directions, neat, OTHER_PAGE, saysThat } from './borrowed.js';
import { best, FINDERS, found, isCovered, isDropdown, preferring } from './find.js';
import { earlier, isNew } from './parts.js';
import { all, body, BOX, boxOf, CHROME, coloursOf, FIELD, HEADING, hinted, isSeen, isShown, linesOf, rankAny, readingOrder, styleOf, textOf, tree, upFrom } from './sight.js';
/** @import { El, Facts } from './types.js' */
/** @typedef {(els: El[], values: any[], facts: Facts) => boolean | undefined} Claim undefined when the page does not tell */

/** @type {(el: El) => boolean} */
const isField = (el) => (el.matches(FIELD) || isDropdown(el)) && !el.matches(BOX);

/** What a field holds, or else what an element shows. @type {(el: El) => string[]} */
export function valuesOf(el) {
  if (el.matches('select')) return [...el.selectedOptions].map((option) => neat(option.label));
  if (el.matches('input, textarea') && isField(el)) return el.value || !isDropdown(el) ? [el.value] : upFrom(el).slice(1, 3).map(linesOf).find((lines) => lines.length) ?? [''];
  return [found.get(el)?.text ?? el.ariaValueText ?? el.ariaValueNow ?? neat(textOf(el))];
}
/** @type {(el: El) => string} */
export const shownIn = (el) => valuesOf(el).join(', ');

/** @type {(el: El, pattern: RegExp) => boolean} */
const marked = (el, pattern) => upFrom(el).slice(0, 4).some((outer) => textOf(outer) === textOf(el) && hinted(outer, pattern));
/** @type {(el: El) => boolean} */
export const isDisabled = (el) => !!el.closest(':disabled, [aria-disabled=true]') || marked(el, /(?<!not )\bdisabled$/);
/** @type {(el: El) => boolean} */
export const isChecked = (el) => el.matches(':checked, [aria-checked=true], [aria-pressed=true], :has(input:checked)');
/** @type {(el: El) => boolean | undefined} */
export const isExpanded = (el) => (el.closest('summary') ? !!el.closest('details[open] > summary') : JSON.parse((el.closest('[aria-expanded]') ?? el.querySelector('[aria-expanded]'))?.ariaExpanded || 'null') ?? undefined);
/** @type {(el: El) => boolean} */
export const isReadonly = (el) => !el.matches(FIELD) || isDisabled(el) || el.matches('[readonly], [aria-readonly=true]');

/** @type {Record<string, (el: El) => boolean | undefined>} */
const STATES = {
  disabled: isDisabled,
  enabled: (el) => !isDisabled(el),
  checked: isChecked,
  unchecked: (el) => !isChecked(el),
  selected: (el) => isChecked(el) || !!el.closest('[aria-selected=true], [aria-current]:not([aria-current=false])') || (!el.closest('[aria-selected]') && marked(el, /(?<!not )\b(active|selected|current)$/)),
  focused: (el) => el.matches(':focus-within') || !!el.closest('button:focus, a:focus'),
  expanded: isExpanded,
  collapsed: (el) => (isExpanded(el) === undefined ? undefined : !isExpanded(el)),
  required: (el) => el.matches('[required], [aria-required=true]'),
  readonly: isReadonly,
  editable: (el) => !isReadonly(el),
  invalid: (el) => el.matches('[aria-invalid=true], :user-invalid') || hinted(el, /\b(invalid|error)$/),
  empty: (el) => shownIn(el) === '',
  masked: (el) => el.matches('[type=password]'),
};

/** Several elements must agree, unless they are parts of one thing. @type {(test: (el: El, ...values: any[]) => boolean | undefined) => Claim} */
const each = (test) => (els, values) => {
  const verdicts = preferring(els, (el) => !isCovered(el)).map((el) => test(el, ...values));
  if (/message|region|dialog|section/i.test(found.get(els[0])?.kind ?? '') && verdicts.includes(true)) return true;
  return new Set(verdicts).size === 1 ? verdicts[0] : undefined;
};
/** @type {(test: (...numbers: number[]) => boolean) => Claim} */
const byNumber = (test) => each((el, ...values) => {
  const numbers = [shownIn(el), ...values].map(numberIn);
  return numbers.some(Number.isNaN) ? undefined : test(...numbers);
});
/** @type {(els: El[]) => number} */
const count = (els) => new Set(els.map((el) => found.get(el)?.head ?? el)).size;
/** @type {(el: El) => string[]} */
const heldIn = (el) => (/^(row|valueOf)$/.test(found.get(el)?.kind ?? '') ? all(el, FIELD).filter(isField).flatMap(valuesOf) : []);
/** @type {(el: El, words: string) => boolean} */
const showsText = (el, words) => holdsText(shownIn(el), words) || heldIn(el).some((value) => sameValue(value, words));

/** @type {(el: El, wanted: string) => boolean | undefined} */
function hasValue(el, wanted) {
  const caseMatters = el.matches(':read-write') && wanted !== wanted.toLowerCase();
  if (isField(el)) return valuesOf(el).some((value) => neat(value) === wanted || (sameValue(value, wanted) && !(caseMatters && fold(value) === fold(wanted))));
  const parts = found.get(el)?.text ? valuesOf(el) : [shownIn(el), ...linesOf(el), ...heldIn(el), ...(found.get(el)?.kind === 'row' ? tree(el).map(textOf) : [])];
  return parts.flatMap((part) => [part, bareName(part), part.replace(/^([$€£]?[\d.,]+) \p{L}+$/u, '$1')]).some((part) => sameValue(part, wanted)) || (showsText(el, wanted) ? undefined : false);
}

/** Whether an address is the wanted one. Its query and fragment count only if they are wanted. @type {(href: string, wanted: string) => boolean} */
function isAddress(href, wanted) {
  const [at, want] = [new URL(href), new URL(wanted, location.href)];
  const path = !want.hash && /^#\/[^?]/.test(at.hash) ? at.hash.slice(1).split('?')[0] : at.pathname;
  return at.host === want.host && path.replace(/\/$/, '') === want.pathname.replace(/\/$/, '') && (!want.hash || want.hash === at.hash)
    && [...want.searchParams.keys()].every((key) => String(at.searchParams.getAll(key)) === String(want.searchParams.getAll(key)));
}

/** A path is not looked for in the query: /login?next=/trips is not the trips page. @type {(part: string, atEnd?: boolean) => boolean} */
function urlHas(part, atEnd) {
  const url = new URL(location.href);
  for (const [key, value] of /[?=&]/.test(part) ? [] : [...url.searchParams]) if (`${part}${value}`.includes('/')) url.searchParams.delete(key);
  const words = (atEnd ? part.replace(/\/$/, '') : part).replace(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  const pattern = new RegExp(`${/^\w/.test(part) ? '(?<![\\p{L}\\p{N}])' : ''}${words}${atEnd ? '/?$' : /\w$/.test(part) ? '(?![\\p{L}\\p{N}])' : ''}`, 'iu');
  return [url.href, new URLSearchParams(`url=${url.href.replaceAll('&', '%26')}`).get('url') ?? ''].some((form) => pattern.test(form));
}

const asksForPassword = () => all(body(), '[type=password]').some(isSeen);
const offersLogIn = () => FINDERS.control(body(), 'Log in').some(({ el }) => isSeen(el));

/** @type {(name: string) => boolean} */
function isPage(name) {
  const headings = all(body(), HEADING).filter(textOf);
  const main = headings.filter((el) => el.matches('h1')).concat(headings.filter((el) => !el.closest(CHROME)).slice(0, 1)).map((el) => neat(textOf(el)));
  if (rankAny(name, main) < RANK.none) return true;
  if (rankName(name, 'log in') < RANK.none) return asksForPassword();
  if (!textOf(body()) || (asksForPassword() && offersLogIn() && name !== 'home') || main.some((text) => /\b(error|denied|forbidden|not found|wrong|404|500)\b/i.test(text))) return false;
  const last = decodeURI(location.hash.startsWith('#/') ? location.hash : location.pathname).replace(/\?.*|\.\w+$|\/index(\.\w+)?$/, '').split('/').findLast(Boolean) ?? 'home';
  const [stem, title] = [(/** @type {string} */ text) => wordsOf(text).map(singular).join(''), neat(document.title)];
  return stem(last) === stem(name) || rankAny(name, [last, title, ...title.split(/\s+[|·•:»›-]+\s+|:\s/).slice(0, -1)]) < RANK.none
    || main.some((text) => holdsText(text, name) && wordsOf(text).length <= wordsOf(name).length + 2 && !wordsOf(text).some((word) => OTHER_PAGE.test(word) && !wordsOf(name).includes(word)));
}

/** Whether something came up since the last action, though it may have gone again. @type {(facts: Facts, test: (text: string, tone?: string) => boolean) => boolean} */
const cameUp = ({ glimpses, linesBefore }, test) => glimpses.some(({ text, tone }) => test(text, tone) && (tone !== undefined || !linesBefore.some((line) => test(line))));

/** @type {Record<string, Claim>} */
export const CLAIMS = {
  'is visible': (els) => els.length > 0,
  'is new': (els) => els.some((el) => !earlier.texts || isNew(el)),
  'is': each((el, state) => STATES[state](el)),
  'has the value': each(hasValue),
  'shows': each(showsText),
  'offers': each((el, name) => (el.matches('select') ? rankAny(name, [...el.options].map((option) => neat(option.label))) < RANK.none : isExpanded(el) ? FINDERS.option(body(), name).length > 0 : undefined)),
  'says': (els, [claim]) => els.some((el) => saysThat(textOf(el), claim)),
  'has the colour': each((el, colour) => coloursOf(el).includes(colour)),
  'links to': each((el, address) => !!el.closest('a[href]') && isAddress(/** @type {El} */ (el.closest('a')).href, address)),
  'is more than': byNumber((shown, limit) => shown > limit),
  'is less than': byNumber((shown, limit) => shown < limit),
  'has changed from, by': byNumber((shown, was, change) => Math.abs(shown - was - change) < 1e-6),
  'counts': (els, [n]) => count(els) === n,
  'counts at least': (els, [n]) => count(els) >= n,
  'counts at most': (els, [n]) => count(els) <= n,
  'are only': (els, names) => els.every((el) => names.some((name) => showsText(el, name))) && names.every((name) => els.some((el) => showsText(el, name))),
  'each shows': (els, [words]) => els.length > 0 && els.every((el) => showsText(el, words)),
  'is sorted': (els, [order]) => {
    const signs = directions(els.toSorted(readingOrder).map((el) => linesOf(el)[0] ?? shownIn(el)).filter(Boolean));
    return signs.some(Boolean) ? (order !== 'descending' && !signs.includes(-1)) || (order !== 'ascending' && !signs.includes(1)) : undefined;
  },
  'comes before': (els, [others]) => {
    const signs = new Set(els.flatMap((el) => others.filter(isShown).map((/** @type {El} */ other) => readingOrder(el, other) < 0)));
    return signs.size === 1 ? signs.has(true) : undefined;
  },

  'has shown': ([root], [words], facts) => holdsText(textOf(root), words) || cameUp(facts, (text) => holdsText(text, words)) || facts.dialogs.some((text) => holdsText(text, words)),
  'has shown a message that says': ([root], [wanted, claim], facts) => FINDERS.message(root, wanted).some(({ el }) => saysThat(textOf(el), claim))
    || cameUp(facts, (text, tone) => tone !== undefined && (!wanted || tone === wanted) && saysThat(text, claim)),
  'has shown a message': ([root], [wanted, ...words], facts) => {
    const fits = (/** @type {string} */ text, /** @type {string=} */ tone) => (wanted ? tone === wanted : tone !== undefined || words.length > 0) && words.every((some) => holdsText(text, some));
    const shown = words.length && !wanted ? FINDERS.quotedMessage(root, words[0]) : FINDERS.message(root, wanted);
    return shown.some(({ el }) => fits(textOf(el), wanted)) || cameUp(facts, fits) || (words.length > 0 && facts.dialogs.some((text) => fits(text, wanted)));
  },
  'is at': (_, [address]) => isAddress(location.href, address),
  'has in its URL': (_, [part]) => urlHas(part),
  'ends its URL with': (_, [part]) => urlHas(part, true),
  'has the same URL': (_, __, { urlBefore }) => new Set([urlBefore, location.href].map((url) => url.replace(/#?(\?.*)?$/, ''))).size === 1 || urlBefore === 'about:blank',
  'has the title': (_, [title]) => fold(neat(document.title)) === fold(title),
  'has in its title': (_, [words]) => holdsText(neat(document.title), words),
  'is the page': (_, [name]) => isPage(name),
  'is logged in': ([root]) => !asksForPassword() && !(FINDERS.codeField(root, '').length && /two.factor|2fa|one.time|verification code|authenticat/i.test(textOf(root)))
    && !(offersLogIn() && !FINDERS.control(root, 'Log out').length) && !FINDERS.message(root, 'error').some(({ el }) => /password|credential|log ?in|sign ?in|account|locked/i.test(textOf(el))),
  'has no console errors': (_, __, { errors }) => !errors.length,
  'has no failed requests': (_, __, { failures }) => !failures.length,
  'has downloaded': (_, [wanted], { downloads }) => downloads.some((name) => (/^(\.|$)/.test(wanted) ? fold(name).endsWith(fold(wanted)) : fold(name) === fold(wanted))),
  'has asked or alerted': (_, [words], { dialogs }) => (dialogs.length ? !words || dialogs.some((text) => holdsText(neat(text), words)) : undefined),
};

/** A list that draws only the rows in view. */
const hasVirtualList = () => tree(body()).some((el) => {
  const rows = /auto|scroll/.test(styleOf(el).overflowY) && el.scrollHeight > 3 * el.clientHeight ? tree(el).filter((inner) => !inner.closest('svg') && linesOf(inner).length === 1).map(boxOf) : [];
  return rows.length > 3 && Math.max(...rows.map((row) => row.bottom)) - Math.min(...rows.map((row) => row.top)) < el.scrollHeight / 2;
});

/** @type {(els: El[], ask: {claim: string, values: any[], facts: Facts}) => {holds: boolean, found: boolean, seen: string}} */
export function judge(matching, { claim, values, facts }) {
  const els = best(matching.filter((el) => el === body() || isShown(el)).map((el) => found.get(el) ?? { el, rank: 0 })).map(({ el }) => el);
  const [name, negated] = [claim.replace(/^not: /, ''), claim.startsWith('not: ')];
  const verdict = CLAIMS[name](els, values.map((value) => (typeof value === 'string' ? neat(value) : value)), facts);
  const seen = els[0] === body() ? `${location.pathname}: ${textOf(body())}` : `${els.length} found: ${els.filter((el) => !STATES.masked(el)).map(shownIn).join('; ')}`;
  // Finding nothing is no evidence on a blank or broken page, nor where rows are left undrawn.
  const restsOnAbsence = negated ? /visible|shown/.test(name) : /^counts|only|each|sorted/.test(name);
  const { responseStatus } = /** @type {any} */ (performance.getEntriesByType('navigation')[0] ?? {});
  const doubt = !restsOnAbsence || window !== top ? '' : (negated && !textOf(body())) || responseStatus >= 500 ? 'a blank or broken page' : hasVirtualList() ? 'a list that draws only the rows in view' : '';
  return { holds: verdict === !negated && !doubt, found: els[0] === body() ? verdict === true : els.length > 0, seen: doubt || neat(seen).slice(0, 300) };
}
