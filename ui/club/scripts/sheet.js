// A round's sheet works by keyboard as a spreadsheet does. Its fields are in rows of two.

/**
 * The field that a key leads to. `count` is the Save button, and null leaves the key to the browser.
 * @param {string} key
 * @param {boolean} backwards with Shift
 * @param {number} index of the field that has the focus
 * @param {number} count
 */
export function fieldAfter(key, backwards, index, count) {
  const step = backwards ? -1 : 1;
  /** @type {Record<string, number>} */
  const steps = { Enter: step, Tab: step, ArrowDown: 2, ArrowUp: -2 };
  const next = key in steps ? Math.min(index + steps[key], count) : -1;
  return next < 0 ? null : next;
}

/**
 * Copied cells as rows of one or two figures: those of the last columns that have any.
 * An empty row keeps its place, and a heading is left out.
 * @param {string} text
 */
export function figuresIn(text) {
  const isFigure = (/** @type {string} */ cell) => /^\d+$/.test(cell);
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const rows = lines.map((line) => line.split("\t").map((cell) => cell.trim()));
  const withFigures = new Set(rows.flatMap((row) => row.flatMap((cell, at) => (isFigure(cell) ? [at] : []))));
  const columns = [...withFigures].sort((a, b) => a - b).slice(-2);
  const picked = rows.map((row) => columns.map((at) => row[at] ?? ""));
  const hasAHeading = picked[0].some((cell) => cell && !isFigure(cell));
  return picked.slice(Number(hasAHeading)).map((row) => row.map((cell) => (isFigure(cell) ? cell : "")));
}

/** @param {Event} event */
function fieldsAround({ target }) {
  const sheet = target instanceof HTMLInputElement && target.closest(".round-sheet");
  const fields = sheet ? [...sheet.querySelectorAll("input")] : [];
  return { fields, index: target instanceof HTMLInputElement ? fields.indexOf(target) : -1 };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { fields, index } = fieldsAround(event);
  if (index < 0) return;
  const field = fields[index];
  const sideways = {
    ArrowRight: field.selectionEnd === field.value.length ? 1 : 0,
    ArrowLeft: field.selectionStart ? 0 : -1,
  }[event.key];
  const next = fieldAfter(event.key, event.shiftKey, index, fields.length);
  /** @type {HTMLElement | null | undefined} */
  let target = next === null ? null : (fields[next] ?? document.querySelector(".next-step .primary"));
  if (sideways)
    target = sideways > 0 && index % 2 ? field.closest("li")?.querySelector("button") : fields[index + sideways];
  if (!target) return;
  event.preventDefault();
  target.focus();
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const { fields, index } = fieldsAround(event);
  const rows = figuresIn(event.clipboardData?.getData("text") ?? "");
  if (index < 0 || rows.flat().length < 2) return;
  event.preventDefault();
  /** @type {Element | null} */
  let line = fields[index].closest("li");
  for (const row of rows) {
    const own = [...(line?.querySelectorAll("input") ?? [])].slice(row.length > 1 ? 0 : index % 2);
    for (const [place, field] of own.entries()) {
      if (!row[place]) continue;
      field.value = row[place];
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    line = line?.nextElementSibling ?? null;
  }
}

export function watchSheets() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", onPaste);
  document.addEventListener("focusin", (event) => {
    const { fields, index } = fieldsAround(event);
    fields[index]?.select();
  });
}
