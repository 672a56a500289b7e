// A state as the pieces to show: which card lies where, with what marks, and where it comes from.
import { cardsOf, rankOf, suitOf } from "../../shell/scripts/suits.js";
import { words } from "../../shell/scripts/words.js";
import { badgeWords, canAsk, isAsked, isOpen } from "./badges.js";
import { deckFor, indexOf } from "./decks.js";
import { inMelds } from "./hand.js";
import { centreOf, faceDown, held, laidDown, lifted } from "./layout.js";

/** @typedef {import("./state").BoardState} BoardState */
/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("./pieces.js").Piece} Piece */
/** @typedef {"near" | "far"} Side */
/** @typedef {Record<Side | "stock" | "pile", import("./layout.js").Box>} Boxes */
/**
 * @typedef {object} Scene what the page adds to the state
 * @property {string[]} hand in the order in which it is held
 * @property {string | null} selected
 * @property {string | undefined} focused
 * @property {import("./outbox.js").Pending | null} pending
 * @property {boolean} dealing
 * @property {Map<string, number> | null} down at a showdown, when each card is laid
 * @property {boolean} remembers whether the opponent's known cards are shown
 */

const DEAL_MS = 28; // between cards
const BADGE = 0.56; // of a card's width

/** @param {string} card */
export const nameOf = (card) => words.cards[13 * suitOf(card) + rankOf(card)];

/**
 * @param {BoardState} state
 * @param {Boxes} boxes
 * @param {Scene} scene
 * @returns {Piece[]} from the bottom to the top
 */
export function plan(state, boxes, { hand, selected, focused, pending, dealing, down, remembers }) {
  const [onStock, onPile] = [boxes.stock, boxes.pile].map((box) => centreOf(box, box.width));
  const playing = state.mode === "play" || state.mode === "curtain";
  const laid = state.laid ?? [];

  /** @type {(side: Side, deck: Piece["deck"]) => Place[]} */
  const spread = (side, deck) => {
    const across = Math.max(indexOf(deck), state.mode === "review" ? BADGE : 0);
    const lay = (/** @type {Side} */ whose, /** @type {number | undefined} */ widest) =>
      laidDown(
        boxes[whose],
        across,
        inMelds(state[whose]?.groups).map((item) => item.starts),
        widest,
      );
    const other = side === "near" ? "far" : "near";
    return lay(side, state[other]?.groups && lay(other, undefined)[0].width); // both hands have one size
  };
  const deck =
    playing || !state.near?.groups
      ? deckFor(held(boxes.near, indexOf("traditional"), 1)[0].width, "held")
      : deckFor(spread("near", "traditional")[0].width, "laid");

  /**
   * @param {Side} side
   * @param {number} at
   * @param {Place} place
   * @returns {Pick<Piece, "from" | "delay">}
   */
  function entry(side, at, place) {
    if (dealing) {
      const from = { ...onStock, hidden: true, covered: Boolean(state[side]?.groups) };
      return { from, delay: DEAL_MS * (2 * at + Number(side === state.dealer)) };
    }
    if (state.last === `${side} draw`) return { from: onStock };
    if (state.last === `${side} take`) return { from: { ...place, y: place.y + 2, hidden: true }, delay: 400 };
    return { from: { ...centreOf(boxes[side], place.width), hidden: true } };
  }

  /**
   * @param {Side} side
   * @param {string[]} cards
   * @param {Place[]} places
   */
  function faceUp(side, cards, places) {
    const items = inMelds(state[side]?.groups);
    const before = down && faceDown(boxes[side], cards.length, side === "far");
    return cards.map((card, at) => {
      const meld = items.find((item) => item.card === card)?.meld;
      const isMarked = state.marked?.endsWith(` ${card}`);
      const kind = meld ?? (state[side]?.counts && "dead");
      const marks = [kind, laid.includes(card) && "laid", card === state.drawn && "drawn", isMarked && "marked"];
      const said = marks.flatMap((mark) => (mark ? [words[mark]] : []));
      const label = [nameOf(card), ...said, ...badgeWords(state, card)].join(", ");
      /** @type {Piece} */
      const piece = { key: card, card, deck, zone: side, at: places[at], marks, ...entry(side, at, places[at]) };
      piece.attributes = { "data-card": card, role: "img", "aria-label": label };
      if (state.mode === "play") {
        const [tabindex, chosen] = [card === focused ? 0 : -1, card === selected];
        Object.assign(piece.attributes, { role: "button", tabindex, "aria-pressed": `${chosen}` });
        if (chosen) piece.at = lifted(piece.at);
      } else if (isOpen(state, card)) {
        Object.assign(piece.attributes, { role: "button", tabindex: 0 });
      } else if (canAsk(state, card)) {
        Object.assign(piece.attributes, { role: "button", tabindex: -1, "aria-pressed": `${isAsked(state, card)}` });
      }
      if (before) Object.assign(piece, { delay: down.get(card), from: { ...before[at], covered: true } });
      if (laid.includes(card)) {
        piece.from = { ...centreOf(boxes[side === "near" ? "far" : "near"], piece.at.width), hidden: true };
      }
      return piece;
    });
  }

  /**
   * @param {Side} side
   * @returns {Piece[]}
   */
  function cardsAt(side) {
    const { groups, count = 0, known } = state[side] ?? {};
    if (groups && playing) {
      const pieces = faceUp(side, hand, held(boxes.near, indexOf(deck), hand.length));
      return pieces.filter(({ card }) => card !== pending?.card);
    }
    if (groups)
      return faceUp(
        side,
        inMelds(groups).map(({ card }) => card),
        spread(side, deck),
      );
    const open = remembers ? cardsOf(known) : [];
    return faceDown(boxes[side], count, side === "far", open.length).map((place, at) => {
      const card = open[at - count + open.length];
      const attributes = card ? { "data-card": card, role: "img", "aria-label": nameOf(card) } : {};
      const key = card ?? `${side}-${at}`;
      return {
        key,
        card,
        deck: deckFor(place.width, "laid"),
        zone: side,
        at: place,
        attributes,
        ...entry(side, at, place),
      };
    });
  }

  /** @returns {Piece[]} */
  function piles() {
    const pile = [...cardsOf(state.pile), ...cardsOf(pending?.card)].slice(-2);
    const discarded = state.last?.startsWith("far") && !state.last.endsWith("take");
    const dealt = dealing ? { ...onStock, hidden: true, covered: true } : null;
    const from = dealt ?? (discarded ? centreOf(boxes.far, onPile.width * 0.6) : null);
    // A card that is picked up sets off at once, without waiting for the server.
    const inHand = held(boxes.near, indexOf(deck), hand.length + 1)[hand.length];
    return [
      { key: "stock", deck, zone: "stock", at: pending?.action === "draw" ? inHand : onStock },
      ...pile.map((card) => {
        const onTop = card === pile.at(-1);
        return /** @type {Piece} */ ({
          key: card,
          card,
          deck: playing ? deck : deckFor(onPile.width, "laid"),
          zone: "pile",
          at: onTop && pending?.action === "take" ? inHand : onPile,
          attributes: { "data-card": onTop && card, "aria-hidden": "true" },
          marks: [card === pending?.card && "waiting"],
          from: onTop ? from : null,
          delay: dealing ? 20 * DEAL_MS : 0,
        });
      }),
    ];
  }

  const [near, middle] = [cardsAt("near"), state.mode === "over" ? [] : piles()];
  return [...cardsAt("far"), ...(pending?.picksUp ? [...near, ...middle] : [...middle, ...near])];
}
