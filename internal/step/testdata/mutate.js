// Changes a page as a redesign would, and records which of its controls takes each click.
(() => {
  const all = (selector) => [...document.body.querySelectorAll(selector)];
  const marked = () => all('[data-mark]');
  const changes = {
    ids() {
      for (const el of all('[id]')) {
        const id = `r${Math.random().toString(36).slice(2)}`;
        for (const key of ['for', 'aria-labelledby', 'aria-controls']) all(`[${key}="${el.id}"]`).forEach((other) => other.setAttribute(key, id));
        if (el.matches('a, button, input, span')) el.id = id;
      }
    },
    classes: () => marked().forEach((el) => { el.className = `css-1x9z ${el.className} v2`; el.removeAttribute('data-testid'); }),
    wrappers: () => marked().forEach((el) => {
      const wrapper = document.createElement('span');
      el.replaceWith(wrapper);
      wrapper.append(el);
    }),
    order: () => all('tbody, ul').forEach((list) => list.append(...[...list.children].reverse())),
    buttons: () => marked().filter((el) => el.localName === 'a').forEach((link) => {
      const button = document.createElement('button');
      for (const { name, value } of link.attributes) if (name !== 'href') button.setAttribute(name, value);
      button.append(...link.childNodes);
      link.replaceWith(button);
    }),
    remove: (mark) => marked().filter((el) => el.dataset.mark === mark).forEach((el) => el.remove()),
    relabel: (mark) => marked().filter((el) => el.dataset.mark === mark).forEach((el) => {
      ['aria-label', 'title'].forEach((key) => el.removeAttribute(key));
      el.textContent = el.value = 'Something else';
    }),
  };
  let clicked = '';
  Object.assign(globalThis.__autoqa, {
    /** Numbers the controls, and says for each its name, its row and what it does. */
    mark() {
      for (const type of ['pointerdown', 'mousedown', 'click']) {
        addEventListener(type, (event) => {
          event.preventDefault();
          event.stopImmediatePropagation();
          clicked = event.target.closest('[data-mark]')?.dataset.mark ?? 'other';
        }, true);
      }
      return all('a[href], button, input[type=submit]').filter((el) => el.checkVisibility() && (el.innerText || el.value || '').trim()).map((el, index) => {
        el.dataset.mark = el.href && !el.href.endsWith('#') ? el.href : index;
        return { mark: el.dataset.mark, name: (el.textContent || el.value).trim(), row: el.closest('tr')?.cells[0].innerText.trim().split('\n')[0] ?? '' };
      });
    },
    change: (name, mark) => { changes[name](mark); },
    lastClicked: () => [clicked, clicked = ''][0],
  });
})();
