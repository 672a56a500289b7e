import assert from "node:assert/strict";
import { test } from "node:test";
import { arranged, moved } from "../../ui/table/board/hand.js";
import { ASPECT, held, laidDown } from "../../ui/table/board/layout.js";

const box = (width, height) => ({ left: 0, top: 0, width, height });
const [PHONES, WIDE] = [
  [box(304, 118), box(374, 144), box(414, 159)],
  [box(640, 140), box(772, 342), box(1240, 297)],
];
const TEN = ["run 5H 6H 7H", "set 2S 2D 2C", "loose JS QS AD 9C"];
const ELEVEN = ["run 5H 6H 7H", "set 2S 2D 2C", "run JS QS KS", "loose AD 9C"];
const DRAWN = { near: { groups: ELEVEN }, kept: TEN, drawn: "KS" };

test("every held card shows its index and stays in its zone, with room for a finger where the screen has it", () => {
  for (const zone of [...PHONES, ...WIDE]) {
    for (const across of [0.29, 0.42]) {
      for (const { x, y, width, strip = width } of held(zone, across, 11)) {
        assert.ok(strip >= Math.max(WIDE.includes(zone) ? 44 : 22, across * width - 0.01), `${strip} in ${zone.width}`);
        assert.ok(x >= 0 && x + width <= zone.width + 0.01 && y >= 0 && y + width * ASPECT <= zone.height + 0.01);
      }
    }
  }
});

test("drawing a card moves no other, in any order", () => {
  for (const order of ["melds", "suit", "rank", "own"]) {
    assert.deepEqual(arranged(DRAWN, order, []), [...arranged({ near: { groups: TEN } }, order, []), "KS"]);
  }
  const corners = (count) => held(PHONES[0], 0.42, count).map(({ x, y }) => [x, y]);
  assert.deepEqual(corners(11).slice(0, 10), corners(10));
});

test("a card that is kept is sorted into its meld after the discard", () => {
  const groups = [...ELEVEN.slice(0, 3), "loose AD"];
  assert.equal(arranged({ near: { groups } }, "melds", []).join(" "), "5H 6H 7H 2S 2D 2C JS QS KS AD");
});

test("in one's own order a card stays where it was put", () => {
  const own = moved(arranged(DRAWN, "rank", []), "KS", 1);
  assert.equal(arranged(DRAWN, "own", own).join(" "), "AD KS 2S 2D 2C 5H 6H 7H 9C JS QS");
});

const sizes = (melds, left) => [
  [...melds, left],
  ...[3, 4, 5].flatMap((n) => (n <= left ? sizes([...melds, n], left - n) : [])),
];

test("felt shows between any two groups that are laid down, and no card leaves its zone", () => {
  for (const zone of [...PHONES, ...WIDE]) {
    for (const groups of [...sizes([], 10), ...sizes([], 11)]) {
      const starts = groups.flatMap((count) => Array.from({ length: count }, (_, at) => at === 0));
      laidDown(zone, 0.56, starts).forEach(({ x, y, width }, at, places) => {
        const last = places[at - 1];
        assert.ok(x > -0.5 && x + width < zone.width + 0.5, `${groups} in ${zone.width}`);
        assert.ok(!starts[at] || last?.y !== y || x - last.x - width > 3, `${groups} in ${zone.width}`);
      });
    }
  }
});
