import assert from "node:assert/strict";
import { test } from "node:test";
import { canMove, isGin, reasonAgainst } from "../../ui/static/controls.js";
import { withLine } from "../../ui/static/totals.js";

const discarding = {
  why: "discard",
  legal: { discard: "2S 9C", knock: "9C" },
  reasons: { knock: "too much deadwood", "discard KS": "just taken", "knock KS": "just taken" },
  gin: "9C",
};

test("a move is available exactly when the state lists it", () => {
  assert.equal(reasonAgainst(discarding, "knock", "9C"), null);
  assert.equal(reasonAgainst({ legal: { draw: "" } }, "draw", "9C"), null);
  assert.deepEqual([canMove(discarding), canMove({ legal: {} }), canMove({})], [true, false, false]);
});

test("the reason is the move's, then the action's, then the table's", () => {
  const reasons = [
    ["knock", "KS"],
    ["knock", "2S"],
    ["draw", "KS"],
    ["discard", null],
  ];
  assert.deepEqual(
    reasons.map(([action, card]) => reasonAgainst(discarding, action, card)),
    ["just taken", "too much deadwood", "discard", "select"],
  );
  assert.equal(reasonAgainst({ ...discarding, legal: { discard: "2S" } }, "knock", null), "too much deadwood");
});

test("gin is announced for its card, and before any is chosen", () => {
  assert.deepEqual([isGin(discarding, "9C"), isGin(discarding, null), isGin(discarding, "2S")], [true, true, false]);
});

const entry = {
  kind: "computer",
  finished: 9,
  level: "hard",
  seat: 2,
  scores: [116, 94],
  hands: 13,
  gins: 1,
  undercuts: 2,
};

test("a match gets one line in the totals, however often it leaves the history", () => {
  const once = withLine(null, "gin-rummy:history:abc-def", entry);
  assert.deepEqual(JSON.parse(once), { format: 1, matches: { "abc:116:94": [9, "hard", -22, 13, 1, 2, null] } });
  assert.equal(withLine(once, "gin-rummy:history:abc", entry), once);
});

test("other matches, damaged entries, and totals that cannot be read change nothing", () => {
  for (const other of [{ kind: "imported" }, { hands: "x" }, { scores: null }]) {
    assert.equal(withLine(null, "gin-rummy:history:abc", { ...entry, ...other }), null);
  }
  for (const text of ["{", '{"format":2,"matches":{}}'])
    assert.equal(withLine(text, "gin-rummy:history:abc", entry), text);
});
