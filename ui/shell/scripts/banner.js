// The one banner about the connection. A break too short to notice gets none.
import { newLine } from "./messages.js";
import { write } from "./nodes.js";

const SHOW_AFTER_MS = 1200;

export class Banner {
  #node = newLine("offline");
  #words;
  #down = false;
  #waiting = false;
  #due = false;
  #timer = 0;

  /** @param {Record<string, string>} words */
  constructor(words) {
    this.#words = words;
  }

  /** @param {boolean} down whether the server cannot be reached */
  setDown(down) {
    this.#down = down;
    this.#update();
  }

  /** @param {boolean} waiting whether a move waits for the server */
  setWaiting(waiting) {
    this.#waiting = waiting;
    this.#update();
  }

  /** Skip the delay: the player has run into the break, or it has lasted a while already. */
  showNow() {
    this.#due = true;
    this.#update();
  }

  #update() {
    if (this.#down || this.#waiting) {
      this.#timer ||= setTimeout(() => this.showNow(), SHOW_AFTER_MS);
    } else {
      clearTimeout(this.#timer);
      [this.#timer, this.#due] = [0, false];
    }
    write(this.#node, this.#due ? this.#text : "");
    document.documentElement.classList.toggle("in-a-break", this.#due);
  }

  get #text() {
    if (!this.#down) return this.#words.waiting;
    // Clocks give back the time that the server was down, but not that of a player's own break.
    if (document.querySelector(":not(.hidden) > [data-own-clock]")) return this.#words.offlineTimed;
    return this.#waiting ? this.#words.offlineWaiting : this.#words.offline;
  }
}
