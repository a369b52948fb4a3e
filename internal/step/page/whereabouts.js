// Judges checks of the page as a whole: which page it is, and whether anyone is logged in.
import { passwordFields } from './account.js';
import { clip } from './checks.js';
import { contentOf, describes, isAboutOne } from './clues.js';
import { findControls } from './controls.js';
import { findMessages } from './messages.js';
import { mainName, neat } from './names.js';
import { PURPOSES, typeable } from './purposes.js';
import { boxOf, seeable } from './reach.js';
import { findRegions, regionsCalled } from './regions.js';
import { controls, inChrome, isHeading, withRole } from './roles.js';
import { holds, memo, page, textOf, textSpot } from './scan.js';
import { holdsText, RANK, rankName, singular, wordsOf } from './words.js';


/** Words that make "Books" another page: "Add book". */
const OTHER_PAGE = /^(add|new|edit|change|create|delete|remove|error|denied|found|no|not|cannot|log|sign|login|loading|unavailable|forbidden|failed)$/;

export const titleParts = () => neat(document.title).split(/\s+[|·•:»›-]+\s+|:\s/).filter(Boolean);

/** The page's highest headings outside the site's frame. */
export function mainHeadings() {
  const headings = withRole('heading').length ? withRole('heading') : page.items.filter((item) => item.shown && isHeading(item) && holds(contentOf(), item));
  const all = headings.filter((item) => item.to > item.from && seeable(item));
  const content = all.filter((item) => !inChrome(item));
  const top = content.filter((item) => item.el.localName === 'h1');
  return [...all.filter((item) => item.el.localName === 'h1' && inChrome(item)), ...(top.length ? top : content.slice(0, 1))].map(textOf);
}

/** @param {string} name */
const slugOf = (name) => wordsOf(name).map(singular).join('');

/** @param {string} name */
function isPage(name) {
  const fits = (/** @type {string} */ text) => rankName(name, text) < RANK.none;
  const asksToLogIn = passwordFields().length === 1 && PURPOSES.AccountField('', null).length > 0;
  if (rankName(name, 'log in') < RANK.none) return asksToLogIn || mainHeadings().some(fits) || (passwordFields().length === 1 && fits(location.pathname.split('/').findLast(Boolean) ?? ''));
  if (mainHeadings().some(fits) || titleCrumb().map(textOf).some(fits)) return true;
  const path = (new URLSearchParams(`p=${location.hash.startsWith('#/') ? location.hash : location.pathname}`).get('p') ?? '').replace(/\?.*|\.\w+$|\/index(\.\w+)?$/, '');
  const last = path.split('/').findLast(Boolean) ?? '';
  // A log-in form or an error may stand at any address, under any title.
  const barred = (asksToLogIn && findControls('Log in').length > 0 && (name !== 'home' || mainHeadings().some((text) => rankName('log in', text) < RANK.none))) || mainHeadings().some((text) => /\b(error|denied|forbidden|not found|wrong|404|500)\b/i.test(text));
  if (barred || !page.text) return false;
  const heads = (/** @type {string} */ text) => holdsText(text, name) && wordsOf(text).length <= wordsOf(name).length + 2
    && !wordsOf(text).some((word) => OTHER_PAGE.test(word) && !wordsOf(name).includes(word));
  // The site's name, which also opens the page, may come first in its title.
  const [lead, second] = titleParts();
  const titled = fits(lead) || fits(neat(document.title)) || (!!second && page.text.startsWith(`${lead}\n`) && findRegions('header').some(({ from }) => from === 0) && titleParts().length === 2 && fits(second.replace(/^view /i, '')));
  return (!last && (name === 'home' || (/^dashboard$/i.test(name) && holdsText(document.title, name)))) || slugOf(last) === slugOf(name) || fits(last) || titled || mainHeadings().some(heads) || (describes(name) && isAboutOne(name) && !/\b(new|add|edit|create)\b/.test(path));
}

const describePage = () => `the page ${location.pathname}, headed "${clip(mainHeadings().at(-1) ?? neat(document.title))}"`;

/** @returns {Answer} */
function loggedIn() {
  const [error] = findMessages('error');
  const stillAsking = passwordFields().some(seeable) || (PURPOSES.CodeField('', null).length > 0 && typeable().length <= 8 && /two.factor|2fa|one.time|verification code|authenticat/.test(page.folded));
  const inside = findControls('Log out').length > 0;
  const offered = controls().some((item) => item.shown && item.to - item.from < 30 && /^(log ?in|sign ?in|log on)( again| ?[/|] ?.*| or .*)?$/i.test(mainName(item)) && seeable(item));
  const refused = (!!error && /password|credential|log ?in|sign ?in|account|locked/i.test(textOf(error)))
    || (page.text.length < 400 && /too many|try again|locked|denied|went wrong|not authori|(logged|signed) out/.test(page.folded));
  const shown = error ? `the message "${clip(textOf(error))}"` : stillAsking ? 'the log-in form' : describePage();
  return { found: true, holds: !stillAsking && (inside || !(offered || refused)), seen: shown };
}

/** @type {Record<string, (query: Query) => Answer>} */
export const PAGE_CHECKS = {
  OnPage: ({ values: [name] }) => {
    const holds = isPage(name);
    return { found: holds, holds, seen: describePage() };
  },
  LoggedIn: loggedIn,
  TitleIs: ({ values: [title] }) => ({ found: true, holds: neat(document.title).toLowerCase() === title.toLowerCase(), seen: document.title }),
  TitleContains: ({ values: [words] }) => ({ found: true, holds: holdsText(neat(document.title), words), seen: document.title }),
};

/** The last of the breadcrumbs, where that stands out as the title of a page that has no other. */
export const titleCrumb = () => memo('title crumb', () => {
  const [trail] = withRole('heading').some((item) => item.el.matches('h1, h2') && item.to > item.from && boxOf(item).top + scrollY < 200 && !inChrome(item)) ? [] : regionsCalled('breadcrumb');
  const crumb = trail && trail.to > trail.from && boxOf(trail).top + scrollY < 120 ? textSpot(trail.to - 1, trail.to).item : undefined;
  return crumb && Number(crumb.style.fontWeight) >= 600 && parseFloat(crumb.style.fontSize) >= 16 ? [crumb] : [];
});
