// The order of the viewer's cards: by melds, suit or rank, or as they arranged them.
import { indexOf, rankOf, suitOf } from "./cards.js";
import { prefer, preferences } from "./page.js";
import { recall, remember } from "./shelf.js";

const ORDERS = ["melds", "suit", "rank", "own"];
const byRank = (a, b) => rankOf(a.card) - rankOf(b.card) || suitOf(a.card) - suitOf(b.card);
const COLOURS_ALTERNATE = [0, 1, 3, 2];
const bySuit = (a, b) =>
  COLOURS_ALTERNATE[suitOf(a.card)] - COLOURS_ALTERNATE[suitOf(b.card)] || indexOf(a.card) - indexOf(b.card);
const arranged = new Map(); // by table, in case storage is blocked

let setting = "sort";

/** On a shared screen the second player has an order of their own. */
export const sortFor = ({ shared, seat }) => (setting = shared && seat === 2 ? "secondSort" : "sort");
export const currentOrder = () => (ORDERS.includes(preferences[setting]) ? preferences[setting] : ORDERS[0]);
export const nextOrder = () => prefer(setting, ORDERS[(ORDERS.indexOf(currentOrder()) + 1) % ORDERS.length]);

/** The server's groups ("run" and its cards) as a list of cards, each with its meld and whether it starts a group. */
export function inMelds(groups) {
  return groups.flatMap((group) => {
    const [kind, ...cards] = group.split(" ");
    const items = cards.map((card) => ({ card, meld: kind === "loose" ? null : kind }));
    return (kind === "loose" ? items.sort(byRank) : items).map((item, at) => ({ ...item, starts: at === 0 }));
  });
}

function keep(table, cards) {
  if (arranged.get(table)?.join() !== cards.join()) remember("orders", table, cards);
  arranged.set(table, cards);
}

export function sorted(groups, table) {
  const items = inMelds(groups);
  const order = currentOrder();
  if (order === "melds") return items;
  const plain = items.map((item) => ({ ...item, starts: false }));
  if (order !== "own") return plain.sort(order === "suit" ? bySuit : byRank);
  const stored = arranged.get(table) ?? recall("orders", table);
  const before = Array.isArray(stored) ? stored : [];
  const place = ({ card }) => (before.includes(card) ? before.indexOf(card) : before.length);
  // New cards go to the end. Mostly new ones are a new deal, which starts in its melds.
  if (plain.filter(({ card }) => before.includes(card)).length > plain.length / 2) {
    plain.sort((a, b) => place(a) - place(b));
  }
  keep(table, plain.map(({ card }) => card));
  return plain;
}

/** For the rest of the turn, a card dragged from a pile stays where it was dropped among those that were `shown`. */
export function asDropped(items, { shown, to, leads }, drawn) {
  const kept = [...shown];
  const starts = Boolean(leads && kept[to].starts);
  if (starts) kept[to] = { ...kept[to], starts: false };
  kept.splice(to, 0, { card: drawn, starts });
  return kept.map(({ card, starts }) => ({ ...items.find((item) => item.card === card), starts }));
}

export function reorder(table, cards, card, to) {
  const others = cards.filter((other) => other !== card);
  others.splice(Math.max(0, to), 0, card);
  keep(table, others);
  prefer(setting, "own");
}
