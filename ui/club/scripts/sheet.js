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
 * The figures of cells that were copied from a spreadsheet. Names and other cells are left out.
 * @param {string} text
 */
export const figuresIn = (text) =>
  text
    .split(/[\t\r\n]/)
    .map((cell) => cell.trim())
    .filter((cell) => /^\d+$/.test(cell));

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
  const figures = figuresIn(event.clipboardData?.getData("text") ?? "");
  if (index < 0 || figures.length < 2) return;
  event.preventDefault();
  for (const [place, field] of fields.slice(index, index + figures.length).entries()) {
    field.value = figures[place];
    field.dispatchEvent(new Event("input", { bubbles: true }));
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
