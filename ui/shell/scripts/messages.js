// Where a page's messages stand. They take room of their own, so that none lies over a control.
import { screenChanged } from "./input.js";
import { append, write } from "./nodes.js";

const HOSTS = [".dialog", ".table[data-mode]:not(.hidden)", ".calls:has(> p)", "body"]; // the first that there is
const SHOWN_MS = 5000;
const PER_LETTER_MS = 40;

const area = append(document.body, "div", "messages");

/** @param {string} classes of one kind of message, which is not shown while it is empty */
export const newLine = (classes) => append(area, "div", classes, { role: "alert" });

const toast = newLine("toast");
let timer = 0;
let isPassing = false;

function place() {
  const host = HOSTS.map((selector) => document.querySelector(selector)).find(Boolean);
  if (area.parentNode !== host) host?.prepend(area);
}

/**
 * @param {string} text
 * @param {boolean} passing whether it is about the table as it is, and goes when that changes
 */
export function notify(text, passing = false) {
  isPassing = passing;
  dismiss();
  write(append(toast, "p", ""), text);
  timer = setTimeout(expire, SHOWN_MS + PER_LETTER_MS * text.length);
}

export function dismiss() {
  clearTimeout(timer);
  toast.replaceChildren();
}

export const dismissIfPassing = () => isPassing && dismiss();

function expire() {
  dismiss();
  if (!area.closest(".table")) screenChanged(false); // the controls move up, perhaps under a finger
}

new MutationObserver(place).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-mode"] });
place();
