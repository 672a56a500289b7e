import assert from "node:assert/strict";
import { test } from "node:test";
import { pushState } from "../../ui/static/push.js";

test("the first thing that stands in the way of notifications is the one that is named", () => {
  const facts = { secure: false, apple: true, installed: false, supported: false, denied: true };
  const found = [pushState(facts)];
  for (const change of [{ secure: true }, { installed: true }, { supported: true }, { denied: false }]) {
    found.push(pushState(Object.assign(facts, change)));
  }
  assert.deepEqual(found, ["insecure", "install", "unsupported", "denied", "possible"]);
});
