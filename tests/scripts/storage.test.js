import assert from "node:assert/strict";
import { test } from "node:test";
import { storageRisk } from "../../ui/static/persistence.js";
import { withLine } from "../../ui/static/totals.js";
import { changeAll } from "../../ui/static/transaction.js";

function storageOf(items, room) {
  return {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, text) {
      if (Object.values({ ...items, [key]: text }).join("").length > room) throw new Error("full");
      items[key] = text;
    },
  };
}

test("changes need room for their end result only", () => {
  const items = { a: "1234", b: "1234" };
  assert.ok(changeAll(storageOf(items, 8), { c: "123456", a: "12", b: null }));
  assert.deepEqual(items, { a: "12", c: "123456" });
});

test("changes that do not fit leave everything as it was", () => {
  const items = { a: "1234", b: "1234" };
  assert.ok(!changeAll(storageOf(items, 8), { b: null, a: "12", c: "1", d: "123456" }));
  assert.deepEqual(items, { a: "1234", b: "1234" });
});

test("every browser on an iPhone, and Safari on a Mac, lets storage expire unless the game is installed", () => {
  const risks = {
    "(iPhone; CPU iPhone OS 17_4) AppleWebKit/605.1.15 CriOS/124.0 Mobile Safari/604.1": "expires",
    "(Macintosh) AppleWebKit/605.1.15 Version/17.4 Safari/605.1.15": "expires",
    "(Linux; Android 14) AppleWebKit/537.36 Chrome/124.0 Mobile Safari/537.36": "evictable",
    "(X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0": "evictable",
  };
  for (const [agent, risk] of Object.entries(risks)) {
    assert.equal(storageRisk({ agent, installed: false, persisted: false }), risk);
    assert.equal(storageRisk({ agent, installed: true, persisted: false }), risk === "expires" ? "kept" : risk);
    assert.equal(storageRisk({ agent, installed: false, persisted: true }), "kept");
  }
});

test("a match under house rules leaves the history with its rules and its winner", () => {
  const entry = {
    kind: "computer",
    finished: 5,
    level: "hard",
    seat: 2,
    scores: [90, 60],
    hands: 9,
    gins: 1,
    undercuts: 0,
  };
  const line = (more) => JSON.parse(withLine(null, "gin-rummy:history:ab", { ...entry, ...more })).matches["ab:90:60"];
  assert.deepEqual(line({}), [5, "hard", -30, 9, 1, 0, null]);
  assert.deepEqual(line({ rules: "hollywood", winner: 2 }).slice(7), ["hollywood", true]);
});
