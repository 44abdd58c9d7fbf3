// Where a point of a wall goes. Points are [x, y], in whole hundredths of a square.
import { UNIT, clamp } from "../drawing.js";

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
export const endsOf = ([x1, y1, x2, y2]) => [[x1, y1], [x2, y2]];
export const rounded = (point, step = 1) => point.map((length) => Math.round(length / step) * step);

function nearest(point, candidates, within) {
  const close = candidates.filter((each) => distance(point, each) <= within);
  return close.sort((one, other) => distance(point, one) - distance(point, other))[0];
}

export function closestOn(segment, [x, y]) {
  const [x1, y1, x2, y2] = segment;
  const [across, down] = [x2 - x1, y2 - y1];
  const share = clamp(((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2 || 1), 0, 1);
  return [x1 + share * across, y1 + share * down];
}

// A wall's end comes before a corner of the grid, so that no gap is left between two walls. A door or a window
// also holds to a wall that is off the grid, as those of imported maps are.
export function snapped(point, segments, { reach, free, alongWalls }) {
  if (free) return rounded(point);
  const corner = rounded(point, UNIT);
  const end = nearest(point, segments.flatMap(endsOf), reach);
  if (end) return distance(point, corner) < distance(point, end) / 2 ? corner : end;
  const onWall = alongWalls && nearest(point, segments.map((segment) => closestOn(segment, point)), reach);
  if (!onWall) return corner;
  return segments.some((segment) => distance(corner, closestOn(segment, corner)) < 1) ? corner : rounded(onWall);
}
