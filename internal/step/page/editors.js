// Knows editors: those for code, which draw their own text and take keys through a hidden field, and those that are a frame.
import { boxOf } from './reach.js';
import { hinted, isField } from './roles.js';
import { closest, holds, itemsIn, memo } from './scan.js';


/**
 * Where the text of a hidden field is drawn, if it is such an editor's.
 * @param {Item} item
 * @returns {Item | undefined}
 */
export const sheetOf = (item) => (item.el.matches('textarea, [role=textbox]:empty:not(input, [contenteditable])') ? memo(`sheet ${item.first}`, () => findSheet(item)) : undefined);

/** @param {Item} field */
function findSheet(field) {
  if (field.shown && boxOf(field).width > 20 && boxOf(field).height > 8 && field.el.localName === 'textarea') return undefined;
  const isSheet = (/** @type {Item} */ item) => item.shown && item.style.cursor === 'text' && !holds(item, field) && !isField(item) && boxOf(item).width > 60;
  const editor = closest(field.parent, (outer) => itemsIn(outer).some(isSheet), 1);
  return editor ? itemsIn(editor).find(isSheet) : undefined;
}

/**
 * The text on an editor's sheet, without the numbers of its lines.
 * @param {Item} sheet
 */
export function textOnSheet(sheet) {
  const numbers = itemsIn(sheet).filter(({ el, style }) => style.textAlign === 'right' && /^\d+$/.test(el.textContent ?? '')).map(({ el }) => el.textContent);
  if (itemsIn(sheet).some((item) => item.shown && hinted(item, /\bplaceholder$/))) return '';
  const lines = /** @type {HTMLElement} */ (sheet.el).innerText.replace(/\u200b/g, '').replace(/\u00a0/g, ' ').split('\n');
  return lines.filter((line) => line !== numbers[0] || !numbers.shift()).join('\n').trim();
}

/**
 * Whether an element takes typing, or would if it were enabled.
 * @param {Item} item
 */
export const takesKeys = (item) => item.el.matches(':read-write:not([role=combobox] [inputmode=none]), input:disabled, textarea:disabled') || !!sheetOf(item) || !!framedText(item.el);

/**
 * The document that a frame offers for editing, if it is a rich-text editor.
 * @param {Element} el
 */
export const framedText = (el) => (el instanceof HTMLIFrameElement && el.contentDocument?.body?.isContentEditable ? el.contentDocument.body : undefined);
