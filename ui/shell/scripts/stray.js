// Decides whether a tap or a key was meant for an earlier screen. Times are milliseconds on one clock.
const TIMES = {
  double: 700, // the second half of a double tap comes within this
  reaction: 350, // nobody has read a new screen and aimed at it sooner
};
const AGAIN_MS = 400; // each further tap of a flurry extends it by this
const FLURRY_MS = 1500; // but not beyond this, so that persistence gets through
const TYPING_MS = 2500; // a pause this long ends typing
const PRESSING_KEYS = ["Enter", " ", "Escape"];

/** How far from the first tap, in pixels, the second of a pair may land. */
export const REACH = 32;

/** @typedef {{ x: number, y: number, at: number }} Tap `at` is when the finger came down. */
/** @typedef {Tap & { until: number }} Spot */
/** @typedef {{ key: string, at: number, target: unknown, inField: boolean, repeat: boolean }} Key */

export class StrayInput {
  /** @type {Spot | null} where the last tap pressed something */
  spot = null;
  /** Until then every tap is stray. */
  everywhereUntil = -Infinity;
  #typingUntil = -Infinity;
  /** @type {Key | null} */
  #lastKey = null;
  #times;

  constructor(times = TIMES) {
    this.#times = times;
  }

  /**
   * A tap got through. One that `presses` something may change the screen under the finger.
   * @param {Tap} tap
   * @param {boolean} presses
   */
  tapped(tap, presses) {
    this.spot = presses ? { ...tap, until: tap.at + this.#times.double } : null;
    this.#lastKey = null;
  }

  /** @param {Tap} tap */
  isStrayTap({ x, y, at }) {
    const spot = this.spot;
    if (spot && at < spot.until && Math.abs(x - spot.x) <= REACH && Math.abs(y - spot.y) <= REACH) {
      spot.until = Math.max(spot.until, Math.min(at + AGAIN_MS, spot.at + FLURRY_MS));
      return true;
    }
    return at < this.everywhereUntil;
  }

  /**
   * Another screen has appeared. A slow answer must not slip in under an impatient second tap.
   * @param {number} now
   * @param {boolean} asked whether this player's own action brought it
   */
  screenChanged(now, asked) {
    if (this.spot) this.spot.until = Math.max(this.spot.until, now + this.#times.reaction);
    if (!asked) this.everywhereUntil = now + this.#times.reaction;
    this.#typingUntil = Math.min(this.#typingUntil, now + TYPING_MS);
  }

  /**
   * The page has been opened by a tap whose place is not known.
   * @param {number} at
   */
  tappedSomewhere(at) {
    this.everywhereUntil = at + this.#times.double;
  }

  /** @param {boolean} typing whether the player has entered a text field, or left it on purpose */
  setTyping(typing) {
    this.#typingUntil = typing ? Infinity : -Infinity;
  }

  /** @param {Key} press */
  isStrayKey(press) {
    const { key, at, target, inField, repeat } = press;
    const types = key.length === 1 || key === "Backspace";
    if (!inField && at < this.#typingUntil && (types || key === "Enter")) {
      this.#typingUntil = at + TYPING_MS;
      return true;
    }
    if (inField && types) this.setTyping(true);
    else if (["Tab", "Escape", "Enter"].includes(key)) this.setTyping(false);
    const last = this.#lastKey;
    const again = last?.key === key && (repeat || at - last.at < this.#times.double);
    if (again && PRESSING_KEYS.includes(key) && target !== last.target) return true;
    this.#lastKey = press;
    return false;
  }
}
