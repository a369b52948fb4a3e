// Reads where a paged list stands.
import { findRegions } from './regions.js';
import { controls, isControl } from './roles.js';
import { closest, itemsIn, page, textOf } from './scan.js';
import { hasState } from './states.js';

/** @param {RegExp} pattern */
const offers = (pattern) => controls().some((item) => item.shown && item.to - item.from < 30
  && [textOf(item), item.el.ariaLabel ?? ''].some((name) => pattern.test(name)) && !hasState(item, 'disabled'));

/** Says so when the list goes on over further pages. */
export function pagingRemark() {
  const more = offers(/^\W*((go to )?next( page)?|(load|show) more)\W*$/i) || document.querySelector('a[rel=next], [class*=pagina] a[href]');
  return more ? 'The list has more pages; only this one was seen.' : undefined;
}

/** The number of the page in view, by its pager, or undefined if that does not tell. */
export function pageNumber() {
  const numbers = findRegions('pagination').flatMap(itemsIn).filter((item) => item.shown && item.first === item.last && /^\d+$/.test(textOf(item)));
  const plain = numbers.filter((item) => !closest(item, isControl, 2));
  const current = numbers.find((item) => hasState(item, 'selected')) ?? (plain.length === 1 && numbers.length > 1 ? plain[0] : undefined);
  const told = current ? textOf(current) : /\bpage (\d+) (of|\/) \d/.exec(page.folded)?.[1] ?? new URLSearchParams(location.search).get('page') ?? /\b(1) ?- ?\d+ of \d/.exec(page.folded)?.[1];
  return told ? Number(told) : offers(/^\W*(go to )?prev(ious)?( page)?\W*$/i) || numbers.length ? undefined : 1;
}
