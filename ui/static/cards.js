// Card faces as SVG, on a 100 by 140 grid.
const RANKS = "A23456789TJQK";
const SUITS = "SHDC";
export const SYMBOLS = "♠♥♦♣";

export const rankOf = (card) => RANKS.indexOf(card[0]);
export const suitOf = (card) => SUITS.indexOf(card[1]);
export const indexOf = (card) => 13 * suitOf(card) + rankOf(card);
export const rankLabel = (rank) => RANKS[rank].replace("T", "10");

// Each fills a 20 by 20 box around the origin.
const SHAPES = [
  "m0-10c2.4 4.2 9 7.4 9 12 0 4.6-5.6 5.7-7.9 2.2.1 2.6.9 4.4 2.6 5.8h-7.4c1.7-1.4 2.5-3.2 2.6-5.8-2.3 3.5-7.9 2.4-7.9-2.2 0-4.6 6.6-7.8 9-12z",
  "m0 10c-2.6-4.6-9.5-8.6-9.5-14 0-6 8-7.4 9.5-1.2 1.5-6.2 9.5-4.8 9.5 1.2 0 5.4-6.9 9.4-9.5 14z",
  "m0-10.5q3.4 5.8 8.3 10.5-4.9 4.7-8.3 10.5-3.4-5.8-8.3-10.5 4.9-4.7 8.3-10.5z",
  "m0-10a4.6 4.6 0 0 1 3.3 7.8 4.6 4.6 0 1 1-2.3 6.2c.1 2.8 1 4.6 2.7 6h-7.4c1.7-1.4 2.6-3.2 2.7-6a4.6 4.6 0 1 1-2.3-6.2 4.6 4.6 0 0 1 3.3-7.8z",
];
const pair = (y) => [[38.5, y], [61.5, y]];
const one = (y) => [[50, y]];
const CORNERS = [...pair(28), ...pair(112)];
const PIPS = [
  [],
  [...one(32), ...one(108)],
  [...one(32), ...one(70), ...one(108)],
  CORNERS,
  [...CORNERS, ...one(70)],
  [...CORNERS, ...pair(70)],
  [...CORNERS, ...pair(70), ...one(49)],
  [...CORNERS, ...pair(70), ...one(49), ...one(91)],
  [...pair(22), ...pair(51), ...one(70), ...pair(89), ...pair(118)],
  [...pair(21), ...one(38), ...pair(55), ...pair(85), ...one(102), ...pair(119)],
];

const FACE = `<ellipse class="skin" cx="50" cy="37" rx="8" ry="9.5"/>
  <path class="stroke" d="m45 35.5h3m4 0h3m-5 1v3.5"/>`;
const ROBE = `<path fill="currentColor" d="m30 70v-11q2-9 14-11h12q12 2 14 11v11z"/>
  <path class="trim" d="m42 48 8 22 8-22z"/><path class="gold" d="m38 49.5 4-1.5 8 22h-4.500zm24 0-4-1.5-8 22h4.500z"/>`;
const COURT = [
  `<path class="gold" d="m40 29h20q3 10 1 15h-22q-2-5 1-15z"/>${ROBE}${FACE}<path class="stroke" d="m48 42.500h4"/>
   <path fill="currentColor" d="m39 30q-3-10 9-10h9q8 2 4 10z"/><path class="trim" d="m39.5 28h21v3h-21z"/>
   <path class="gold" d="m55 25q1-11 12-10-2 9-12 10z"/>`,
  `<path class="trim" d="m41 29h18q4 12 6 22h-30q2-10 6-22z"/>${ROBE}${FACE}<path class="lips" d="m47.5 42.300q2.5 2.6 5 0z"/>
   <path class="gold" d="m41.5 30-2-9 6 4 4.5-7 4.5 7 6-4-2 9z"/><circle fill="currentColor" cx="50" cy="17" r="1.8"/>`,
  `<path class="silver" d="m40 29h20l2 16h-24z"/>${ROBE}${FACE}
   <path class="silver" d="m42 39q4 4 8 1.5 4 2.5 8-1.5 0 11-8 16-8-5-8-16z"/><path class="stroke" d="m48 44.500h4"/>
   <path class="gold" d="m40 30-2-14 6.5 6 5.5-8 5.5 8 6.5-6-2 14z"/><circle fill="currentColor" cx="50" cy="25.5" r="2"/>`,
];

function pip(suit, x, y, size, upsideDown = false) {
  const scale = size / 20;
  const turned = upsideDown ? -scale : scale;
  return `<path fill="currentColor" transform="matrix(${turned} 0 0 ${turned} ${x} ${y})" d="${SHAPES[suit]}"/>`;
}

function corner(rank, suit, x, size) {
  const squeeze = rank === 9 ? ` textLength="${size * 0.9}" lengthAdjust="spacingAndGlyphs"` : "";
  const label = `<text x="${x}" y="${size}" font-size="${size}"${squeeze}>${rankLabel(rank)}</text>`;
  return label + pip(suit, x, size * 1.46, size * 0.64);
}

const bothWays = (half) => `${half}<g transform="rotate(180 50 70)">${half}</g>`;

function middle(rank, suit) {
  if (rank === 0) return pip(suit, 50, 70, 44);
  if (rank < 10) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 19, y > 70)).join("");
  return `<rect class="frame" x="30" y="11" width="40" height="118" rx="3"/>${bothWays(COURT[rank - 10])}`;
}

/** Two faces, of which the styles show one: the classic one, and a plain one for small cards and large print. */
export function drawFace(node, index) {
  const [suit, rank] = [Math.floor(index / 13), index % 13];
  node.classList.add(`suit-${suit}`);
  node.innerHTML = `<svg viewBox="0 0 100 140" aria-hidden="true">
    <g class="classic">${bothWays(corner(rank, suit, 16, 29))}${middle(rank, suit)}</g>
    <g class="plain">${corner(rank, suit, 26, 46)}${pip(suit, 68, 103, 44)}</g></svg>`;
}
