import assert from "node:assert/strict";
import test from "node:test";
import { fieldAfter, figuresIn } from "../../ui/club/scripts/sheet.js";

test("Enter and Tab go to the next field, the arrows stay in their column, and the last leads to Save", () => {
  const from = (key, index, backwards = false) => fieldAfter(key, backwards, index, 6);
  assert.deepEqual([from("Enter", 1), from("Tab", 1), from("Tab", 1, true), from("Enter", 5)], [2, 2, 0, 6]);
  assert.deepEqual([from("ArrowDown", 1), from("ArrowUp", 3), from("ArrowDown", 5)], [3, 1, 6]);
  assert.deepEqual([from("ArrowUp", 1), from("Tab", 0, true), from("7", 2)], [null, null, null]);
});

test("copied cells give their points row by row, without names, table numbers or a heading", () => {
  const rows = (text) => figuresIn(text).map((row) => row.join());
  assert.deepEqual(rows("Ada\t104\t61\tBen 2\r\nCy\t0\t 100 \n"), ["104,61", "0,100"]);
  assert.deepEqual(rows("61\t20\n\t\n104\t33"), ["61,20", ",", "104,33"]);
  assert.deepEqual(rows("Table\tWho\tFor\tAgainst\n1\tAda\t61\t20\n2\tCy\t\t\n"), ["61,20", ","]);
  assert.deepEqual(rows("Ada"), [""]);
});
