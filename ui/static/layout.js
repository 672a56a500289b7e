// Where cards lie within a zone. Pure geometry, in viewport pixels.
export const ASPECT = 1.4;
export const LIFT = 0.12; // of its height, for a selected card
const SHOWN = 0.56; // of each card's width: its index, and its centre for a tap
const APART = 0.1; // of a card's width: the felt between two groups
const CROWDED = 0.2; // of a card's width: how much more of a group's last card shows where there is no room for that
const FINGER = 44;
const WIDEST = 140;
const ROW_GAP = 4;

function widthFor(box, rows, perRow, gaps, lift) {
  const byHeight = (box.height - ROW_GAP * (rows - 1)) / rows / (1 + lift) / ASPECT;
  const [whole, covered] = [1 + (1 + APART) * gaps, perRow - 1 - gaps];
  const byWidth = box.width / (whole + SHOWN * covered);
  const forFingers = (box.width - (FINGER + 0.5) * covered) / whole;
  return Math.max(1, Math.min(WIDEST, byHeight, byWidth, lift && forFingers > 0.8 * byWidth ? forFingers : WIDEST));
}

const gapsIn = (row) => row.slice(1).filter(Boolean).length;

/** Break near the middle, between groups where both rows then fit. */
function twoRows(starts, most) {
  const count = starts.length;
  const fitting = starts.flatMap((starting, at) => (starting && at <= most && count - at <= most ? [at] : []));
  const rowsAt = (cut) => [starts.slice(0, cut), starts.slice(cut)];
  const longer = (cut) => Math.max(...rowsAt(cut).map((row) => row.length + gapsIn(row)));
  return rowsAt(fitting.sort((a, b) => longer(a) - longer(b))[0] ?? Math.ceil(count / 2));
}

/** Offsets within a row. Groups lie apart, unless a card dropped among them has left no room for that. */
function offsets(row, room, width) {
  const [gaps, widest] = [gapsIn(row), Math.max(0.58 * width, Math.min(width + 2, FINGER + 1))];
  const covered = row.length - 1 - gaps;
  const spare = room - width - gaps * (1 + APART) * width;
  const apart = spare >= covered * SHOWN * width - 0.5;
  const step = Math.min(widest, apart ? spare / Math.max(1, covered) : (room - width - gaps * CROWDED * width) / (row.length - 1));
  const between = apart ? (1 + APART) * width + Math.min(APART * width, (spare - covered * step) / gaps) : step + CROWDED * width;
  let x = 0;
  const found = row.map((starting, at) => (x += at === 0 ? 0 : starting ? between : step));
  return found.map((offset) => offset + (room - width - x) / 2);
}

/**
 * Places for cards in one or two rows. `starts[i]` says that card i begins a group.
 * A hand to play is sized for any eleven cards, so that drawing one resizes nothing.
 */
export function spread(box, starts, playable) {
  const lift = playable ? LIFT : 0;
  const split = twoRows(starts, playable ? 7 : 9);
  const fit = (rows) => Math.min(...rows.map((row) => widthFor(box, rows.length, row.length, gapsIn(row), lift)));
  const single = playable ? widthFor(box, 1, 11, 3, lift) : fit([starts]);
  const double = playable ? widthFor(box, 2, 7, 1, lift) : fit(split);
  const tappable = (box.width - single * (1 + (1 + APART) * 3)) / 7 >= FINGER && single >= FINGER;
  const breaks = playable && !tappable ? double >= Math.min(single, FINGER) : double > 1.1 * single;
  const [rows, width] = breaks ? [split, double] : [[starts], single];
  const rowHeight = width * ASPECT * (1 + lift);
  const top = box.top + (box.height - rows.length * rowHeight - ROW_GAP * (rows.length - 1)) / 2;
  return rows.flatMap((row, number) => {
    const y = top + number * (rowHeight + ROW_GAP) + lift * width * ASPECT;
    return offsets(row, box.width, width).map((x) => ({ x: box.left + x, y, width }));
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
