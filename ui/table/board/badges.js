// The figures that a review or an analysis puts on the cards and the piles.

/** @typedef {import("./state").BoardState} BoardState */

/**
 * Whether the card or pile has moves that can be asked about.
 * @param {BoardState} state
 * @param {string} spot
 */
export const canAsk = (state, spot) => Boolean(state.badges?.[spot]?.some(({ look }) => look !== "chance"));

/**
 * @param {BoardState} state
 * @param {string} spot
 */
export const isAsked = (state, spot) => Boolean(state.badges?.[spot]?.some(({ look }) => look.endsWith("asked")));

/**
 * Whether a tap on it answers a question.
 * @param {BoardState} state
 * @param {string} spot
 */
export const isOpen = (state, spot) => Boolean(state.badges?.[spot]?.some(({ look }) => look === "open"));

/**
 * What its figures say, for screen readers.
 * @param {BoardState} state
 * @param {string} spot
 */
export const badgeWords = (state, spot) => (state.badges?.[spot] ?? []).map(({ words }) => words);

/**
 * @param {BoardState} state
 * @param {Iterable<[string, HTMLElement]>} nodes by spot
 */
export function showBadges(state, nodes) {
  for (const [spot, node] of nodes) {
    const badges = state.badges?.[spot] ?? [];
    const shown = badges.map(({ text, look }) => `${text} ${look}`).join();
    if (shown === (node.dataset.badges ?? "")) continue;
    node.dataset.badges = shown;
    for (const old of node.querySelectorAll(":scope > .badge")) old.remove();
    for (const { text, look } of badges) {
      const badge = Object.assign(document.createElement("span"), { className: `badge ${look}`, textContent: text });
      badge.setAttribute("aria-hidden", "true");
      node.append(badge);
    }
  }
}
