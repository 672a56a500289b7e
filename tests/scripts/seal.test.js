import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { beforeEach, test } from "node:test";
import { SealCheck } from "../../ui/static/seal.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const SWAPPED = [...DECK.slice(0, 50), DECK[51], DECK[50]];

beforeEach(() => {
  const kept = new Map();
  globalThis.localStorage = { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) };
});

/** The states of a short hand with this deck: dealt, after a draw from the stock, and ended. */
function statesOf(deck, shown = deck) {
  const proof = `${"0".repeat(32)}:${deck.join(" ")}`;
  const seal = createHash("sha256").update(proof).digest("hex");
  const state = (step, cards) => ({ seal, step, dealer: "far", near: { groups: [`loose ${cards.join(" ")}`] } });
  const hand = shown.slice(0, 10);
  return [
    { ...state(0, hand), pile: shown[20] },
    { ...state(3, [...hand, shown[21]]), last: "near draw", stock: 30, drawn: shown[21] },
    { ...state(4, hand), proof },
  ];
}

/** The verdict of one page that is shown these states. */
function page(...states) {
  const check = new SealCheck("/computer");
  return states.map((state, at) => check.follow(state, at > 0)).at(-1);
}

const [dealt, drawn, ended] = statesOf(DECK);

test("an honest deal is checked, also across a reload", () => {
  page(dealt);
  assert.equal(page(drawn, ended), "sealGood");
  assert.equal(page(ended), "sealGood");
});

test("a browser that joins later says so, and one that saw no seal checks nothing", () => {
  assert.equal(page(ended), "sealUnseen");
  assert.equal(page(drawn, ended), "sealLate");
});

test("another deck under the same seal is caught", () => {
  assert.equal(page(dealt, drawn, { ...ended, proof: statesOf(SWAPPED)[2].proof }), "sealBad");
});

test("another deck with a seal of its own is caught, and stays caught after a reload", () => {
  assert.equal(page(dealt, drawn, statesOf(SWAPPED)[2]), "sealBad");
  assert.equal(page(statesOf(SWAPPED)[2]), "sealBad");
});

test("other cards than the deck's are caught", () => {
  assert.equal(page(...statesOf(DECK.toReversed(), DECK)), "sealBad");
});

for (const step of [0, 1, 2]) {
  test(`a deck that was changed before a reload is caught, from state ${step}`, () => {
    page(dealt);
    assert.equal(page(...statesOf(SWAPPED).slice(step)), "sealBad");
  });
}
