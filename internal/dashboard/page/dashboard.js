// The dashboard reads in full without this script. It adds the readings on the
// plots, and searching and sorting in the table of specs.

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
const one = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {HTMLElement} plot */
function startPlot(plot) {
  const readings = (plot.dataset.readings ?? "").split("\n");
  const area = one(plot, "svg");
  const last = readings.length - 1;
  let current = last;
  /** @param {number} index */
  const read = (index) => {
    current = Math.max(0, Math.min(index, last));
    one(plot, "output").textContent = readings[current];
    one(plot, ".cursor").setAttribute("d", `M${(100 * (current + 0.5)) / readings.length} 0V100`);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const box = area.getBoundingClientRect();
    read(Math.floor(((event.clientX - box.left) / box.width) * readings.length));
  };
  area.addEventListener("pointerdown", follow);
  area.addEventListener("pointermove", follow);
  area.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    read(next);
  });
}

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 */
function compareCells(a, b) {
  if (a.dataset.value && b.dataset.value) return parseFloat(a.dataset.value) - parseFloat(b.dataset.value);
  return (a.textContent ?? "").localeCompare(b.textContent ?? "");
}

/** @param {HTMLElement} panel */
function startTable(panel) {
  const search = /** @type {HTMLInputElement} */ (one(panel, "input"));
  const body = one(panel, "tbody");
  const rows = [...body.querySelectorAll("tr")];
  const headings = [...panel.querySelectorAll("th")];
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = (row.textContent ?? "").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      body.append(...rows.sort((a, b) => direction * compareCells(a.cells[column], b.cells[column])));
    });
  });
}

for (const plot of document.querySelectorAll("figure")) startPlot(plot);
const specs = document.getElementById("specs");
if (specs) startTable(specs);
