// The card nodes. They are kept between updates, and travel by transform and opacity alone.
// A node's box is the part of its card that shows, so a tap on its centre reaches it.
import { faceOf } from "../../shell/scripts/faces.js";
import { append, describe } from "../../shell/scripts/nodes.js";
import { ASPECT } from "./layout.js";

/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("./plan.js").Boxes} Boxes */
/** @typedef {Place & { hidden?: boolean, covered?: boolean }} Start it fades in, or turns over, on its way */
/**
 * @typedef {object} Piece
 * @property {string} key
 * @property {string} [card] none for a back
 * @property {import("../../shell/scripts/faces.js").Deck} deck
 * @property {keyof Boxes} zone
 * @property {Place} at
 * @property {(string | false | null | undefined)[]} [marks]
 * @property {import("../../shell/scripts/nodes.js").Attributes} [attributes]
 * @property {Start | null} [from] if it is new
 * @property {number} [delay]
 */
/** `at` differs from `home` while it is carried.
 * @typedef {{ node: HTMLElement, origin: import("./layout.js").Box, at: Start, home: Place, face?: string, flight?: Animation }} Shown */

const TRAVEL_MS = 280;
const NAMELESS = {
  "data-card": null,
  role: null,
  tabindex: null,
  "aria-label": null,
  "aria-pressed": null,
  "aria-hidden": null,
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const calm = () => stillness.matches || document.hidden;

/**
 * @param {Place} at
 * @param {Shown} shown
 */
function transform({ x, y, width, turn = 0 }, { origin, at }) {
  const grown = (width - at.width) / 2;
  return `translate(${x + grown - origin.left}px, ${y + grown * ASPECT - origin.top}px) rotate(${turn}deg) scale(${width / at.width})`;
}

export class Pieces {
  /** @type {Map<string, Shown>} */
  nodes = new Map();
  /** @type {string | null} the key of a card under the finger, which stays where it is */
  held = null;
  /** @type {Map<HTMLElement, Animation>} */
  #covers = new Map();
  #zones;

  /** @param {Record<keyof Boxes, HTMLElement>} zones */
  constructor(zones) {
    this.#zones = zones;
  }

  /**
   * Show exactly these pieces.
   * @param {Piece[]} pieces
   * @param {Boxes} boxes
   * @param {boolean} animate
   * @param {Record<string, Place>} exits where pieces fly to before they go
   */
  arrange(pieces, boxes, animate, exits) {
    const moving = animate && !calm();
    for (const [key, shown] of this.nodes) {
      if (pieces.some((piece) => piece.key === key)) continue;
      this.nodes.delete(key);
      if (moving && exits[key]) this.#sendAway(shown, exits[key]);
      else shown.node.remove();
    }
    for (const [layer, piece] of pieces.entries()) this.#place(piece, boxes[piece.zone], layer, moving);
    for (const zone of new Set(pieces.map((piece) => piece.zone))) {
      this.#order(pieces.flatMap((piece) => (piece.zone === zone && this.nodes.get(piece.key)?.node) || []));
    }
  }

  /** @param {Iterable<string>} keys */
  forget(keys = [...this.nodes.keys()]) {
    for (const key of keys) {
      this.nodes.get(key)?.node.remove();
      this.nodes.delete(key);
    }
  }

  /**
   * A face-down piece turns out to be this card.
   * @param {string} key
   * @param {string} card
   */
  rename(key, card) {
    const shown = this.nodes.get(key);
    if (!shown) return;
    this.nodes.delete(key);
    this.nodes.set(card, shown);
  }

  /**
   * Put a piece under the pointer.
   * @param {string} key
   * @param {Place} at
   */
  carry(key, at) {
    const shown = this.nodes.get(key);
    if (!shown) return;
    shown.flight?.cancel();
    shown.at = { ...at, turn: 0 };
    shown.node.classList.add("carried");
    shown.node.style.transform = transform(shown.at, shown);
  }

  hurry() {
    for (const { flight } of this.nodes.values()) flight?.cancel();
  }

  /**
   * @param {Piece} piece
   * @param {import("./layout.js").Box} origin
   * @param {number} layer
   * @param {boolean} moving
   */
  #place({ key, card, deck, zone, at, marks = [], attributes, from, delay = 0 }, origin, layer, moving) {
    const known = this.nodes.get(key);
    /** @type {Shown} */
    const shown = known ?? { node: document.createElement("div"), origin, at, home: at };
    const [start, { node }, face] = [known?.at ?? from, shown, card ? `${card} ${deck}` : "back"];
    this.nodes.set(key, shown);
    if (face !== shown.face) {
      node.innerHTML = card ? faceOf(card, deck) : '<i class="paper back"></i>';
      delete node.dataset.badges;
    }
    const changesZone = node.parentNode !== this.#zones[zone];
    if (changesZone) this.#zones[zone].append(node);
    Object.assign(shown, { origin, face, home: at });
    describe(node, { ...NAMELESS, ...attributes });
    if (key === this.held) return;
    shown.at = at;
    describe(node, { class: ["card", at.strip && "covered", ...marks].filter(Boolean).join(" ") });
    const size = `--width:${at.width}px;width:${at.strip ?? at.width}px;height:${at.width * ASPECT}px`;
    describe(node, { style: `${size};z-index:${layer + 1};transform:${transform(at, shown)}` });
    const distance = start ? Math.hypot(start.x - at.x, start.y - at.y) : 0;
    // Asking the node for its animations would restyle the page for each card.
    if (distance > 1 || changesZone) shown.flight?.cancel();
    if (!start || distance <= 1 || !moving) return;
    const [first, last] = [start, at].map((place) => ({ transform: transform(place, shown) }));
    const frames = start.hidden
      ? [
          { ...first, opacity: 0 },
          { opacity: 1, offset: 0.25 },
          { ...last, opacity: 1 },
        ]
      : [first, last];
    const duration = distance < at.width / 5 ? 110 : TRAVEL_MS;
    shown.flight = node.animate(frames, { duration, delay, easing: "ease-out", fill: "backwards" });
    if (start.covered) this.#turnOver(node, shown.flight, delay);
  }

  /**
   * @param {HTMLElement} node
   * @param {Animation} flight
   * @param {number} delay
   */
  #turnOver(node, flight, delay) {
    const cover = append(node, "i", "paper back cover");
    const turning = cover.animate(
      { opacity: [1, 0] },
      { duration: TRAVEL_MS / 2, delay: delay + TRAVEL_MS / 3, fill: "both" },
    );
    this.#covers.set(cover, turning);
    // They go together, since each removal costs a layout.
    turning.onfinish = () => {
      if ([...this.#covers.values()].some(({ playState }) => playState === "running")) return;
      for (const one of this.#covers.keys()) one.remove();
      this.#covers.clear();
    };
    flight.oncancel = () => turning.finish();
  }

  /**
   * @param {Shown} shown
   * @param {Place} to
   */
  #sendAway(shown, to) {
    describe(shown.node, { ...NAMELESS, "aria-hidden": "true", class: "card leaving" });
    const frames = [
      { opacity: 1, offset: 0.8 },
      { transform: transform(to, shown), opacity: 0 },
    ];
    const flight = shown.node.animate(frames, { duration: 2 * TRAVEL_MS, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => shown.node.remove();
  }

  /**
   * Reading order follows the eye. A node loses focus and touch when it moves, so the others go around it.
   * @param {HTMLElement[]} nodes
   */
  #order(nodes) {
    if (nodes.every((node, at) => node.parentNode?.children[at] === node)) return;
    const carried = this.nodes.get(this.held ?? "")?.node;
    const fixed = nodes.find((node) => node === carried) ?? nodes.find((node) => node === document.activeElement);
    const at = fixed ? nodes.indexOf(fixed) : 0;
    nodes[at].before(...nodes.slice(0, at));
    nodes[at].after(...nodes.slice(at + 1));
  }
}
