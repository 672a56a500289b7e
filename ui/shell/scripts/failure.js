// What a page shows when its work has failed, here or on the server: the cause, and two ways on.
import { newLine } from "./messages.js";

export class Failure {
  #node = newLine("failure panel");
  /** @type {Record<string, string>} */
  #words;
  /** @type {URL} */
  #root;

  /**
   * @param {Record<string, string>} words
   * @param {URL} root the game's address
   */
  constructor(words, root) {
    [this.#words, this.#root] = [words, root];
    // One with no `error` is the browser's own remark, as on a ResizeObserver that has more to do.
    addEventListener("error", ({ error }) => error && this.show());
  }

  show(cause = this.#words.failed) {
    const text = Object.assign(document.createElement("p"), { textContent: cause });
    const ways = [
      { textContent: this.#words.reload, onclick: () => location.reload() },
      { textContent: this.#words.startPage, onclick: () => location.assign(this.#root) },
    ].map((way) => Object.assign(document.createElement("button"), { type: "button", ...way }));
    this.#node.replaceChildren(text, ...ways);
  }
}
