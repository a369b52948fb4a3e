// Finds the parts of a page that people name by what they are.
import { passwordFields } from './account.js';
import { openCalendars } from './calendar.js';
import { attributeStems, bearsOut, contentOf, describes, headingOver, isAboutOne, markupStems, settingStems, topicStems } from './clues.js';
import { openMenus } from './dialogs.js';
import { broughtUp, openerOfMenu } from './history.js';
import { findIcons } from './icons.js';
import { inMessage } from './messages.js';
import { mainName, namesOf } from './names.js';
import { pageNumber } from './pager.js';
import { boxOf, seeable } from './reach.js';
import { fields, hinted, inChrome, isClickable, isControl, isField, isHeading, isTab, leadsAway, roleOf, withRole } from './roles.js';
import { findListed, isStrip, lists, SAYS_EMPTY } from './rows.js';
import { ancestorsOf, childItems, closest, holds, itemsIn, linesOf, memo, outermost, page, spotOf, textOf, textSpot } from './scan.js';
import { findSections } from './sections.js';
import { isHeaderRow } from './tables.js';
import { mainHeadings, titleParts } from './whereabouts.js';
import { hasWords, RANK, singular, stemOf, stemsOf, wordsOf } from './words.js';


/** For each noun: the elements that are one by their role, and the words by which markup names the rest. @type {Record<string, [string, string]>} */
const REGIONS = {
  header: ['header:not(article *, section *, dialog *, main *), [role=banner]', 'header|topbar|top bar|navbar|app ?bar|masthead'],
  footer: ['footer, [role=contentinfo]', 'footer|pagination'],
  viewer: ['[role=tabpanel]', 'viewer|preview'],
  preview: ['', 'viewer|preview( (modal|dialog|frame|pane|panel|area|container))?'],
  navigation: ['nav, [role=navigation]', 'nav|navbar|navigation|(main|top)?(menu|nav)(bar)?'],
  sidebar: ['aside, [role=complementary]', '(side ?(bar|nav|panel|menu)|sider|drawer)( (scrollable|wrapper|container|inner|paper))?'],
  menu: ['[role=menu], [role=menubar], [role=listbox], nav', '(main|top)?menu(bar)?|dropdown'],
  pagination: ['[aria-label*=pagina i]', 'pagina(tion|tor|te)( (root|wrapper|container))?|pager|paging'],
  toolbar: ['[role=toolbar]', 'tool ?bar'],
  breadcrumb: ['[aria-label^=breadcrumb i]', '(bread ?)?crumbs?( (list|root|nav))?'],
  form: ['form, [role=form]', 'form'],
  table: ['table, [role=table], [role=grid], [role=treegrid]', 'table|data ?grid'],
  content: ['main, [role=main]', 'main|content'],
  suggestion: ['[role=listbox], [role=menu]', 'suggestions?|autocomplete|typeahead|options|results|dropdown( menu)?'],
  result: ['[role=listbox]', 'results?( (list|container))?'],
  answer: ['', 'answer'],
  chip: ['', '(chip|tag|pill|token)( root)?'],
  response: ['', 'response( (info|body|content|panel))?'],
  popover: ['', 'popover( (paper|content|body))?'],
  tooltip: ['[role=tooltip]', 'tooltip|popover'],
  canvas: ['canvas, svg', 'canvas|diagram'],
  chart: ['canvas, svg', 'chart|graph'],
  spinner: ['[role=progressbar], [aria-busy=true]', 'spinner|spinning|(animate|fa) spin|loader|loading|skeleton'],
  panel: ['[role=tabpanel]', 'panel|pane|tray|drawer'],
};

/** @param {Item} item */
export const fillsPage = (item) => item.el === document.body || !item.parent
  || (item.to - item.from > 0.9 * page.text.length && boxOf(item).width * boxOf(item).height > 0.8 * innerWidth * innerHeight);

/** @param {Item} item */
const hasArea = (item) => item.shown && (item.to > item.from || (boxOf(item).width > 4 && (boxOf(item).height > 4 || itemsIn(item).some(isControl)))) && seeable(item);

/** Nouns for a list of things, which few pages mark as such. */
const LISTS = /^(list|table|result|history|browser|explorer|log|feed|timeline|conversation|thread|activity|queue|inbox|tree|overview|index|gallery)$/;

/** Nouns for the parts that a page mostly has one of, so that a word for what they belong to only has to be plausible. */
const FITTINGS = /^(toolbar|navigation|menu|sidebar|header|footer|pagination|suggestion)$/;
/** Nouns for things that other finders know by their names, which a region's looser fit must not stand in for. */
const ELEMENTS = /^(row|button|link|field|input|checkbox|toggle|switch|icon|option|heading)$/;

/** Words that say where or which. They are the reader's to account for, and never a mere description. */
const PLACING = /^(the|an?|of|in|on|at|to|for|with|from|under|below|above|next|that|which|and|or|not?|is|are|first|second|third|last|other|only|empty)$/;

/**
 * Finds "header", "palette" or "debug sidebar", or the page's content if that is what the page is about.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findRegions(wanted) {
  const words = wordsOf(wanted.replace(/^the (?=\S+$)/i, ''));
  const last = words.pop() ?? '';
  if (words.join() === 'page' && /^\d+$/.test(last)) return pageNumber() === Number(last) ? [spotOf(page.items[0])] : [];
  const noun = last in REGIONS ? last : singular(last);
  if (!noun || ELEMENTS.test(noun) || (last === 'result' && /\p{Lu}/u.test(wanted.slice(0, 1)) && words.length) || words.some((word) => PLACING.test(word))) return [];
  if (!words.length && (noun in REGIONS || noun === 'list')) {
    const marked = regionsCalled(noun).map((item) => spotOf(item, RANK.otherCase));
    const captioned = noun === 'response' || (!marked.length && /^(menu|navigation)$/.test(noun)) ? findSections(noun).filter(({ rank }) => rank < RANK.someWords) : [];
    return [...marked, ...captioned.map((spot) => ({ ...spot, rank: RANK.otherCase, name: undefined }))];
  }
  if (!words.length && /^(post|article)$/.test(last) && withRole('article').length === 1) return [spotOf(withRole('article')[0], RANK.synonym)];
  if (!words.length && ((isAboutOne(last) && !findSections(last).some(({ rank }) => rank < RANK.someWords) && /^(the )?\p{Ll}/u.test(wanted.replace(/^The /, ''))) || ['body', 'text'].includes(last))) return [spotOf(contentOf(), RANK.synonym)];
  // "The invoices queue" is the entry of that name, if a list has one.
  if (words.length && !(noun in REGIONS) && noun !== 'list' && findListed(words.join(' ')).some(({ item, rank }) => rank < RANK.someWords && inContent(item) && lists().some(({ rows }) => rows.length > 1 && rows.some((row) => holds(row, item))))) return [];
  const stems = words.map(stemOf);
  const found = stems.length ? qualified(noun, stems) : regionsCalled(noun);
  const listed = LISTS.test(noun) ? listsAbout(stems.length ? stems : [stemOf(noun)], noun) : last === noun ? [] : listsAbout([...stems, stemOf(noun)], 'list');
  const whole = !found.length && !listed.length && !(noun in REGIONS) && noun !== 'list' && describes(wanted.replace(/^The /, '')) && isPageOf([...stems, stemOf(noun)]) ? [contentOf()] : [];
  return outermost([...(found.length ? found : listed), ...whole]).map((item) => spotOf(item, RANK.hint));
}

/**
 * Whether the page's own title or top heading is just these words, as "Index" makes all of it the index.
 * @param {string[]} stems
 */
const isPageOf = (stems) => [...titleParts(), ...mainHeadings()].some((title) => bearsOut(stemsOf(title), stems) && wordsOf(title).length <= stems.length + 1 && !/^(add|new|edit|create|delete)\b/i.test(title));

/**
 * The regions of a kind whose markup or title bears out every qualifier.
 * @param {string} noun
 * @param {string[]} stems
 */
function qualified(noun, stems) {
  const all = regionsCalled(noun);
  const own = page.items.filter((item) => item.shown && item.last > item.first && bearsOut(markupStems(item), stems) && hasArea(item) && !isControl(item) && !isField(item) && !fillsPage(item));
  const titled = (/** @type {Item} */ item) => bearsOut(stemsOf(linesOf(item)[0] ?? ''), stems);
  if (stems.join() === stemOf('table') && noun === 'header') return withRole('row').filter(isHeaderRow);
  if (stems.join() === stemOf('table') && noun === 'footer') return [...page.items.filter((item) => item.shown && item.el.localName === 'tfoot'), ...listFooters()];
  const opened = /^(menu|popover|list|suggestion)$/.test(noun) ? openMenus().filter((menu) => isOpenedBy(menu, stems)) : [];
  if (opened.length) return opened;
  const fused = new RegExp(`\\b${stems.join('\\w{0,2}')}\\w{0,2}${noun}s?$`);
  return [
    page.items.filter((item) => item.shown && item.last > item.first && hinted(item, fused) && hasArea(item) && !fillsPage(item)),
    own.filter((item) => markupStems(item).includes(stemOf(noun)) || all.includes(item)),
    all.filter(titled),
    all.filter((region) => own.some((item) => holds(item, region) || (holds(region, item) && noun === 'list'))),
    noun in REGIONS ? own.filter((item) => item.to > item.from && !closest(item, (outer) => roleOf(outer) === 'row') && all.some((region) => holds(region, item))) : [],
    noun === 'form' ? formsAbout(all, stems) : [],
    FITTINGS.test(noun) && all.length === 1 && (noun === 'footer' || !all[0].el.closest('footer')) && bearsOut([...ancestorsOf(all[0], 4).flatMap(markupStems), ...stemsOf(noun === 'suggestion' ? fields().map(mainName).join(' ') : 'main top site page')], stems) ? all : [],
  ].find((items) => items.length) ?? [];
}

/**
 * Whether some words describe the control that opened a menu.
 * @param {Item} menu
 * @param {string[]} stems
 */
function isOpenedBy(menu, stems) {
  const opener = openerOfMenu(menu);
  const isAccounts = /^(user|account|profil)$/.test(stems.join()) && findIcons('user').some((spot) => opener && (holds(spot, opener) || holds(opener, spot)));
  return !!opener && (isAccounts || bearsOut([...namesOf(opener).flatMap(({ text }) => stemsOf(text)), ...markupStems(opener)], stems));
}

/**
 * @param {Item[]} forms
 * @param {string[]} stems
 */
function formsAbout(forms, stems) {
  const worded = forms.filter((form) => bearsOut([...stemsOf(textOf(headingOver(form) ?? form)), ...attributeStems(form.el, ['action', 'name']), ...itemsIn(form).filter((item) => roleOf(item) === 'button').flatMap((item) => stemsOf(textOf(item)))], stems));
  return worded.length ? worded : forms.filter((form) => bearsOut(settingStems(form), stems));
}

/**
 * The lists that some words describe: by their headings, columns or links, or by the page's topic.
 * @param {string[]} stems
 * @param {string} noun what the step calls a list
 */
function listsAbout(stems, noun) {
  const all = noun === 'table' ? regionsCalled('table') : mainLists();
  if (bearsOut(stemsOf('main data result search item record'), stems)) return all.filter(mayBeResults);
  const headed = all.filter((list) => bearsOut(stemsOf(textOf(headingOver(list) ?? { from: 0, to: 0 })), stems));
  if (headed.length) return headed;
  // Words that head something else, such as an empty section or another tab, are not about these.
  const [elsewhere, topical] = [stems.length && headsSomething(stems), bearsOut(topicStems(), stems)];
  if (elsewhere && !topical) return [];
  const borne = all.filter((list) => bearsOut(listStems(list), stems));
  if (borne.length) return borne;
  const untitled = all.filter((list) => !headingOver(list) || mainHeadings().includes(textOf(headingOver(list) ?? list)));
  return topical ? [untitled, all].find((some) => some.length) ?? [] : [];
}

/** @param {string[]} stems */
const headsSomething = (stems) => page.items.some((item) => item.shown && item.to > item.from && item.to - item.from < 60 && (isHeading(item) || isTab(item)) && bearsOut(stemsOf(textOf(item)), stems));

/**
 * What a list's column headers and the markup of its first entries say that it holds.
 * @param {Item} list
 */
const listStems = (list) => itemsIn(list).slice(0, 80).flatMap((item) =>
  [...markupStems(item), ...attributeStems(item.el, ['href']), ...(roleOf(item) === 'row' && isHeaderRow(item) ? stemsOf(textOf(item)) : [])]);

/** The page's lists, without those that are slight beside the largest. */
function mainLists() {
  const area = (/** @type {Item} */ item) => boxOf(item).width * boxOf(item).height;
  const largest = Math.max(...listRegions().map(area));
  return listRegions().filter((list) => area(list) * 8 > largest);
}

/** The counts and page numbers right under the page's one table or list. */
function listFooters() {
  const [list, other] = mainLists();
  const branch = list && !other ? closest(list, (outer) => !!outer.parent && outer.parent.to > list.to, 4) : null;
  return branch?.parent ? childItems(branch.parent).filter((sibling) => sibling.first > branch.first && /\d/.test(textOf(sibling)) && boxOf(sibling).height < 80 && !itemsIn(sibling).some(isHeading)) : [];
}

/**
 * Whether an element near the top is one line of links with arrows or slashes between them.
 * @param {Item} item
 */
const isTrail = (item) => item.shown && item.to - item.from < 200 && /^[^›»>/→]+( [›»>/→] [^›»>/→]+)+$/.test(textOf(item))
  && itemsIn(item).some((inner) => roleOf(inner) === 'link' && inner.to < item.to) && boxOf(item).height < 50 && boxOf(item).top + scrollY < 250;

/** Lines of several buttons that are no entry of a list. */
function buttonStrips() {
  const buttons = withRole('button').filter((item) => !closest(item, (outer) => ['row', 'listitem', 'dialog'].includes(roleOf(outer))));
  const strips = buttons.slice(1).flatMap((button, index) => closest(button, (outer) => holds(outer, buttons[index]), 4) ?? []);
  return outermost(strips.filter((strip) => boxOf(strip).height < 80).sort((a, b) => a.first - b.first));
}

/** @type {(noun: string) => Item[]} */
export const regionsCalled = (noun) => memo(`regions ${noun}`, () => {
  if (noun === 'list') return listRegions();
  if (noun === 'calendar' && openCalendars().length) return openCalendars();
  const [selector, words] = REGIONS[noun] ?? ['', `${noun.replace(/y$/, '(y|ie)')}s?( (panel|list|container|area|box|bar|banner|section|wrapper))?`];
  const big = (/** @type {Item} */ item) => !['svg', 'canvas'].includes(item.el.localName) || (boxOf(item).width > 150 && boxOf(item).height > 80 && item.el.ariaHidden !== 'true');
  const pattern = new RegExp(`(?<!\\b(has|with|no|show|hide|is) )\\b(${words})$`);
  const byRole = selector ? page.items.filter((item) => item.shown && item.el.matches(selector) && hasArea(item) && big(item)) : [];
  const byName = page.items.filter((item) => item.shown && (hinted(item, pattern) || pattern.test(item.el.ariaLabel?.toLowerCase() ?? ''))
    && !isField(item) && !(noun in REGIONS && isControl(item)) && !fillsPage(item) && hasArea(item) && (noun in REGIONS || hasWords(textOf(item))));
  const found = byRole.length && !['sidebar', 'menu', 'result', 'pagination'].includes(noun) ? byRole : [...byRole, ...byName].sort((a, b) => a.first - b.first);
  if (noun === 'header') return headersAmong(found);
  if (noun === 'footer' && !byRole.length) return outermost([...found, ...listFooters()].sort((a, b) => a.first - b.first));
  if (noun === 'suggestion' && openMenus().length) return openMenus();
  if (noun === 'answer' && !found.length) return broughtUp();
  if (noun === 'bar' && !found.length) return [...regionsCalled('toolbar'), ...buttonStrips()].filter(inContent);
  if (noun === 'toolbar' && !found.length) return buttonStrips();
  if ((noun === 'navigation' || noun === 'menu') && !found.length) return lists().filter((list) => isStrip(list) && list.rows.length > 2 && boxOf(list.parent).top + scrollY < 150).map((list) => list.parent);
  if (noun === 'content' && !found.length) return [contentOf()];
  if (noun === 'breadcrumb' && !found.length) return page.items.filter(isTrail).slice(-1);
  if (noun === 'spinner') return outermost(found.filter((item) => item.to - item.from < 40 && (linesOf(item).length < 2) || item.el.ariaBusy === 'true'));
  if (noun === 'form') return outermost(found.filter((item) => !inChrome(item)));
  if (noun === 'result' && found.length) return outermost(found).filter((item) => !SAYS_EMPTY.test(textOf(item)));
  if (noun === 'table' && found.some(inContent)) return outermost(found.filter(inContent));
  if (noun === 'sidebar' && !found.length) return outermost(page.items.filter(standsAtSide));
  if (noun === 'result') return [listRegions().filter((list) => inContent(list) && mayBeResults(list)), resultSections()].find((some) => some.length) ?? [];
  return !found.length && noun === 'table' ? listRegions().filter((list) => !holdsForm(list)) : outermost(found);
});

/** What stands under a heading that tells how much a search found. */
function resultSections() {
  const heading = withRole('heading').find((item) => /\b(results?|matche[sd]|found)\b/i.test(textOf(item)) && inContent(item));
  const section = heading && closest(heading, (outer) => outer.to > heading.to);
  return section && !fillsPage(section) && itemsIn(section).some((item) => item.first > heading.last && leadsAway(item)) && !linesOf(section).some((line) => SAYS_EMPTY.test(line) || /\b0 (results|matches|pages)/.test(line)) ? [section] : [];
}

/**
 * Those of some elements that head the page, and the band across its very top, however that is marked up.
 * @param {Item[]} marked
 */
function headersAmong(marked) {
  const headers = outermost(marked).filter((item) => (boxOf(item).top + scrollY < 120 || item.style.position !== 'static') && isWide(item));
  const isBand = (/** @type {Item} */ item) => item.shown && item.last > item.first + 2 && boxOf(item).top < 6 && boxOf(item).bottom > 28 && boxOf(item).height < 110 && isWide(item)
    && (!scrollY || !!closest(item, (outer) => ['fixed', 'sticky'].includes(outer.style.position), 3)) && itemsIn(item).some(isClickable) && !fillsPage(item) && !inMessage(item);
  return headers.some((item) => boxOf(item).top + scrollY < 28) ? headers : outermost([...page.items.slice(0, 600).filter(isBand).slice(0, 1), ...headers].sort((a, b) => a.first - b.first));
}

/**
 * A list under a heading of its own, such as "You may also like", is something else.
 * @param {Item} list
 */
function mayBeResults(list) {
  const heading = headingOver(list);
  const isData = roleOf(list) === 'table' && !page.text.split('\n').some((line) => SAYS_EMPTY.test(line));
  return !heading || isData || mainHeadings().includes(textOf(heading)) || /result|match|found|\d/i.test(textOf(heading));
}

/** @param {Item} item */
const isWide = (item) => boxOf(item).width > innerWidth / 2;

/**
 * Whether an element is neither in the site's frame nor in a column beside the content.
 * @param {Item} item
 */
export const inContent = (item) => !inChrome(item) && !closest(item, (outer) => roleOf(outer) === 'complementary' || (hinted(outer, /^(\w+ )?(side ?(bar|nav)|navigation drawer)$/) && !isWide(outer)));

/** @param {Item} item */
function standsAtSide(item) {
  if (!item.shown || item.to - item.from < 20 || item.last - item.first < 3) return false;
  const box = boxOf(item);
  return box.width < innerWidth * 0.4 && box.height > innerHeight * 0.4 && (box.right < innerWidth * 0.45 || box.left > innerWidth * 0.55);
}

/** The page's lists: its tables if it has any with rows, else whatever lists stand in its content. */
function listRegions() {
  const data = lists().filter((list) => !inChrome(list.parent) && !isStrip(list));
  const content = [data.filter((list) => inContent(list.parent)), data.filter(({ rows }) => rows.length && rows.every((row) => linesOf(row).length > 1))].find((some) => some.length) ?? [];
  const tables = content.filter((list) => list.standing === 0 && list.rows.length);
  const chosen = tables.length ? tables : content.filter((list) => list.standing < 2 || !fillsPage(list.parent));
  return outermost(chosen.map((list) => list.parent).sort((a, b) => a.first - b.first));
}

/** What a search says in place of its results. */
export function noResults() {
  const said = /^(no (results|matches)\b|nothing (was )?found|0 results\b|(your )?search .{0,40}(no results|did not match))/im.exec(page.text);
  return said ? [textSpot(said.index, said.index + said[0].length)] : [];
}

/** @param {Item} list */
const holdsForm = (list) => roleOf(list) === 'form' || passwordFields().some((field) => holds(list, field));

/** @param {string} name */
export const isMenuArea = (name) => /\b(sidebar|navigation|menu)$/i.test(name);
