// Finds dialogs, and the parts of a page that people name by what they are.

import { openedAround } from './history.js';
import { ariaName } from './names.js';
import { boxOf, seeable, veilOver } from './reach.js';
import { hinted, hintsOf, inChrome, isControl, isField, isHeading, roleOf } from './roles.js';
import { lists, SAYS_EMPTY } from './rows.js';
import { closest, holds, itemsIn, linesOf, memo, outermost, page, spotOf, textOf } from './scan.js';
import { bareName, hasWords, RANK, rankName, singular, wordsOf } from './words.js';

/** For each noun: the elements that are one by their role, and the words by which markup names the rest. @type {Record<string, [string, string]>} */
const REGIONS = {
  header: ['header:not(article *, section *, dialog *, main *), [role=banner]', 'header|topbar|top bar|navbar|app ?bar|masthead'],
  footer: ['footer, [role=contentinfo]', 'footer|pagination'],
  viewer: ['[role=tabpanel]', 'viewer|preview'],
  preview: ['', 'viewer|preview'],
  navigation: ['nav, [role=navigation]', 'nav|navbar|navigation|menu'],
  sidebar: ['aside, [role=complementary]', 'side ?(bar|nav|panel|menu)( (scrollable|wrapper|container|inner))?|drawer'],
  menu: ['[role=menu], [role=menubar], [role=listbox], nav', 'menu|dropdown'],
  toolbar: ['[role=toolbar]', 'tool ?bar'],
  breadcrumb: ['[aria-label^=breadcrumb i]', 'breadcrumbs?'],
  form: ['form, [role=form]', 'form'],
  table: ['table, [role=table], [role=grid], [role=treegrid]', 'table|data ?grid'],
  content: ['main, [role=main]', 'main|content'],
  suggestion: ['[role=listbox], [role=menu]', 'suggestions?|autocomplete|typeahead|options|results|dropdown( menu)?'],
  result: ['[role=listbox]', 'results?( (list|container))?'],
  tooltip: ['[role=tooltip]', 'tooltip|popover'],
  canvas: ['canvas, svg', 'canvas|diagram'],
  chart: ['canvas, svg', 'chart|graph'],
  spinner: ['[role=progressbar], [aria-busy=true]', 'spinner|spinning|(animate|fa) spin|loader|loading|skeleton'],
  panel: ['[role=tabpanel]', 'panel|pane|tray|drawer'],
};

/** @param {Item} item */
const fillsPage = (item) => item.el === document.body || !item.parent
  || (item.to - item.from > 0.9 * page.text.length && boxOf(item).width * boxOf(item).height > 0.8 * innerWidth * innerHeight);

/** @param {Item} item */
const floats = (item) => !!closest(item, (outer) => ['fixed', 'absolute'].includes(outer.style.position) && !fillsPage(outer), 3);

/** @param {Item} item */
const hasArea = (item) => item.shown && (item.to > item.from || (boxOf(item).width > 4 && boxOf(item).height > 4)) && seeable(item);

/** Open dialogs: those that say so, or else what looks like one. */
export const dialogs = () => memo('dialogs', () => {
  const filled = page.items.filter((item) => item.shown && item.to > item.from && item.last > item.first);
  const declared = filled.filter((item) => (roleOf(item) === 'dialog' || item.el.ariaModal === 'true') && seeable(item));
  const styled = filled.filter((item) => hinted(item, /\b(modal|dialog|popup|drawer|tray|sheet|lightbox)$/) && !isControl(item) && !fillsPage(item)
    && floats(item) && seeable(item) && !declared.some((dialog) => holds(item, dialog) || holds(dialog, item)));
  const found = [...declared, ...outermost(styled)];
  return found.length ? found : veilOver()?.content ?? [];
});

/** The dialogs that "the dialog" may mean: a notice about cookies is one only if it is named. */
const plainDialogs = () => dialogs().filter((dialog) => !/\bcookies?\b/i.test(textOf(dialog)) || openedAround(dialog));

/** The dialog in front, as a list of one or none. */
export const topDialog = () => ([plainDialogs(), dialogs()].find((some) => some.length) ?? []).slice(-1);

/** @param {Item} dialog */
export function titlesOf(dialog) {
  const heading = itemsIn(dialog).find((item) => item.shown && isHeading(item));
  return [heading ? textOf(heading) : '', ariaName(dialog.el), linesOf(dialog)[0] ?? ''].filter(Boolean);
}

/**
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findDialogs = (wanted) => (wanted ? dialogs() : plainDialogs()).flatMap((dialog) => {
  if (!wanted) return spotOf(dialog);
  const spots = titlesOf(dialog).map((title) => spotOf(dialog, rankName(wanted, title, true), bareName(title)));
  if (wordsOf(wanted).every((word) => markupWords(dialog).includes(singular(word)))) spots.push(spotOf(dialog, RANK.hint));
  // A title may hold data that changes, so a spec keeps only the words that the step gave.
  return spots.filter((spot) => spot.rank < RANK.none).map((spot) => ({ ...spot, name: spot.rank < RANK.someWords ? spot.name : wanted }));
});

/** Menus, lists of options and dialogs that lie over the page. */
export const popups = () => memo('popups', () => [...dialogs(), ...page.items.filter((item) => item.shown && item.to > item.from
  && (['menu', 'listbox'].includes(roleOf(item)) || (hinted(item, /\b(menu|dropdown|popover|options|suggestions|autocomplete|results)$/) && floats(item))))]);

/** @param {Item} item */
const markupWords = (item) => wordsOf([...hintsOf(item), ariaName(item.el)].join(' ')).map(singular);

/**
 * Finds "header", "palette" or "debug sidebar". Every word must be borne out.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findRegions(wanted) {
  const words = wordsOf(wanted).map((word) => (word in REGIONS ? word : singular(word)));
  const noun = words.at(-1) ?? '';
  const qualifiers = words.slice(0, -1);
  if (!noun) return [];
  const all = regionsCalled(noun);
  if (!qualifiers.length) return all.map((item) => spotOf(item, noun in REGIONS || noun === 'list' ? RANK.otherCase : RANK.hint));
  const says = (/** @type {Item} */ item) => qualifiers.every((word) => markupWords(item).includes(word));
  const own = page.items.filter((item) => says(item) && hasArea(item) && !isControl(item) && !isField(item) && !fillsPage(item));
  const titled = all.filter((item) => qualifiers.every((word) => wordsOf(linesOf(item)[0] ?? '').map(singular).includes(word)));
  const found = [
    own.filter((item) => markupWords(item).includes(noun) || all.includes(item)),
    titled,
    all.filter((region) => own.some((item) => holds(item, region) || (holds(region, item) && item.to - item.from > (region.to - region.from) / 2 / Math.max(1, region.last - region.first) && noun === 'list'))),
    noun in REGIONS ? own.filter((item) => item.to > item.from && all.some((region) => holds(region, item))) : [],
    ['list', 'table', 'form'].includes(noun) && qualifiers.every(namesPage) ? all : [],
  ].find((items) => items.length) ?? [];
  return outermost(found).map((item) => spotOf(item, RANK.hint));
}

/**
 * Whether the page as a whole is about this word.
 * @param {string} word
 */
const namesPage = (word) => wordsOf(`${location.pathname} ${document.title} ${document.querySelector('h1')?.textContent}`).map(singular).includes(word);

/** @param {string} noun */
const regionsCalled = (noun) => memo(`regions ${noun}`, () => {
  if (noun === 'list') return listRegions();
  const [selector, words] = REGIONS[noun] ?? ['', `${noun.replace(/y$/, '(y|ie)')}s?( (panel|list|container|area|box|bar|banner|section|wrapper))?`];
  const big = (/** @type {Item} */ item) => !['svg', 'canvas'].includes(item.el.localName) || (boxOf(item).width > 150 && boxOf(item).height > 80 && item.el.ariaHidden !== 'true');
  const pattern = new RegExp(`(?<!\\b(has|with|no|show|hide|is) )\\b(${words})$`);
  const byRole = selector ? page.items.filter((item) => item.shown && item.el.matches(selector) && hasArea(item) && big(item)) : [];
  const byName = page.items.filter((item) => item.shown && (hinted(item, pattern) || pattern.test(item.el.ariaLabel?.toLowerCase() ?? ''))
    && !isField(item) && !(noun in REGIONS && isControl(item)) && !fillsPage(item) && hasArea(item) && (noun in REGIONS || hasWords(textOf(item))));
  const found = byRole.length && !['sidebar', 'menu', 'result'].includes(noun) ? byRole : [...byRole, ...byName].sort((a, b) => a.first - b.first);
  if (noun === 'header') return outermost(found).filter((item) => boxOf(item).top + scrollY < 120 || item.style.position !== 'static').filter(isWide);
  if (noun === 'spinner') return outermost(found.filter((item) => item.to - item.from < 40 && (linesOf(item).length < 2) || item.el.ariaBusy === 'true'));
  if (noun === 'form') return outermost(found.filter((item) => !inChrome(item)));
  if (noun === 'result' && found.length) return outermost(found).filter((item) => !SAYS_EMPTY.test(textOf(item)));
  if (noun === 'table' && found.some((item) => !inChrome(item))) return outermost(found.filter((item) => !inChrome(item)));
  if (noun === 'sidebar' && !found.length) return outermost(page.items.filter(standsAtSide));
  return !found.length && ['result', 'table'].includes(noun) ? listRegions() : outermost(found);
});

/** @param {Item} item */
const isWide = (item) => boxOf(item).width > innerWidth / 2;

/** @param {Item} item */
function standsAtSide(item) {
  if (!item.shown || item.to - item.from < 20 || item.last - item.first < 3) return false;
  const box = boxOf(item);
  return box.width < innerWidth * 0.4 && box.height > innerHeight * 0.4 && (box.right < innerWidth * 0.45 || box.left > innerWidth * 0.55);
}

/** The page's lists: its tables if it has any with rows, else whatever lists stand in its content. */
function listRegions() {
  const content = lists().filter((list) => !inChrome(list.parent) && !closest(list.parent, (item) => roleOf(item) === 'complementary'));
  const tables = content.filter((list) => list.standing === 0 && list.rows.length);
  const chosen = tables.length ? tables : content.filter((list) => list.standing < 2 || !fillsPage(list.parent));
  return outermost(chosen.map((list) => list.parent).sort((a, b) => a.first - b.first));
}
