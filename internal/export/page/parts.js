// Finds the parts of a page: texts, messages, rows, columns, sections, values and regions.

import { fold, hasWords, holdsText, isSetOff, placesOf, RANK, rankName, singular, wordsOf } from '../../step/page/words.js';
import { NOTE, NOTICE, REGIONS, TONES } from './borrowed.js';
import { all, body, boxOf, cached, childrenOf, CHROME, coloursOf, contains, CONTROL, FIELD, firstOf, HEADING, hinted, hintsOf, innermost, isSeen, linesOf, matches, outermost, parentOf, rankAny, styleOf, textOf, tree, upFrom } from './sight.js';
/** @import { El, Match } from './types.js' */

const ROW = 'tr, [role=row]';
const ENTRY = 'li, article, [role=listitem], [role=option], [role=treeitem]';
const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';

/** The smallest elements that show these whole words. @type {(root: El, words: string) => El[]} */
export const holders = (root, words) => (holdsText(textOf(root), words) ? firstOf(childrenOf(root).flatMap((child) => holders(child, words)), [root]) : []);
/** @type {(el: El) => boolean} */
export const isHeading = (el) => el.matches(`${HEADING}, legend, caption`) || (hinted(el, /\b(title|heading|headline|titlebar)$/) && !el.matches(CONTROL) && textOf(el).length < 120);
/** @type {(el: El) => boolean} */
const isNotice = (el) => (el.matches('[role=alert], [role=status]') || hinted(el, NOTICE)) && textOf(el).length < 600;
/** @type {(el: El) => boolean} */
export const inNotice = (el) => upFrom(el).slice(0, 7).some(isNotice);

/** @type {(root: El) => El[]} */
export function messagesIn(root) {
  const worded = tree(root).filter((el) => hasWords(textOf(el)) && textOf(el).length < 600 && el !== body() && !el.closest(CONTROL) && !el.matches('label'));
  const marked = innermost(worded.filter((el) => (isNotice(el) || hinted(el, NOTE) || /polite|assertive/.test(el.ariaLive ?? '')) && !el.querySelector(FIELD)));
  const plain = innermost(worded).filter((el) => TONES[0].words.test(fold(textOf(el))) && !el.closest(ROW) && !marked.some((outer) => contains(outer, el)));
  return [...marked, ...plain.filter((el) => coloursOf(el).includes('red') || isNew(el))];
}

/** What each element showed when the last action began. @type {{texts?: WeakMap<El, string>}} */
export const earlier = {};
/** @type {(el: El) => boolean} */
export const isNew = (el) => !!earlier.texts && earlier.texts.get(el) !== textOf(el);

/** @type {(el: El) => string} */
export const toneOf = (el) => (TONES.find(({ markup }) => upFrom(el).slice(0, 4).some((outer) => textOf(outer).length < 600 && hinted(outer, markup)))
  ?? TONES.find(({ words }) => words.test(fold(textOf(el))))
  ?? TONES.find(({ colours }) => colours.some((colour) => coloursOf(el).includes(colour))))?.tone ?? '';

/** Text that is an entry of the content: "Dune" is none in "Dune Messiah" or in a toast. @type {(root: El, name: string) => Match[]} */
export const entries = (root, name) => holders(root, name).filter((el) => !inNotice(el)).map((el) => {
  const setOff = (/** @type {string} */ line) => placesOf(fold(line), name, line).some((at) => !/\b(results?|match\w*|search\w*|found)( for)?:? ["']?$/i.test(line.slice(0, at))
    && isSetOff(line, at, name));
  return { el, rank: Math.min(rankAny(name, linesOf(el)), linesOf(el).some(setOff) ? RANK.someWords : RANK.none) };
}).filter(({ rank }) => rank < RANK.none);

/** @type {(el: El) => string} */
const shapeOf = (el) => `${el.localName}.${el.classList[0] ?? ''}`;
/** @type {(row: El) => El[]} */
const cellsOf = (row) => outermost(all(row, 'td, th, [role$=cell], [role$=header]'));
/** @type {(row: El) => boolean} */
const isHeaderRow = (row) => !!row.closest('thead') || cellsOf(row).every((cell) => cell.matches('th, [role=columnheader]'));
/** @type {(table: El) => El[]} */
const dataRows = (table) => all(table, ROW).filter((row) => row.closest(TABLE) === table && isSeen(row) && !isHeaderRow(row) && !row.closest('tfoot')
  && (textOf(row) || row.querySelector('input, img')) && !(cellsOf(row).length === 1 && cellsOf(row)[0].colSpan > 1));

/** A row by its role, or else the smallest element around a text of which the page has several. @type {(anchor: El) => El | undefined} */
export function rowAround(anchor) {
  const row = /** @type {El | null} */ (anchor.closest(ROW));
  if (row) return isHeaderRow(row) ? undefined : row;
  const path = upFrom(anchor).slice(0, 10).filter((el) => !all(el, `main, dialog, nav, aside, ul, ol, ${TABLE}`).some((wall) => contains(wall, anchor)));
  const holdsMore = (/** @type {El} */ el) => linesOf(el).length > 1 || textOf(el) !== textOf(anchor) || all(el, `${CONTROL}, ${FIELD}`).some((inner) => !contains(inner, anchor));
  const hasTwin = (/** @type {El} */ el) => childrenOf(parentOf(el) ?? el).some((other) => other !== el && shapeOf(other) === shapeOf(el) && tree(other).some((inner) => shapeOf(inner) === shapeOf(anchor) && textOf(inner)));
  return path.find((el) => el.matches(ENTRY) || (holdsMore(el) && hasTwin(el))) ?? path.find((el) => holdsMore(el) && linesOf(el).length <= 12);
}

/** Tables, then marked lists, then repeated elements. */
const listsIn = cached('lists', (root) => tree(root).filter((el) => isSeen(el) && !inNotice(el)).flatMap((parent) => {
  if (parent.matches(TABLE)) return [{ parent, rows: dataRows(parent), standing: 0 }];
  const children = parent.closest(TABLE) ? [] : childrenOf(parent).filter((child) => hasWords(textOf(child)));
  if (children.some((child) => child.matches(ENTRY))) return [{ parent, rows: children.filter((child) => child.matches(ENTRY)), standing: 1 }];
  const repeated = (/** @type {El[]} */ rows) => (rows.length > 1 ? !rows[0].matches(HEADING) && new Set(rows.map((row) => shapeOf(childrenOf(row)[0] ?? row))).size === 1 : hinted(rows[0], /\b(card|item|entry|tile|result)$/));
  return [...Map.groupBy(children, shapeOf).values()].filter(repeated).map((rows) => ({ parent, rows, standing: 2 }));
}).filter(({ parent }) => root !== body() || !parent.closest(CHROME)));

/** @type {(el: El) => string[]} */
const markupWords = (el) => wordsOf([...hintsOf(el), el.ariaLabel ?? ''].join(' ')).map(singular);

/** @type {(rows: El[]) => number} */
export const areaOf = (rows) => rows.reduce((sum, row) => sum + boxOf(row).width * boxOf(row).height, 0);

/** The entries of the list that a noun means, or of the page's main list. @type {(root: El, noun: string) => El[]} */
export function itemsIn(root, noun) {
  const word = singular(wordsOf(noun).at(-1) ?? '');
  const pool = firstOf(listsIn(root).filter(({ parent, rows: [row = parent] }) => [parent, ...tree(row).slice(0, 3).filter((el) => textOf(el) === textOf(row))].flatMap(markupWords).includes(word)
    || (parent.previousElementSibling?.matches(HEADING) && wordsOf(parent.previousElementSibling.textContent).map(singular).includes(word))), listsIn(root));
  const [list, next] = pool.filter((inner) => !pool.some((outer) => outer.standing <= inner.standing && outer.rows.some((row) => contains(row, inner.parent))))
    .sort((a, b) => a.standing - b.standing || areaOf(b.rows) - areaOf(a.rows));
  if (next?.standing === list?.standing && next && areaOf(list.rows) < 3 * areaOf(next.rows)) throw new Error('the page has several lists that could be meant');
  return list?.rows ?? [];
}

/** @type {(root: El, name: string) => Match[]} */
export const headersIn = (root, name) => all(root, ROW).filter(isHeaderRow).flatMap(cellsOf).map((el) => ({ el, rank: name ? rankAny(name, linesOf(el), true) : 0 })).filter(({ rank }) => rank < RANK.none);

/** @type {(root: El, name: string) => Match[]} */
export const cellsIn = (root, name) => headersIn(root.closest(TABLE) ?? root, name).flatMap(({ el, rank }) => matches(dataRows(el.closest(TABLE) ?? root).flatMap(cellsOf).filter((cell) => {
  const middle = boxOf(cell).left + boxOf(cell).width / 2;
  return boxOf(el).left <= middle && middle < boxOf(el).right && contains(root, cell);
}), rank));

/** The smallest elements whose whole text is the name. @type {(root: El, name: string, partly?: boolean) => Match[]} */
export const labelsIn = (root, name, partly) => innermost(tree(root).filter((el) => linesOf(el).length === 1 && rankName(name, textOf(el), partly) < RANK.none))
  .map((el) => ({ el, rank: rankName(name, textOf(el), partly) }));

/** The elements from a heading to the next of its standing. @type {(head: El) => El[]} */
function under(head) {
  const level = (/** @type {El} */ el) => Number(el.ariaLevel ?? el.localName[1]) || 2;
  const ends = (/** @type {El} */ el) => el !== head && !contains(head, el) && !contains(el, head) && !!textOf(el)
    && (head.matches(HEADING) ? el.matches(HEADING) && level(el) <= level(head)
      : el.matches(HEADING) ? parseFloat(styleOf(el).fontSize) >= parseFloat(styleOf(head).fontSize) : shapeOf(el) === shapeOf(head) && styleOf(el).font === styleOf(head).font);
  let branch = head;
  for (const outer of upFrom(head).slice(1)) {
    if (linesOf(outer)[0] !== linesOf(head)[0] || tree(outer).some(ends)) break;
    branch = outer;
    if (branch.matches('section, fieldset, details, article, form, nav, aside, table, li, [role]') && textOf(branch) !== textOf(head)) return [branch];
  }
  if (!branch.matches('header') && !hinted(branch, /\bhead(er|ing)?$/) && tree(branch).some((el) => isSeen(el) && boxOf(el).top >= boxOf(head).bottom - 1 && (textOf(el) || el.matches(`${FIELD}, ul`)))) return [branch];
  const siblings = childrenOf(parentOf(branch) ?? branch);
  const rest = siblings.slice(siblings.indexOf(branch));
  const end = rest.findIndex((el) => el.matches('footer') || tree(el).some(ends));
  return end < 0 ? rest : rest.slice(0, Math.max(end, 1));
}

/** @type {(root: El, name: string) => Match[]} */
export const sectionsIn = (root, name) => [
  ...all(root, `:is([aria-label], [aria-labelledby]):not(${CONTROL}, ${FIELD})`).map((el) => ({ el, rank: rankAny(name, [el.ariaLabel ?? '', .../** @type {El[]} */ (el.ariaLabelledByElements ?? []).map(textOf)], true) })),
  ...labelsIn(root, name, true).flatMap(({ el, rank }) => {
    const [head, control] = [upFrom(el).slice(0, 4).find((outer) => isHeading(outer) || outer.matches('summary')), el.closest(CONTROL)];
    const panels = /** @type {El[]} */ (control?.ariaControlsElements ?? []).filter(isSeen);
    if (panels.length || control?.ariaSelected === 'true') return panels.length ? matches(panels, rank) : matches([body()], rank + RANK.hint);
    if (!head && (control ? !control.ariaExpanded : el.closest('td, th') || rank >= RANK.someWords)) return [];
    return under(head ?? el).map((part) => ({ el: part, rank: rank + (head ? 0 : 3), head: el }));
  }),
];

/** What stands beside or under a caption: the 12 of "Total: 12" or of "12 items". @type {(root: El, name: string) => Match[]} */
export function valuesIn(root, name) {
  const cells = cellsIn(root, name);
  const inline = [...new Set(holders(root, name).map((el) => upFrom(el).find((outer) => styleOf(outer).display !== 'inline') ?? el))].flatMap((el) => linesOf(el).flatMap((line) => line.split(/[|·•]/)).flatMap((line) => {
    const [, caption, text] = /^([^:=]+?)\s*[:=]\s*(\S.*)/.exec(line.trim()) ?? /^(\D+?)\s+(?:is |- )?(\(?[-+$€£¥#]?\s?\d.*)/.exec(line.trim()) ?? [];
    const counts = placesOf(fold(line), name, line).flatMap((at) => /(?<!\S)[$€£]?\d[\d.,]*(?= $)/.exec(line.slice(0, at)) ?? []);
    return [{ el, text, rank: rankName(name, caption, true) }, ...counts.map((count) => ({ el, text: count, rank: RANK.someWords }))];
  }));
  const beside = labelsIn(root, name, true).flatMap(({ el, rank }) => {
    const own = upFrom(el).findLast((outer) => textOf(outer) === textOf(el)) ?? el;
    const pair = parentOf(own) ?? own;
    const siblings = childrenOf(pair).filter(textOf);
    const value = siblings[siblings.indexOf(own) + 1] ?? (siblings.length === 2 ? siblings[0] : undefined);
    const isCaption = !/:\s*\S/.test(textOf(el)) && !(rank >= RANK.someWords && /\d/.test(textOf(el))) && !own.matches(CONTROL) && !(pair.matches(ROW) && isHeaderRow(pair));
    return !isCaption ? [] : value ? [{ el: value, rank: rank + 1 }] : linesOf(pair).length === 2 ? [{ el: pair, text: linesOf(pair).find((line) => line !== textOf(el)), rank: rank + 1 }] : [];
  });
  const marked = tree(root).filter((el) => textOf(el) && textOf(el).length < 120 && hintsOf(el).some((hint) => ` ${hint}`.endsWith(` ${wordsOf(name).join(' ')}`)));
  return [...(root !== body() || cells.length === 1 ? cells : []), ...inline, ...beside, ...matches(marked, RANK.hint)];
}

/** @type {(root: El) => El[]} */
export const dialogsIn = (root) => firstOf(all(root, 'dialog, [role$=dialog], [aria-modal=true]').filter(textOf),
  outermost(tree(root).filter((el) => hinted(el, /\b(modal|dialog|popup|drawer|tray|sheet|lightbox)$/) && textOf(el) && !el.matches(CONTROL) && upFrom(el).slice(0, 4).some((outer) => /fixed|absolute/.test(styleOf(outer).position)))),
  tree(root).filter((el) => styleOf(el).position === 'fixed' && boxOf(el).height > 0.95 * innerHeight && boxOf(el).width > 0.95 * innerWidth && textOf(el) && textOf(el) !== textOf(body())));

/** @type {(el: El, name: string) => number} */
export const rankDialog = (el, name) => Math.min(rankAny(name, [...tree(el).filter(isHeading).slice(0, 1).map(textOf), el.ariaLabel ?? '', linesOf(el)[0]], true),
  wordsOf(name).every((word) => markupWords(el).includes(singular(word))) ? RANK.hint : RANK.none);

/** Finds "header" or "debug sidebar" by role and by what the markup calls it. @type {(root: El, name: string) => El[]} */
export function regionsIn(root, name) {
  const words = wordsOf(name).map((word) => (word in REGIONS ? word : singular(word)));
  const noun = words.pop() ?? '';
  const [selector, called] = REGIONS[noun] ?? [':not(*)', `${noun.replace(/y$/, '(y|ie)')}s?( (panel|list|container|area|box|bar|banner|section|wrapper))?`];
  const pattern = new RegExp(`(?<!\\b(has|with|no|show|hide|is) )\\b(${called})$`);
  const parts = tree(root).filter((el) => el !== body() && isSeen(el) && !el.matches(FIELD) && !(noun in REGIONS && el.matches(CONTROL))
    && (textOf(el) !== textOf(body()) || boxOf(el).height < 0.8 * innerHeight || el.matches(selector)));
  const [byRole, byMarkup] = [parts.filter((el) => el.matches(selector)), parts.filter((el) => hinted(el, pattern) || pattern.test(fold(el.ariaLabel ?? '')))];
  const lists = /^(list|result|table)$/.test(noun) ? firstOf(listsIn(root).filter(({ standing }) => !standing), listsIn(root)).map(({ parent }) => parent) : [];
  const found = outermost(noun === 'list' ? lists : /sidebar|menu|result/.test(noun) ? firstOf([...byRole, ...byMarkup], lists) : firstOf(byRole, byMarkup, lists));
  if (!words.length) return noun === 'header' ? found.filter((el) => boxOf(el).width > innerWidth / 2 && boxOf(el).top + scrollY < 120) : found;
  const says = (/** @type {string[]} */ said) => words.every((word) => said.map(singular).includes(word));
  const own = parts.filter((el) => says(markupWords(el)));
  return outermost(firstOf(own.filter((el) => markupWords(el).includes(noun) || found.includes(el)), found.filter((el) => says(wordsOf(linesOf(el)[0] ?? ''))),
    found.filter((el) => own.some((outer) => contains(outer, el))), own.filter((el) => textOf(el) && found.some((outer) => contains(outer, el))),
    /list|table|form/.test(noun) && says(wordsOf(`${location.pathname} ${document.title}`)) ? found : []));
}
