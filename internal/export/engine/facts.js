// Judges the checks of what the browser reports, which the page is not asked about.

import { publicURL, run } from './run.js';

/** Whether two texts run into each other within a word or a number. @type {(left: string, right: string) => boolean} */
const joins = (left, right) => /[\p{Nd}\p{Ll}\p{Lu}]$/u.test(left) && /^[\p{Nd}\p{Ll}\p{Lu}]/u.test(right);

/** Whether a text holds the wanted words whole, in any case. @type {(text: string, wanted: string) => boolean} */
export function holdsWords(text, wanted) {
  const [whole, part] = [text.toLowerCase(), wanted.toLowerCase()];
  for (let at = whole.indexOf(part); at >= 0 && at < whole.length; at = whole.indexOf(part, at + 1)) {
    if (!joins(whole.slice(0, at), part) && !joins(part, whole.slice(at + part.length))) return true;
  }
  return false;
}

/** @param {string} path */
const trimSlash = (path) => path.replace(/\/$/, '');

/** Compares the query and the fragment only if they are given. @type {(at: URL, wanted: string) => boolean} */
function isAddress(at, wanted) {
  const want = new URL(wanted, at);
  if (at.host !== want.host) return false;
  if (!want.hash && /^#\/[^?]/.test(at.hash)) return trimSlash(publicURL(at.hash.slice(1))) === trimSlash(want.pathname);
  return trimSlash(at.pathname) === trimSlash(want.pathname) && (!want.hash || want.hash === at.hash)
    && [...want.searchParams.keys()].every((key) => String(at.searchParams.getAll(key)) === String(want.searchParams.getAll(key)));
}

/** The forms of a URL in which to look. /login?next=/trips is not the trips page. @type {(at: URL, wanted: string) => string[]} */
function formsOf(at, wanted) {
  for (const [key, value] of /[?=&]/.test(wanted) ? [] : [...at.searchParams]) if (`${wanted}${value}`.includes('/')) at.searchParams.delete(key);
  return [at.href, new URLSearchParams(`url=${at.href.replaceAll('&', '%26')}`).get('url') ?? ''];
}

/** @type {(text: string, end: string) => boolean} */
const endsWithWords = (text, end) => text.endsWith(end) && !joins(text.slice(0, text.length - end.length), end);

/** @type {(holds: boolean, seen?: string) => Answer} */
const verdict = (holds, seen) => ({ found: true, holds, seen });

/** @type {(test: (at: URL, wanted: string) => boolean) => (wanted: string) => Answer} */
const onURL = (test) => (wanted) => verdict(test(new URL(run.page.url), wanted), publicURL(run.page.url));

/** The dialog that a person would now be reading: one whose answer is a later step, or else the last alert. */
export const dialogInView = () => run.acted.dialogs.find(({ answered, taken }) => answered && !taken) ?? run.acted.dialogs.findLast(({ answered }) => !answered);

/** @type {Record<string, (wanted: string) => Answer>} */
export const FACTS = {
  URLIs: onURL(isAddress),
  URLContains: onURL((at, wanted) => formsOf(at, wanted).some((form) => holdsWords(form, wanted))),
  URLEndsWith: onURL((at, wanted) => formsOf(at, wanted).some((form) => endsWithWords(trimSlash(form), trimSlash(wanted)))),
  URLUnchanged: onURL((at) => !run.acted.url || new Set([at.href, run.acted.url].map((url) => publicURL(url).replace(/#$/, ''))).size === 1),
  NoConsoleErrors: () => verdict(!run.errors.length, run.errors[0]),
  NoFailedRequests: () => verdict(!run.failures.length, run.failures[0]),
  Downloaded(wanted) {
    const names = run.acted.downloads.map((name) => name.toLowerCase());
    return verdict(names.some((name) => ['', name, name.replace(/.*(?=\.)/, '')].includes(wanted.toLowerCase())), names.join(', ') || 'no download');
  },
  DialogSays(wanted) {
    const dialog = dialogInView();
    return dialog ? verdict(!wanted || holdsWords(dialog.message, wanted), dialog.message) : { found: false, seen: "no dialog of the browser's" };
  },
};
