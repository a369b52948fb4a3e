// Finds elements by what they are for. A step may mean one of these; its spec names the element itself.
import { accountField, logInPasswords, menuOpeners } from './account.js';
import { findBareChoices } from './choices.js';
import { findControls, findMentions } from './controls.js';
import { dialogs, topDialog } from './dialogs.js';
import { takesKeys } from './editors.js';
import { isBareDropdown, isInEntry } from './fields.js';
import { worked } from './history.js';
import { findIcons } from './icons.js';
import { mainName, namesOf, neat } from './names.js';
import { boxOf } from './reach.js';
import { inContent } from './regions.js';
import { controls, fields, hinted, hintsOf, inChrome, isControl, isDropdown, roleOf, spaceOut } from './roles.js';
import { closest, holds, itemsIn, memo, page, spotOf, textOf } from './scan.js';
import { hasState, valuesOf } from './states.js';
import { isRowBox } from './tables.js';
import { mainHeadings } from './whereabouts.js';
import { fold } from './words.js';


const SUBMITS = /^(submit|save|send|continue|next|ok|done|go|create|add|apply|confirm|search|update|log ?in|sign ?(in|up|on)|register|verify)\b/;
const AFFIRMS = /^(yes\b.*|ok|okay|confirm\b.*|accept\b.*|agree|i agree|allow|proceed|continue|got it)$/;
const REFUSES = /^(no|no,? .*|cancel|decline|reject|dismiss|not now|never ?mind|go back|back|close)$/;
const STAYS = /^(keep|stay|don't|do not|continue \w+ing)\b/;

/** @param {Item} item */
export const typeOf = (item) => (item.el instanceof HTMLInputElement ? item.el.type : '');

/**
 * Everything that a field's labels and markup call it.
 * @param {Item} item
 */
export const cluesOf = (item) => fold([...namesOf(item).map((name) => name.text), ...['name', 'id', 'autocomplete', 'type', 'role'].map((key) => spaceOut(item.el.getAttribute(key) ?? ''))].join(' | '));

export const typeable = () => memo('typeable', () => fields().filter((item) => takesKeys(item) && ['textbox', 'combobox'].includes(roleOf(item))));

/**
 * The first of these lists that has anything in it.
 * @param {...Item[]} choices
 */
export const firstOf = (...choices) => (choices.find((items) => items.length) ?? []).map((item) => spotOf(item));

/**
 * The form of a field, or what does for one: the smallest element that also holds a button.
 * @param {Item} field
 */
export function formOf(field) {
  const { form } = /** @type {HTMLInputElement} */ (field.el);
  const hasButton = (/** @type {Item} */ outer) => itemsIn(outer).some((item) => item.shown && roleOf(item) === 'button' && /\p{L}{2}/u.test(textOf(item)));
  return (form && page.of.get(form)) || closest(field, hasButton) || page.items[0];
}

/** @param {Spot[] | null} scopes */
function submitter(scopes) {
  const field = worked.field && page.of.get(worked.field);
  const forms = page.items.filter((item) => item.shown && roleOf(item) === 'form' && !inChrome(item) && item.to > item.from);
  const around = scopes?.[0]?.item ?? (field?.shown ? formOf(field) : topDialog()[0] ?? (forms.length === 1 ? forms[0] : null));
  if (!around) return [];
  const buttonsIn = (/** @type {Item | undefined} */ outer) => controls().filter((item) => outer && item.shown && roleOf(item) === 'button'
    && (holds(outer, item) || /** @type {HTMLButtonElement} */ (item.el).form === outer.el) && !/^(cancel|close|back|reset|clear|delete|remove|discard|show|hide|forgot)\b|\b(with|using|via) /.test(fold(mainName(item))));
  const buttons = buttonsIn(around);
  const submits = buttons.filter((item) => /** @type {HTMLButtonElement} */ (item.el).type === 'submit' && /** @type {HTMLButtonElement} */ (item.el).form);
  const worded = (/** @type {Item[]} */ items) => items.filter((item) => SUBMITS.test(fold(mainName(item))));
  // "Apply" and "Add" beside another button are for one field, not for the form.
  const whole = submits.filter((item) => !/^(apply|add|search|go|update)\b/.test(fold(mainName(item))));
  return firstOf(saying(submits, /^(save|submit)$/), whole.filter((item) => hinted(item, /\bprimary$/)), worded(whole), whole, submits, worded(buttons), worded(buttonsIn(dialogs().find((dialog) => holds(dialog, around)))), buttons.filter((item) => /\p{L}{2}/u.test(textOf(item))));
}

/**
 * The controls that answer a question, in the top dialog or else on the page.
 * @param {Spot[] | null} scopes
 */
function answers(scopes) {
  const around = scopes ?? topDialog();
  return controls().filter((item) => item.shown && isControl(item) && (around.length ? around.some((outer) => holds(outer, item)) : !inChrome(item)));
}

/**
 * @param {Item[]} items
 * @param {RegExp} pattern
 */
const saying = (items, pattern) => items.filter((item) => pattern.test(fold(mainName(item))));

/**
 * @param {string} verb what is being confirmed: "delete"
 * @param {Spot[] | null} scopes
 */
function affirmer(verb, scopes) {
  const all = answers(scopes);
  if (!scopes && !dialogs().length) {
    const asks = /\b(are you sure|do you (really )?want)\b/.test(page.folded) || mainHeadings().some((heading) => fold(heading).startsWith(`${verb} `));
    const sends = all.filter(({ el }) => asks && verb && el.matches('form[method=post i] :is(button, [type=submit])'));
    return firstOf(saying(all, new RegExp(`^(yes\\b|confirm$${verb ? `|confirm ${verb.slice(0, 5)}` : ''})`)), saying(sends, new RegExp(`^${verb}\\b`)));
  }
  const rest = all.filter((item) => (roleOf(item) === 'button' || hinted(item, /\b(btn|button)$/)) && /\p{L}{2}/u.test(textOf(item)) && !REFUSES.test(fold(mainName(item))) && !STAYS.test(fold(mainName(item))));
  return firstOf(saying(all, AFFIRMS), rest.filter((item) => verb && fold(mainName(item)).startsWith(verb)), rest);
}

/** @param {Spot[] | null} scopes */
function closer(scopes) {
  if (!scopes && !dialogs().length) return [];
  const all = answers(scopes);
  // A cross further down removes a tag or a row.
  const atTop = (/** @type {Item} */ item) => (scopes ?? topDialog().map((dialog) => spotOf(dialog))).some((outer) => holds(outer, item) && boxOf(item).top < boxOf(outer.item).top + 100 && !hinted(item, /\b(remove|delete)\b/));
  const crosses = findIcons('close').map((spot) => spot.item).filter(atTop);
  return firstOf(saying(all, /^(close|dismiss)$/).slice(-1), crosses.slice(0, 1), saying(all, /^((close|dismiss|skip)( (the|this))?( (dialog|modal|window|panel|banner|tour|popup|menu|message|notification|alert))?|not now|no,? thanks|got it)$/), saying(all, /^cancel$/), all.length === 1 ? saying(all, /^(ok|okay|done)$/) : []);
}

function searchFields() {
  const told = firstOf(
    typeable().filter((item) => /search/.test(`${cluesOf(item)} ${hintsOf(item)}`) || item.el.closest('[role=search], search')),
    typeable().filter((item) => /\b(filter|find|query|q)\b/.test(cluesOf(item))));
  const byForm = told.length || typeable().length > 20 ? [] : [...Map.groupBy(typeable(), formOf)];
  return told.length ? told : firstOf(byForm.filter(([form, inside]) => inside.length === 1 && saying(itemsIn(form).filter(isControl), /^search\b/).length).map(([, [field]]) => field));
}

/** Elements that were handed out by number, so that later calls can name them. @type {WeakRef<Element>[]} */
export const handles = [];

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();

/**
 * An element keeps its number for as long as its document lasts.
 * @param {Element} el
 */
export function handleOf(el) {
  const handle = numbers.get(el) ?? handles.push(new WeakRef(el));
  numbers.set(el, handle);
  return handle;
}

/** @param {number} handle */
export function itemOf(handle) {
  const el = handles[handle - 1]?.deref();
  return el?.isConnected ? page.of.get(el) : undefined;
}

/** @type {Record<string, (name: string, scopes: Spot[] | null) => Spot[]>} */
export const PURPOSES = {
  AccountField: () => accountField(),
  PasswordField: () => firstOf(logInPasswords()),
  CodeField: () => firstOf(typeable().filter((item) => /one time code|\b(otp|totp|2fa|mfa|code|token)\b/.test(cluesOf(item)) && !/zip|post|promo|coupon/.test(cluesOf(item))).slice(0, 1)),
  SearchField: searchFields,
  TextField: () => firstOf(typeable()),
  TextArea: () => firstOf(typeable().filter((item) => item.el.localName !== 'input')),
  Mention: findMentions,
  BareChoice: findBareChoices,
  OnlyDropdown: () => {
    const lists = fields().filter((item) => item.shown && isDropdown(item) && inContent(item) && topDialog().every((dialog) => holds(dialog, item)));
    return firstOf(lists.filter((item) => lists.length === 1 && roleOf(item) !== 'select' && hasState(item, 'empty')));
  },
  RowBox: () => firstOf(fields().filter(isRowBox)),
  BareDropdown: (name, scopes) => firstOf(fields().filter((item) => isBareDropdown(item, name) && (scopes || !isInEntry(item)))),
  EmptyRequired: () => firstOf(fields().filter((item) => item.shown && item.el.matches('[required], [aria-required=true]') && !item.el.matches(':disabled')
    && (/** @type {HTMLInputElement} */ (item.el).validity?.valueMissing || (!item.el.matches('input, select, textarea') && !neat(valuesOf(item).join(''))))).slice(0, 1)),
  SubmitButton: (_, scopes) => submitter(scopes),
  ConfirmButton: affirmer,
  CancelButton: (_, scopes) => (scopes || dialogs().length ? firstOf(...[/^(cancel|no|no,? .*)$/, STAYS, REFUSES].map((pattern) => saying(answers(scopes), pattern))) : []),
  CloseButton: (_, scopes) => closer(scopes),
  MenuOpener: (index) => firstOf(menuOpeners().slice(Number(index), Number(index) + 1)),
  SiteLink: (index) => firstOf(findControls('').map((spot) => spot.item).filter(isSafeMenuLink).slice(Number(index), Number(index) + 1)),
};

/**
 * A link in the site's menus that leads to another of its pages and does nothing more.
 * @param {Item} item
 */
function isSafeMenuLink(item) {
  const link = item.el;
  return link instanceof HTMLAnchorElement && item.shown && inChrome(item) && link.origin === location.origin && link.pathname !== location.pathname
    && !link.target && !link.matches('[download], [data-method], [data-turbo-method], [onclick]')
    && !/delete|remove|cancel|reset|unsubscribe|(log|sign)[ _-]?(out|off)/.test(fold(`${textOf(item)} ${link.pathname}`));
}
