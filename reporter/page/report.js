// The report reads in full without this script. It adds the filters, the
// picture viewer and the copy buttons.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {HTMLElement} filters */
function startFilters(filters) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const toggles = all("button", filters);
  const flows = all(".flow").map((card) => ({ card, text: (card.textContent ?? "").toLowerCase() }));
  const apply = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const verdicts = toggles.filter((toggle) => toggle.ariaPressed === "true").map((toggle) => toggle.dataset.verdict);
    for (const { card, text } of flows) {
      const chosen = verdicts.length === 0 || verdicts.includes(card.dataset.verdict);
      card.hidden = !chosen || !words.every((word) => text.includes(word));
    }
    const shown = flows.filter(({ card }) => !card.hidden).length;
    byId("shown").textContent = shown < flows.length ? `${shown} of ${flows.length} flows` : "";
  };
  search.addEventListener("input", apply);
  for (const toggle of toggles) {
    toggle.addEventListener("click", () => {
      toggle.ariaPressed = String(toggle.ariaPressed !== "true");
      apply();
    });
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  filters.hidden = false;
}

/** @param {HTMLDialogElement} viewer */
function startViewer(viewer) {
  const large = viewer.appendChild(new Image());
  /** @type {HTMLImageElement[]} */
  let pictures = [];
  let current = 0;
  /** @param {number} index */
  const show = (index) => {
    current = (index + pictures.length) % pictures.length;
    large.src = pictures[current].src;
    large.alt = byId("caption").textContent = pictures[current].alt;
  };
  for (const button of all(".picture")) {
    button.addEventListener("click", () => {
      pictures = [...(button.closest(".card") ?? document).querySelectorAll("img")];
      show(pictures.findIndex((picture) => button.contains(picture)));
      viewer.showModal();
    });
  }
  for (const button of all("[data-move]", viewer)) {
    button.addEventListener("click", () => show(current + Number(button.dataset.move)));
  }
  viewer.addEventListener("keydown", (event) => {
    if (event.key === "ArrowLeft") show(current - 1);
    if (event.key === "ArrowRight") show(current + 1);
  });
  viewer.addEventListener("click", (event) => {
    if (event.target === viewer || event.target === byId("close")) viewer.close();
  });
}

/**
 * Copies the text beside a button. Where the clipboard is closed to the page,
 * the text is left selected instead.
 * @param {HTMLElement} button
 */
async function copy(button) {
  const text = /** @type {HTMLElement} */ (button.previousElementSibling);
  try {
    await navigator.clipboard.writeText(text.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(text);
    button.textContent = "Selected";
  }
}

if (byId("filters")) startFilters(byId("filters"));
startViewer(/** @type {HTMLDialogElement} */ (byId("viewer")));
for (const button of all(".copy")) button.addEventListener("click", () => copy(button));
