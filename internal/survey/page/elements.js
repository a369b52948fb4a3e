// Finds, names and points at elements, in open shadow trees too.

/** Separates the selector of a shadow host from that of an element in its tree. */
const INTO_SHADOW = ' >>> ';

/**
 * @param {string} selector
 * @param {Document | ShadowRoot} root
 * @returns {HTMLElement[]}
 */
export function all(selector, root = document) {
  const inner = [...root.querySelectorAll('*')].flatMap((el) => (el.shadowRoot ? all(selector, el.shadowRoot) : []));
  return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)), ...inner];
}

/** @param {Element} el */
export function isShown(el) {
  const box = el.getBoundingClientRect();
  return box.width > 1 && box.height > 1 && el.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** @param {HTMLElement} el */
export function nameOf(el) {
  const label = /** @type {HTMLInputElement} */ (el).labels?.[0]?.innerText;
  const caption = el.matches('input[type=submit], input[type=button]') ? el.getAttribute('value') : el.innerText || el.textContent;
  const names = [el.ariaLabel, label, el.matches('select, textarea') ? '' : caption, el.getAttribute('placeholder'), el.title, el.querySelector('img')?.alt];
  return (names.find((name) => name?.trim()) ?? '').replace(/\s+/g, ' ').trim();
}

/**
 * A selector that finds the element again after a reload. It holds none of the page's text.
 * @param {Element} el
 * @returns {string}
 */
export function selectorOf(el) {
  const root = el.getRootNode();
  const host = root instanceof ShadowRoot ? selectorOf(root.host) + INTO_SHADOW : '';
  if (/^[a-z][a-z_-]*$/i.test(el.id) && /** @type {Document} */ (root).querySelectorAll(`#${el.id}`).length === 1) return `${host}#${el.id}`;
  const twins = [...el.parentNode?.children ?? []].filter((other) => other.localName === el.localName);
  const own = CSS.escape(el.localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(el) + 1})` : '');
  return el.parentElement && el !== document.body ? `${selectorOf(el.parentElement)} > ${own}` : host + own;
}

/** @param {string} selector */
export function elementAt(selector) {
  /** @type {HTMLElement | null | undefined} */
  let el;
  for (const part of selector.split(INTO_SHADOW)) el = (el === undefined ? document : el?.shadowRoot)?.querySelector(part) ?? null;
  return el;
}
