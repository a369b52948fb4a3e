// Lists the ways on from a page: its links, what opens more of it, and its forms.

import { all, elementAt, isShown, nameOf, selectorOf } from './elements.js';

/** Marks by which frameworks make a link or a button write. */
const WRITES = '[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete], [onclick*=confirm], [aria-pressed], [role=switch]';
const OPENS = '[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded=false], [role=tab]:not([aria-selected=true]), details:not([open]) > summary, [data-toggle], [data-bs-toggle], [popovertarget], [commandfor]';
const LEADS = '[role=link]:not([href]), :is(nav, [role=navigation]) :is(button, [role=button], a:not([href]))';
const PRESSED = 'button, [role=button], a[href="#"], a[href^="javascript:"]';
const OPENING_NAME = /^(open|show|view|see)\b|^(main |user |account )?(menu|more|details|options|settings|preferences|help|about|info|information|filters?)$|(…|\.\.\.)$/i;
const TYPED = 'textarea, input:not([type]), input:is([type=text], [type=search], [type=email], [type=url], [type=tel], [type=number])';

/**
 * @param {HTMLElement} el
 * @returns what Go's Control holds
 */
function controlOf(el) {
  const icons = [el, ...el.querySelectorAll('i, svg')].map((part) => part.getAttribute('class'));
  const hints = [el.innerText, el.title, el.id, ...icons].join(' ');
  return { name: nameOf(el), selector: selectorOf(el), hints, writes: el.matches(WRITES) };
}

export function links() {
  return all('a[href], area[href]').flatMap((el) => {
    const url = URL.parse(el.getAttribute('href') ?? '', document.baseURI)?.href;
    return url ? [{ ...controlOf(el), url, download: el.hasAttribute('download') }] : [];
  });
}

export function openers() {
  const submits = (/** @type {any} */ el) => el.form && ['submit', 'reset'].includes(el.type);
  const follows = (/** @type {Element} */ el) => el.matches('a[href]:not([href^="#"], [href^="javascript:"])');
  return all([OPENS, LEADS, PRESSED].join())
    .filter((el) => isShown(el) && !submits(el) && !follows(el) && !el.matches(':disabled, [aria-disabled=true], input, select, [role=combobox]'))
    .filter((el) => el.matches(`${OPENS}, ${LEADS}`) || OPENING_NAME.test(nameOf(el)))
    .map(controlOf);
}

export function forms() {
  return all('form').filter(isShown).map((form) => {
    const button = /** @type {HTMLElement | null} */ (form.querySelector('button:not([type=button], [type=reset]), input[type=submit]'));
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(TYPED)]).filter((el) => isShown(el) && !el.disabled && !el.readOnly);
    return {
      action: URL.parse(button?.getAttribute('formaction') ?? form.getAttribute('action') ?? '', document.baseURI)?.href,
      posts: (button?.getAttribute('formmethod') ?? form.getAttribute('method'))?.toLowerCase() === 'post',
      guarded: !!form.querySelector('[type=password], [autocomplete^=cc-]'),
      button: button && controlOf(button),
      fields: fields.map((el) => ({ ...controlOf(el), type: el.type, most: el.maxLength, filled: el.value !== '' })),
    };
  });
}

/**
 * Brings a control into view, and says where a click would land on it. One that is covered or has another name gives null.
 * @param {string} selector
 * @param {string} name
 */
export function aim(selector, name) {
  const el = elementAt(selector);
  if (!el || nameOf(el) !== name) return null;
  el.scrollIntoView({ block: 'center', behavior: 'instant' });
  const box = el.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const hit = /** @type {Document} */ (el.getRootNode()).elementFromPoint(x, y);
  const inner = hit?.closest('a, button, input, [role=button]');
  return el.contains(hit) && (!inner || inner.contains(el)) ? { x, y } : null;
}

export const title = () => document.title;
