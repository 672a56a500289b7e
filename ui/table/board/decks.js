// Which deck is shown: the traditional one wherever its index reads well, unless the player has chosen.

/** @typedef {import("../../shell/scripts/faces.js").Deck} Deck */

const INDEX = { traditional: 0.29, jumbo: 0.42 }; // the share of a card's width that it needs
const LEAST_WIDTH = { held: 110, laid: 62 }; // of a traditional card. A phone's fan is never as wide

const printIsLarge = () => document.documentElement.dataset.print !== "normal";

/** @param {Deck} deck */
export const indexOf = (deck) => INDEX[deck];

/**
 * @param {number} width that a traditional card would have
 * @param {"held" | "laid"} how
 * @returns {Deck}
 */
export function deckFor(width, how) {
  const { deck } = window.ginPreferences.current;
  if (deck === "traditional" || deck === "jumbo") return deck;
  return printIsLarge() || width < LEAST_WIDTH[how] ? "jumbo" : "traditional";
}
