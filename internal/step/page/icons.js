// Finds controls by the picture on them.
import { menuOpenersOfAccount } from './account.js';
import { describes } from './clues.js';
import { readingsOf } from './find.js';
import { namesOf } from './names.js';
import { boxOf } from './reach.js';
import { controls, hintsOf, isClickable, isControl, isField, roleOf, spaceOut } from './roles.js';
import { closest, itemsIn, memo, page, spotOf, textOf } from './scan.js';
import { isShapedAs } from './shapes.js';
import { hasWords, RANK, rankName, wordsOf } from './words.js';


/** Each row is one icon: what people call it, what icon sets call it, and its glyphs. */
const ICONS = [
  'trash|delete|remove|bin|trash can|trashcan|garbage|destroy|🗑',
  'pencil|edit|pen|rename|✎|✏',
  'gear|settings|cog|cogs|cogwheel|preferences|options|⚙',
  'kebab|more|three dots|3 dots|dots|ellipsis|overflow|meatballs|more options|more actions|⋮|⋯|...',
  'hamburger|menu|main menu|burger|bars|navicon|sidemenu|main|☰|≡',
  'close|x|cross|times|xmark|dismiss|×|✕|✖|✗',
  'plus|add|new|create|increase|increment|+',
  'minus|decrease|decrement|reduce|subtract|dash|-',
  'user|account|avatar|profile|person|👤',
  'search|magnifier|magnifying glass|magnify|🔍',
  'bell|notifications|notification|🔔',
  'cart|basket|bag|shopping cart|🛒',
  'heart|like|♥|♡|❤',
  'star|★|☆|⭐',
  'info|information|ℹ|ⓘ',
  'help|question|question mark|?',
  'eye|visibility|👁',
  'copy|clipboard',
  'home|house|🏠',
  'refresh|reload|↻|⟳',
  'filter|funnel',
  'calendar|date picker|event|date range|📅',
  'check|tick|checkmark|✓|✔',
  'previous|back|prev|arrow left|left arrow|chevron left|angle left|caret left|←|‹|<',
  'next|forward|arrow right|right arrow|chevron right|angle right|caret right|→|›|>',
  'first|first page|double left|angles left|chevrons left|«',
  'last|last page|double right|angles right|chevrons right|»',
  'comment|speech bubble|chat|message|💬',
  'link|chain|🔗',
  'envelope|mail|email|✉',
  'printer|print',
  'wrench|spanner|tools|preferences|prefs',
  'caret|chevron|down arrow|dropdown arrow|caret down|chevron down|angle down|arrow down|arrow drop down|expand more|▼|▾|⌄',
  'lock|padlock|locked|🔒',
  'pin|pushpin|push pin|thumbtack|thumb tack|📌',
  'save|floppy|floppy disk|💾',
  'sun|light mode|☀',
  'moon|dark mode|🌙',
  'play|run|▶',
  'upload|⬆',
  'download|⬇',
].map((row) => row.split('|'));

const ICON_STYLES = /( (icon|btn|button|link|o|alt|fill|filled|outline|outlined|solid|line|round|rounded|circle|square|can|sm|lg|svg|png|\d+))+ $/;

/**
 * What the markup of a control and of its pictures says that they show.
 * @param {Item} item
 */
const pictureWords = (item) => memo(`picture ${item.first}`, () => itemsIn(item).flatMap((inner) => {
  const { el } = inner;
  const file = el.localName === 'use' || el.localName === 'img' ? el.getAttribute('href') ?? el.getAttribute('xlink:href') ?? el.getAttribute('src') : '';
  const ligature = /material-/.test(el.getAttribute('class') ?? '') ? el.textContent : '';
  const given = ['data-icon', 'icon', 'data-lucide', 'data-action', ...(el.localName.endsWith('-icon') ? ['name'] : [])].map((key) => el.getAttribute(key));
  const extra = [file?.startsWith('data:') ? '' : file?.split(/[/#]/).pop(), ligature, ...given].map((word) => spaceOut(word ?? ''));
  // Utility classes such as "space-x-2" say nothing of a picture.
  return [...hintsOf(inner).filter((hint) => !/\b(x|y) (\d|auto|hidden|full)/.test(hint)), ...extra].map((hint) => ` ${hint.replace(/(?<=[a-z]{3})\d\b/, '')} `);
}));

/**
 * Controls that show no words, and small ones that hold a picture.
 * @param {boolean} nameless only those that have no name in words
 */
const iconControls = (nameless) => memo(`icons ${nameless}`, () => controls().filter((item) => {
  if (isField(item) || item.last - item.first > 14 || (!isControl(item) && itemsIn(item).some((inner) => isField(inner) || roleOf(inner) === 'button'))) return false;
  if (nameless) return !namesOf(item).some((name) => wordsOf(name.text).join('').length > 1);
  return wordsOf(textOf(item)).join('').length <= 2 || item.el.querySelector('svg, img, i');
}));

/** Icons that are on no control, and may show a tooltip or a state. */
const looseIcons = () => memo('loose icons', () => page.items.filter((item) => item.shown && item.to === item.from && ['i', 'svg'].includes(item.el.localName)
  && boxOf(item).width < 40 && !closest(item, isClickable, 3)));

/**
 * @param {string} wanted
 * @param {boolean} [nameless] only controls that have no other name
 * @returns {Spot[]}
 */
export function findIcons(wanted, nameless = false) {
  const want = wanted.toLowerCase();
  const family = ICONS.find((row) => row.includes(want)) ?? [want];
  if (!want) return iconControls(nameless).filter((item) => !hasWords(textOf(item))).map((item) => spotOf(item));
  const told = [...iconControls(nameless), ...(nameless ? [] : looseIcons())].map((item) => spotOf(item, rankIcon(item, want, family, nameless), wanted)).filter((spot) => spot.rank < RANK.none);
  if (!told.length && !nameless && family[0] === 'user') return menuOpenersOfAccount().map((item) => spotOf(item, RANK.hint, wanted));
  const drawn = () => (nameless ? iconControls(true) : [...iconControls(false).filter((item) => !hasWords(textOf(item))), ...looseIcons()]);
  const untold = told.length && (nameless || page.items.length > 3000) ? [] : memo(`shaped ${family[0]} ${nameless}`, () => drawn().filter((item) => item.shown && !told.some((spot) => spot.item === item)).slice(0, 80).filter((item) => isShapedAs(item, family[0])));
  return [...told, ...untold.map((item) => spotOf(item, RANK.hint, wanted))];
}

/**
 * @param {Item} item
 * @param {string} want
 * @param {string[]} family
 * @param {boolean} [exactly] whether the markup must say no more: "delete-all" is not "Delete"
 */
function rankIcon(item, want, family, exactly) {
  const worded = wordsOf(textOf(item)).join('').length > 2;
  const names = worded ? [] : namesOf(item).map((name) => name.text);
  if (names.some((name) => rankName(want, name) < RANK.none)) return RANK.exact;
  if (names.some((name) => rankName(want, name.replace(/^(toggle|show|open) /i, '')) < RANK.none)) return RANK.exact + 1;
  if (names.some((name) => family.some((word) => rankName(word, name) < RANK.none))) return RANK.otherCase;
  // "menu" and "main" are in the class names of every menu's entries.
  const telling = family.filter((word) => word !== 'menu' && word !== 'main').map(spaceOut).filter(Boolean);
  const words = pictureWords(item);
  const drawn = words.some((hint) => telling.some((word) => (exactly || word === 'x' ? hint.replace(ICON_STYLES, ' ').endsWith(` ${word} `) : hint.includes(` ${word} `)))
    || (family.includes('menu') && /( (icon|lucide|feather|mdi) menu | menu (icon|toggle|button|btn) |^ menu )$/.test(hint)));
  if (drawn) return worded ? RANK.hint : RANK.respelled;
  // A row's menu is mostly named for what it holds, if at all.
  if (family[0] === 'kebab' && !worded && (names.some((name) => /\b(actions?|options|menu|more)\b/i.test(name)) || item.el.matches('[aria-haspopup=menu], [aria-haspopup=true]'))) return RANK.synonym;
  return names.some((name) => telling.some((word) => rankName(word, name, true) < RANK.none)) ? RANK.someWords : RANK.none;
}

/**
 * The everyday name of the icon on a control, or "".
 * @param {Item} item
 */
export function iconName(item) {
  if (item.last - item.first > 14) return '';
  return ICONS.find((family) => rankIcon(item, family[0], family) <= RANK.respelled)?.[0] ?? '';
}

/**
 * Whether a button that was not found may be one of the wordless ones in its place, described by its picture.
 * @param {Target} target
 */
export const mayBePictured = (target) => target.kind.startsWith('Button') && describes(target.name) && (!!target.in || target.name.includes(' '))
  && readingsOf({ ...target, kind: 'Icon', name: '' }).some(({ spots }) => spots.length);
