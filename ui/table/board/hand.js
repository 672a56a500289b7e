// The order of the viewer's cards. It follows from the state alone, so a reload changes nothing.
import { rankOf, suitOf } from "../../shell/scripts/suits.js";

/** @typedef {{ card: string, meld: string | null, starts: boolean }} Item `starts` says that it begins a group */

export const ORDERS = ["melds", "suit", "rank", "own"];
const COLOURS_ALTERNATE = [0, 1, 3, 2];

/** @type {Record<string, (a: string, b: string) => number>} */
const BY = {
  rank: (a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b),
  suit: (a, b) => COLOURS_ALTERNATE[suitOf(a)] - COLOURS_ALTERNATE[suitOf(b)] || rankOf(a) - rankOf(b),
};

/**
 * @param {string[]} groups as the server gives them: "run AS 2S 3S"
 * @returns {Item[]}
 */
export const inMelds = (groups = []) =>
  groups.flatMap((group) => {
    const [kind, ...cards] = group.split(" ");
    const meld = kind === "loose" ? null : kind;
    return (meld ? cards : cards.sort(BY.rank)).map((card, at) => ({ card, meld, starts: at === 0 }));
  });

/**
 * The hand holds still through a turn: the card that was drawn waits at its end.
 * @param {import("./state").BoardState} state
 * @param {string} order
 * @param {string[]} own the player's arrangement. Of a new deal it has few cards, and is then not used
 */
export function arranged({ near, kept = near?.groups, drawn }, order, own) {
  const cards = inMelds(kept).map(({ card }) => card);
  if (order in BY) cards.sort(BY[order]);
  if (drawn) cards.push(drawn);
  const placed = order === "own" ? own.filter((card) => cards.includes(card)) : [];
  return placed.length > cards.length / 2 ? [...new Set([...placed, ...cards])] : cards;
}

/**
 * @param {string[]} cards
 * @param {string} card
 * @param {number} slot
 */
export function moved(cards, card, slot) {
  const others = cards.filter((one) => one !== card);
  others.splice(Math.max(0, slot), 0, card);
  return others;
}
