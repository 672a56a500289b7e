// Where cards lie within a zone. Pure geometry, in viewport pixels.

/** @typedef {{ left: number, top: number, width: number, height: number }} Box */
/** @typedef {{ x: number, y: number }} Point */
/**
 * @typedef {object} Place of a card's top left corner, before it is turned about its centre
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} [turn] in degrees
 * @property {number} [strip] how much of its width shows, if the next card covers the rest
 */

export const ASPECT = 1.4;
const SLOTS = 11;
const LIFT = 0.14; // of its width, for a selected card
const FINGER = 44.5;
const WIDEST = 176;
const APART = 0.12; // of a card's width: the felt between two groups
const ROW_GAP = 6;

/**
 * @param {Box} box
 * @param {number} count
 * @param {{ width: number, step: number, sag: number, top: number }} shape `sag` is how far the ends hang down
 * @returns {Place[]}
 */
function arc(box, count, { width, step, sag, top }) {
  const half = (count - 1) / 2;
  return Array.from({ length: count }, (_, at) => {
    const out = (at - half) / half;
    const turn = (Math.atan((2 * sag * out) / (half * step)) * 180) / Math.PI;
    return {
      x: box.left + (box.width - width) / 2 + out * half * step,
      y: top + sag * out * out,
      width,
      turn,
      strip: step,
    };
  });
}

/**
 * Places for a hand in play, as one fan. They are those of eleven cards, so that drawing one moves no other.
 * @param {Box} box
 * @param {number} across the share of a card's width that its index needs
 * @param {number} count
 */
export function held(box, across, count) {
  const hasRoom = box.width >= FINGER * (SLOTS + 1); // for a finger on each card. A phone gives what it has
  const bend = hasRoom && box.height >= 150 ? 0.16 : 0.06;
  const [tall, wide] = [ASPECT + LIFT + 1.7 * bend, 1 + (hasRoom ? 2 : 1) * bend]; // with the turned corners
  const forFingers = hasRoom ? (box.width - FINGER * (SLOTS - 1)) / wide : Infinity;
  const byWidth = Math.min(box.width / (wide + across * (SLOTS - 1)), forFingers);
  const width = Math.max(1, Math.min(WIDEST, box.height / tall, byWidth));
  const step = Math.min((box.width - wide * width) / (SLOTS - 1), Math.max(FINGER + 6, (across + 0.07) * width));
  const top = box.top + (box.height - tall * width) / 2 + LIFT * width;
  return overlapping(arc(box, SLOTS, { width, step, sag: bend * width, top }).slice(0, count));
}

/**
 * @param {Place[]} places
 * @returns {Place[]} with the last card whole
 */
const overlapping = (places) =>
  places.map((place, at) => (at < places.length - 1 ? place : { ...place, strip: undefined }));

/** @param {Place} place */
export function lifted(place) {
  const [by, angle] = [LIFT * place.width, ((place.turn ?? 0) * Math.PI) / 180];
  return { ...place, x: place.x + by * Math.sin(angle), y: place.y - by * Math.cos(angle) };
}

/**
 * Places for a hand that is laid down, group by group, in whichever of one or two rows gives larger cards.
 * @param {Box} box
 * @param {number} across
 * @param {boolean[]} starts whether each card begins a group
 * @returns {Place[]}
 */
export function laidDown(box, across, starts, widest = 0.8 * WIDEST) {
  const gaps = (/** @type {boolean[]} */ row) => row.slice(1).filter(Boolean).length;
  const span = (/** @type {boolean[]} */ row) => 1 + (1 + APART) * gaps(row) + across * (row.length - 1 - gaps(row));
  const ways = starts.map((starting, cut) => {
    const lines = cut ? [starts.slice(0, cut), starts.slice(cut)] : [starts];
    const byHeight = (box.height - ROW_GAP * (lines.length - 1)) / lines.length / ASPECT;
    const width = Math.max(1, Math.min(widest, byHeight, box.width / Math.max(...lines.map(span))));
    const uneven = Math.abs(starts.length - 2 * cut) / 1000;
    return { lines, width, worth: width * (!cut ? 1 : (starting ? 0.87 : 0.75) - uneven) };
  });
  const { lines, width } = ways.reduce((best, way) => (way.worth > best.worth ? way : best));
  const top = box.top + (box.height + ROW_GAP - lines.length * (width * ASPECT + ROW_GAP)) / 2;
  return lines.flatMap((row, number) => {
    let x = box.left + (box.width - span(row) * width) / 2;
    return row.map((_, at) => {
      const strip = at < row.length - 1 && !row[at + 1] ? across * width : undefined;
      const place = { x, y: top + number * (width * ASPECT + ROW_GAP), width, strip };
      x += strip ?? (1 + APART) * width;
      return place;
    });
  });
}

/**
 * Places for a hand that lies face down. The last `open` cards are known, and need their index shown.
 * @param {Box} box
 * @param {number} count
 * @param {boolean} opposite whether it is held across the table, and so bends the other way
 */
export function faceDown(box, count, opposite, open = 0) {
  const width = Math.max(1, Math.min(0.6 * WIDEST, box.height / (ASPECT + 0.34), box.width / (open ? 6 : 5)));
  const sag = (opposite ? -0.12 : 0.12) * width;
  const top = box.top + (box.height - width * ASPECT - sag) / 2;
  return overlapping(arc(box, count, { width, step: (open ? 0.45 : 0.33) * width, sag, top }));
}

/**
 * @param {Box} box
 * @param {number} width
 * @returns {Place}
 */
export const centreOf = (box, width) => ({
  x: box.left + (box.width - width) / 2,
  y: box.top + (box.height - width * ASPECT) / 2,
  width,
});

/**
 * @param {Box} box
 * @param {Point} point
 * @param {number} margin
 */
export const within = ({ left, top, width, height }, { x, y }, margin) =>
  x > left - margin && x < left + width + margin && y > top - margin && y < top + height + margin;

/**
 * The slot whose visible part is nearest to a point.
 * @param {Place[]} places
 * @param {Point} point
 */
export function slotAt(places, { x, y }) {
  const away = places.map(({ width, strip = width, ...corner }) => {
    const outside = (/** @type {number} */ at, /** @type {number} */ size) => Math.max(0, -at, at - size);
    return Math.hypot(outside(x - corner.x, strip), outside(y - corner.y, width * ASPECT));
  });
  return away.indexOf(Math.min(...away));
}
