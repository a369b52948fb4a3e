// Finds fields and drop-downs by their captions, or else by how a step describes them.
import { attributeStems, bearsOut, describes, markupStems, settingStems } from './clues.js';
import { openMenus } from './dialogs.js';
import { shows } from './find.js';
import { openedAround } from './history.js';
import { named, namesOf, rankItem } from './names.js';
import { cluesOf, formOf, typeable, typeOf } from './purposes.js';
import { isLevelWith, lookOf } from './reach.js';
import { controls, fields, hinted, inChrome, isBox, isControl, isDropdown, isField, opensMenu, originalOf, roleOf, spaceOut } from './roles.js';
import { ancestorsOf, closest, holds, itemsIn, linesOf, spotOf, textOf } from './scan.js';
import { linesNamed } from './sections.js';
import { isExpanded } from './states.js';
import { titleParts } from './whereabouts.js';
import { bareName, RANK, stemOf, stemsOf, wordsOf } from './words.js';


/** Nouns that add nothing to a caption: "email address" is "Email". */
const EMPTY_NOUN = /(?<=\be-?mail) address$|(?<=phone|mobile) number$| (text|value|term|query|setting)$/i;

/** Nouns for what goes into a text area. */
const PROSE = /^(description|comment|message|reply|body|contents?|notes?|query|sql|code)$/;

/**
 * The fields among these that bear the name, or else those that it describes.
 * @param {Item[]} items
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function namedFields(items, wanted) {
  const found = named(items, wanted, true);
  if (found.length || items.length > 300) return [...found, ...(wanted && found.length < 5 ? found.flatMap((spot) => operandOf(spot, items, wanted)) : [])];
  const described = [saysMoreThanCaption, saysLessThanCaption, fitsMarkup, isFilterCalled, isSearchFor, isOnlyBlank].map((test) => items.filter((item) => lookOf(item).shown && test(item, wanted))).find((some) => some.length);
  return (described ?? []).map((item) => spotOf(item, RANK.hint, wanted));
}

/**
 * The field after a list of operators, which stands between it and its caption.
 * @param {Spot} list
 * @param {Item[]} items
 * @param {string} wanted
 * @returns {Spot[]}
 */
function operandOf(list, items, wanted) {
  const next = roleOf(list.item) === 'select' && namesOf(list.item)[0]?.weak && items.find((item) => item.first > list.last && item.shown);
  const fits = next && typeable().includes(next) && !namesOf(next).length && isLevelWith(next, list.item) && bearsOut(attributeStems(next.el, ['name', 'id']), stemsOf(wanted));
  return fits ? [spotOf(next, list.rank, list.name)] : [];
}

/**
 * Whether a name is a field's caption with words that go without saying there: "project name" for "Name" under "New project".
 * @param {Item} item
 * @param {string} wanted
 */
function saysMoreThanCaption(item, wanted) {
  const filters = !!closest(item, (outer) => hinted(outer, /\bfilters?\b/), 6);
  const readings = [wanted, wanted.replace(filters ? / filter$/i : EMPTY_NOUN, ''), describes(wanted) ? wanted.replace(/ name$/, '') : wanted].map(stemsOf);
  return namesOf(item).map((name) => stemsOf(bareName(name.text))).some((caption) => readings.some((stems) => bearsOut(stems, caption)
    && stems.every((stem, at) => caption.includes(stem) || (at < stems.length - 1 && settingStems(item).includes(stem)))));
}

/**
 * Whether a name leaves out some of the alternatives that a caption lists: "post code" for "Post/Zip code".
 * @param {Item} item
 * @param {string} wanted
 */
const saysLessThanCaption = (item, wanted) => namesOf(item).some(({ text }) => /\w ?\/ ?\w| or /.test(text) && text.length < 60 && bearsOut(stemsOf(text), stemsOf(wanted)));

/**
 * Whether a name is a field's caption and then "filter". A form that saves something has none.
 * @param {Item} item
 * @param {string} wanted
 */
const isFilterCalled = (item, wanted) => wanted.endsWith(' filter') && rankItem(item, wanted.slice(0, -7)).rank < RANK.none
  && (inChrome(item) || !itemsIn(formOf(item)).some((inner) => roleOf(inner) === 'button' && /^(save|create|submit|add)\b/i.test(textOf(inner))));

/**
 * Whether a field is for searching, and the words before "search" or "filter" say where it is or what it searches. The page's only one needs no more.
 * @param {Item} item
 * @param {string} wanted
 */
function isSearchFor(item, wanted) {
  const about = /^(\p{Ll}[\p{Ll} ]*) (search|filter)$/u.exec(wanted)?.[1];
  const searches = about ? typeable().filter((field) => field.shown && /search|filter/.test(cluesOf(field))) : [];
  if (!about || !searches.includes(item)) return false;
  const around = ancestorsOf(item, 5).flatMap(markupStems);
  const isMain = about === 'main' && searches.filter((field) => !inChrome(field)).every((field) => field === item) && !inChrome(item);
  return isMain || bearsOut([...stemsOf(cluesOf(item)), ...around], stemsOf(about)) || (searches.length === 1 && bearsOut([...(inChrome(item) ? stemsOf(titleParts().at(-1) ?? '') : settingStems(item)), ...stemsOf('site page top main')], stemsOf(about)));
}

/**
 * Whether a field's markup has the words. Against a label of its own, only a description counts, and only as its whole name.
 * @param {Item} item
 * @param {string} wanted
 */
function fitsMarkup(item, wanted) {
  const unlabelled = namesOf(item).every(({ weak, text }) => weak || text === item.el.getAttribute('placeholder'));
  const sources = [item.el, originalOf(item) ?? item.el];
  const keys = sources.flatMap((el) => ['type', 'name', 'id'].map((key) => spaceOut(el.getAttribute(key)?.replace(/^.*[[.](?=[a-z])|^id_|_id\]?$/gi, '') ?? '')));
  if (keys.includes(spaceOut(wanted)) && (unlabelled || describes(wanted) || typeOf(item) === 'password')) return true;
  if (!unlabelled || !describes(wanted)) return false;
  const clues = sources.flatMap((el) => attributeStems(el, ['name', 'id', 'class', 'data-testid', 'data-name']));
  return bearsOut([...clues, ...clues.map((clue) => stemOf(clue.replace(/(?<=...)(bar|box|field|input|te?xt)$/, '')))], stemsOf(wanted));
}

/**
 * Whether a field has no label and is the only one of a menu or dialog that the steps opened, which any plain noun for text then means. So does a noun for prose mean the page's one text area.
 * @param {Item} item
 * @param {string} wanted
 */
function isOnlyBlank(item, wanted) {
  const areas = PROSE.test(wanted) ? typeable().filter((other) => lookOf(other).shown && other.el.localName !== 'input') : [];
  const hasOnlyPrompt = namesOf(item).every(({ weak, text }) => weak && wordsOf(text).length > 3 && !wordsOf(text).some((word) => PROSE.test(word) && word !== wanted));
  if (areas.length === 1 && areas[0] === item && hasOnlyPrompt) return true;
  const popup = /^(new )?(name|title|text|value|filter|description|comment|note|message|reason)$/.test(wanted) && typeable().includes(item) && namesOf(item).every((name) => name.weak) && openedAround(item);
  return !!popup && !fields().some((other) => other !== item && other.shown && !isBox(other) && holds(popup, other));
}

/**
 * Drop-downs by their captions, or else what opens a menu that the words describe. With no name, the one that is open.
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findDropdowns(wanted) {
  const lists = namedFields(fields().filter(isDropdown), wanted);
  if (!wanted) return openMenus().length && !lists.some(({ item }) => isExpanded(item)) ? lists.filter((list) => openMenus().some((menu) => holds(menu, list))) : lists;
  const buttons = lists.length ? [] : captionedButtons(wanted);
  if (lists.length || buttons.length || !describes(wanted)) return [...lists, ...buttons];
  const wrapperOf = (/** @type {Item} */ item) => (item.parent && hinted(item.parent, /\b(picker|select(or)?|drop ?down|menu|switcher)\b/) ? item.parent : item);
  const cluesIn = (/** @type {Item} */ item) => [...namesOf(item).flatMap((name) => stemsOf(name.text)), ...[wrapperOf(item), ...itemsIn(item).slice(0, 12)].flatMap(markupStems)];
  return controls().filter((item) => item.shown && opensMenu(item) && bearsOut(cluesIn(item), stemsOf(wanted))).map((item) => spotOf(item, RANK.hint, wanted));
}

/**
 * Whether a field that was not found may be one of the page's all the same: it is only described, and one has no label or shares a word with it.
 * @param {Target} target
 */
export const mayBeMisnamed = ({ kind, name }) => /Field|Dropdown/.test(kind) && describes(name) && fields().some((item) => lookOf(item).shown && !isBox(item)
  && (!namesOf(item).length || namesOf(item).some(({ text }) => stemsOf(text).some((stem) => stemsOf(name).includes(stem))) || (kind.includes('Dropdown') && isDropdown(item) && namesOf(item).every(({ weak }) => weak))));

/**
 * Whether some spots are the parts of one field, side by side: one to type in, and lists.
 * @param {Spot[]} spots
 */
export const isOneField = (spots) => spots.length < 4 && spots.filter(({ item }) => typeable().includes(item)).length === 1
  && spots.every(({ item }) => isField(item) && isLevelWith(item, spots[0].item));

/**
 * Whether a drop-down has no caption, nor a name in its markup that tells against a description of it.
 * @param {Item} item
 * @param {string} described
 */
export function isBareDropdown(item, described) {
  if (!isDropdown(item) || !namesOf(item).every(({ text, weak }) => weak && (shows(spotOf(item), text) || !/\p{L}{3}/u.test(text)))) return false;
  const words = attributeStems(item.el, ['name']).filter((stem) => /^[a-z]{5,}$/.test(stem));
  return !words.length || words.some((word) => stemsOf(described).some((stem) => word.includes(stem)));
}

/** @param {Item} item */
export const isInEntry = (item) => !!closest(item, (outer) => ['row', 'listitem'].includes(roleOf(outer)) && linesOf(outer).length > 0 && !inChrome(outer), 4);

/**
 * The buttons that show a choice and an arrow, each alone under a caption.
 * @param {string} wanted
 */
const captionedButtons = (wanted) => linesNamed(wanted).filter((line) => line.rank < RANK.someWords && !closest(line.item, isControl, 3)).flatMap((line) => {
  const pair = closest(line.item, (outer) => outer.to > line.to, 2);
  const [button, other] = pair && linesOf(pair).length === 2 ? itemsIn(pair).filter((item) => item.shown && isControl(item)) : [];
  const hasArrow = (/** @type {Item} */ item) => opensMenu(item) || itemsIn(item).some((inner) => inner.el.localName === 'svg' && inner.from === item.to);
  return button && !other && roleOf(button) === 'button' && button.to > line.to && hasArrow(button) && !/^(delete|remove|reset|clear|save|send|add|edit|run)\b/i.test(textOf(button)) ? spotOf(button, RANK.hint, line.name) : [];
});
