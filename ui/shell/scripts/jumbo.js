// The jumbo deck's faces, whose index is tall and narrow, so that a fan of them fits a phone.
import { pip } from "./suits.js";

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

/**
 * @param {number} rank
 * @param {number} suit
 * @param {string} label
 */
export function jumboFace(rank, suit, label) {
  const width = /^[2-9J]$/.test(label)
    ? ""
    : ` textLength="${label.length > 1 ? 39 : 35}" lengthAdjust="spacingAndGlyphs"`;
  const picture =
    rank < 10 ? pip(suit, 69, 104, 46, true) : `<g transform="translate(6 47) scale(1.25)">${COURT[rank - 10]}</g>`;
  return `<g class="picture">${picture}</g>
    <g class="index"><text x="21" y="52"${width}>${label}</text></g><g class="sign">${pip(suit, 21, 79, 32, true)}</g>`;
}
