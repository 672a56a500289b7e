// Where cards lie within a zone. Pure geometry, in viewport pixels.
export const ASPECT = 1.4;
export const LIFT = 0.12; // of its height, for a selected card
const SHOWN = 0.56; // of each card's width: its index, and its centre for a tap
const GAP = 0.2; // of a card's width, between groups
const FINGER = 44;
const WIDEST = 140;
const ROW_GAP = 4;

function widthFor(box, rows, perRow, gaps, lift) {
  const byHeight = (box.height - ROW_GAP * (rows - 1)) / rows / (1 + lift) / ASPECT;
  return Math.max(1, Math.min(WIDEST, byHeight, box.width / (1 + SHOWN * (perRow - 1) + GAP * gaps)));
}

/** Break near the middle, between groups where both rows then fit. */
function breakAt(starts, most) {
  const count = starts.length;
  const fitting = starts.flatMap((starting, at) => (starting && at <= most && count - at <= most ? [at] : []));
  return fitting.sort((a, b) => Math.abs(a - count / 2) - Math.abs(b - count / 2))[0] ?? Math.ceil(count / 2);
}

/**
 * Places for cards in one or two rows. `starts[i]` says that card i begins a group.
 * A hand to play is sized for eleven cards, so that drawing one resizes nothing.
 */
export function spread(box, starts, playable) {
  const count = playable ? Math.max(11, starts.length) : starts.length;
  const lift = playable ? LIFT : 0;
  const perRow = Math.max(7, Math.ceil(count / 2));
  const gaps = playable ? 3 : starts.filter(Boolean).length;
  const single = widthFor(box, 1, count, gaps, lift);
  const double = widthFor(box, 2, perRow, 1.5, lift);
  const tappable = (box.width - single * (1 + GAP * gaps)) / (count - 1) >= FINGER && single >= FINGER;
  const twoRows = playable && !tappable ? double >= Math.min(single, FINGER) : double > 1.15 * single;
  const width = twoRows ? double : single;
  const rowHeight = width * ASPECT * (1 + lift);
  const cut = twoRows ? breakAt(starts, perRow) : starts.length;
  const rows = [starts.slice(0, cut), starts.slice(cut)].filter((row) => row.length);
  const top = box.top + (box.height - rows.length * rowHeight - ROW_GAP * (rows.length - 1)) / 2;
  return rows.flatMap((row, number) => {
    const between = GAP * width * row.slice(1).filter(Boolean).length;
    const step = Math.min(Math.max(width * 0.8, Math.min(width + 2, FINGER + 1)), (box.width - width - between) / (row.length - 1));
    let x = box.left + (box.width - width - between - step * (row.length - 1)) / 2 - step;
    const y = top + number * (rowHeight + ROW_GAP) + lift * width * ASPECT;
    return row.map((starting, at) => ({ x: (x += step + (starting && at ? GAP * width : 0)), y, width }));
  });
}

/** Places for face-down cards, of which the last `open` are face up and need their index shown. */
export function fan(box, count, open = 0) {
  const width = Math.max(1, Math.min(WIDEST * 0.7, box.height / ASPECT, box.width / (1 + SHOWN * 10)));
  const steps = Array.from({ length: count }, (_, at) => (at === 0 ? 0 : width * (at > count - open ? SHOWN : 0.42)));
  let x = box.left + (box.width - width - steps.reduce((sum, step) => sum + step, 0)) / 2;
  return steps.map((step) => ({ x: (x += step), y: box.top + (box.height - width * ASPECT) / 2, width }));
}

export const centreOf = (box, width) => ({
  x: box.left + (box.width - width) / 2,
  y: box.top + (box.height - width * ASPECT) / 2,
  width,
});

export const within = (box, x, y, margin) =>
  x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
