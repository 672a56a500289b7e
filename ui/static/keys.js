// The keyboard at the table, and keeping the focus somewhere useful.
import { preferences } from "./page.js";

const PRESSES = { s: "draw", t: "take", p: "pass", d: "discard", k: "knock", b: "big-gin", n: "next hand", r: "reveal", h: "hint", u: "undo" };
const PANELS = { l: "log", "?": "keys" };
const REVIEW = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", Escape: "close" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -99, End: 99 };

const visible = (node) => node?.isConnected && node !== document.body && node.getClientRects().length > 0;
const dialogOpen = () => document.querySelector(".q-dialog");

export function watchKeys(board) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || dialogOpen() || !visible(board.table)) return;
    if (handle(board, event) !== false) event.preventDefault();
  });
  // When a dialog closes, what opened it may be gone.
  new MutationObserver(() => keepFocus(board)).observe(document.body, { childList: true });
}

function handle(board, { key, shiftKey, target, repeat }) {
  const { mode } = board.state;
  if (target.matches("input") && key !== "Escape") return false;
  if (mode === "review" && key in REVIEW) return board.press(REVIEW[key]);
  if (mode === "play" && key in STEPS) return shiftKey ? board.shift(STEPS[key]) : board.step(STEPS[key]);
  if (mode === "play" && key === "Escape") return board.cancel();
  if ((key === "Enter" || key === " ") && target.matches(".card")) return mode === "review" ? target.click() : board.select(target.dataset.card);
  if (!preferences.shortcuts || repeat) return false;
  const letter = key.toLowerCase();
  if (letter === "o" && mode === "play") return board.press("sort");
  if (letter in PANELS) return board.press(PANELS[letter]);
  const offered = letter in PRESSES && [...board.table.querySelectorAll(`[data-action="${PRESSES[letter]}"]`)].some(visible);
  return offered ? board.press(PRESSES[letter]) : false;
}

/** After a redraw. The fallback is never a button, so that a second Enter cannot lift the curtain. */
export function keepFocus(board) {
  if (!board.touched || dialogOpen() || visible(document.activeElement) || !visible(board.table)) return;
  const card = board.table.querySelector('.card[tabindex="0"]');
  (board.table.querySelector(".steps:not(.hidden) .slider") ?? card ?? board.table.querySelector(".status")).focus({ preventScroll: true });
}
