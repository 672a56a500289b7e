// Keeps every tap, drag and key from any screen but the one it was aimed at, across dialogs and page loads.
import { carryOver, takeOver } from "./handover.js";
import { REACH, StrayInput } from "./stray.js";

const CONTROLS = "button, a, label, [role=switch], [role=radio], [role=checkbox], .q-dialog__backdrop";
const FIELDS = "input:is([type=text], [type=url], :not([type])), textarea";
// People press these in quick succession on purpose, and they never bring another screen.
const REPEATABLE = `[data-repeats], ${FIELDS}`;

const stray = new StrayInput(window.ginStrayTimes);
/** @type {import("./stray.js").Tap | null} */
let gesture = null;
let gestureIsStray = false;
let keyIsStray = false;
let shieldTimer = 0;

// The events' own times decide. The shield shows the same to hit testing, so that nothing under it
// looks pressed, and programs that drive the page wait for it instead of losing their click.
const shield = Object.assign(document.createElement("div"), { className: "shield", hidden: true });
document.body.append(shield);

function placeShield() {
  const [now, spot] = [performance.now(), stray.spot];
  const everywhere = now < stray.everywhereUntil;
  const until = everywhere ? stray.everywhereUntil : (spot?.until ?? 0);
  clearTimeout(shieldTimer);
  shield.hidden = now >= until;
  if (shield.hidden) return;
  shield.style.cssText =
    everywhere || !spot
      ? "inset:0"
      : `left:${spot.x - REACH}px;top:${spot.y - REACH}px;width:${2 * REACH}px;height:${2 * REACH}px`;
  shieldTimer = setTimeout(placeShield, until - now);
}

/**
 * Call when the page shows another screen.
 * @param {boolean} asked whether this player's own action brought it
 */
export function screenChanged(asked) {
  stray.screenChanged(performance.now(), asked);
  placeShield();
}

/** @param {Event} event */
function swallow(event) {
  event.stopImmediatePropagation();
  if (event.type !== "touchstart") event.preventDefault();
}

/**
 * @param {Event} event
 * @param {string} selector
 */
const isIn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** @param {PointerEvent} event */
function onPointerDown(event) {
  gesture = { x: event.clientX, y: event.clientY, at: event.timeStamp };
  gestureIsStray = stray.isStrayTap(gesture);
  if (gestureIsStray) {
    event.stopImmediatePropagation();
    placeShield();
  } else {
    stray.setTyping(isIn(event, FIELDS));
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.detail || !gesture) return; // a key or a script made it
  // Asked again, since the screen may have changed while the finger was down.
  if (gestureIsStray || stray.isStrayTap(gesture)) swallow(event);
  else stray.tapped({ ...gesture, at: event.timeStamp }, isIn(event, CONTROLS) && !isIn(event, REPEATABLE));
  [gesture, gestureIsStray] = [null, false];
  placeShield();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key = "", timeStamp: at, repeat } = event; // autofill sends no key
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Escape closes the dialog, or else what lies under it, wherever the focus is.
  const target = key === "Escape" ? document.querySelector(".q-dialog") !== null : event.target;
  keyIsStray = stray.isStrayKey({ key, at, target, repeat, inField: isIn(event, FIELDS) });
  if (keyIsStray) swallow(event);
}

function continueFromTheLastPage() {
  const epoch = () => Date.now() - performance.now(); // timeOrigin falls behind while a phone sleeps
  const tap = /** @type {import("./stray.js").Tap | null | undefined} */ (takeOver("tap"));
  // Without storage, all that is known is that this page began with that tap.
  if (tap === undefined) stray.tappedSomewhere(0);
  else if (tap) stray.tapped({ ...tap, at: tap.at - epoch() }, true);
  addEventListener("pagehide", () => {
    carryOver("tap", stray.spot && { ...stray.spot, at: stray.spot.at + epoch() });
  });
}

function watchDialogs() {
  /** @type {Element | null} */
  let shown = null;
  new MutationObserver(() => {
    const dialog = document.querySelector(".q-dialog");
    if (dialog !== shown) screenChanged(true);
    shown = dialog;
  }).observe(document.body, { childList: true, subtree: true });
}

addEventListener("pointerdown", onPointerDown, true);
for (const type of ["mousedown", "touchstart"]) {
  addEventListener(type, (event) => gestureIsStray && swallow(event), true);
}
addEventListener("click", onClick, true);
addEventListener("keydown", onKeyDown, true);
addEventListener("keyup", (event) => keyIsStray && swallow(event), true);
addEventListener("focusin", (event) => isIn(event, FIELDS) && stray.setTyping(true));
continueFromTheLastPage();
watchDialogs();
placeShield();
