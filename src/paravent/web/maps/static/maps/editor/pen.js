// Turns taps, drags and presses of Enter into strokes of the tool in hand, and shows the stroke under way.
import { UNIT, clamp, svg } from "../drawing.js";
import { closestOn, distance, endsOf, rounded, snapped } from "./snapping.js";
import { TOOLS, squareUnder, squaresBetween } from "./tools.js";

const REACH = 16; // pixels, within which a point finds a wall or a door
const MOST_POINTS = 200; // of one sweep of the eraser

export function drawn({ look, d, width }) {
  const path = svg("path", { class: `sketch-${look}`, d });
  if (width) path.style.strokeWidth = width;
  return path;
}

const dot = (point, look) => drawn({ look, d: `M${point}h0` });

// `page` gives the options chosen, the strokes not yet drawn by the server, and what to do with a new one.
export function newPen(view, page) {
  const layer = view.layer("pen", { top: true });
  let begun; // the first point of a stroke that waits for its second
  let origin; // where a line of several points began
  let proposed;
  let swept = [];

  const tool = () => TOOLS[page.options().tool];
  const reach = () => Math.round(clamp((REACH / view.scale) * UNIT, 20, 45));
  const limits = () => [view.data.width * UNIT, view.data.height * UNIT];
  const isNearMap = (point) => point.every((length, axis) => length > -UNIT / 2 && length < limits()[axis] + UNIT / 2);
  const strokeOf = (points) => tool().stroke(points, { ...page.options(), reach: reach() });

  function placed(point, { free } = {}) {
    const { snaps, alongWalls } = tool();
    const inside = rounded(point).map((length, axis) => clamp(length, 0, limits()[axis] - (snaps ? 0 : 1)));
    if (!snaps) return inside;
    const { walls, windows, doors } = view.ground;
    const segments = [...walls, ...windows, ...doors.map((door) => door.segment), ...page.sketchedSegments()];
    return snapped(inside, segments, { reach: reach(), free: free || page.options().free, alongWalls });
  }

  // Near its ends, a tap of the door tool begins the next door instead.
  function doorUnder(point) {
    const gap = ({ segment }) => distance(point, closestOn(segment, point));
    const isAtEnd = ({ segment }) => endsOf(segment).some((end) => distance(point, end) < distance(...endsOf(segment)) / 5);
    const near = view.ground.doors.filter((door) => gap(door) <= Math.max(reach(), 30) && !(tool().snaps && isAtEnd(door)));
    return near.sort((one, other) => gap(one) - gap(other))[0];
  }

  function show(...shapes) {
    layer.replaceChildren(...[proposed && drawn(proposed.sketch), begun && dot(begun, "begun"), ...shapes].filter(Boolean));
  }

  function begin(point) {
    begun = point;
    page.onBegun(begun);
    show();
  }

  function finish(points) {
    const isEmpty = tool().snaps && !distance(...points);
    if (tool().proposes) proposed = strokeOf(points);
    else if (!isEmpty) page.onStroke(strokeOf(points));
    const goesOn = tool().goesOn && begun && !isEmpty && distance(origin, points[1]) > 0;
    begin(goesOn ? points[1] : undefined);
  }

  function picks(point) {
    const door = !begun && tool().changesDoors && doorUnder(point);
    const token = tool().picksTokens && view.tokenAt(squareUnder(point));
    page.onDoor(door || undefined);
    if (token) page.onToken(token);
    return Boolean(door || token);
  }

  function press(point, { waits, free }) {
    if (!isNearMap(point) || picks(point) || !tool().stroke) return;
    const at = placed(point, { free });
    if (begun || !waits) return finish([begun ?? at, at]);
    origin = at;
    begin(at);
  }

  function sweep(from, to) {
    if (!swept.length) swept = [placed(from)];
    if (distance(swept[swept.length - 1], placed(to)) > reach() / 2) swept.push(placed(to));
    return [...swept, placed(to)];
  }

  const dragged = (from, to) => (tool().sweeps ? sweep(from, to) : [placed(from), placed(to)]);

  return {
    lattice: () => tool().lattice,
    proposal: () => proposed,
    tap: (point) => press(point, { waits: tool().snaps }),
    enter: (point, { free }) => press(point, { waits: tool().spans, free }),
    hover(point, { free, byKey } = {}) {
      if (!point) swept = [];
      if (!point || !isNearMap(point) || !(tool().stroke || byKey)) return show();
      const at = placed(point, { free });
      const mark = tool().lattice.offset ? drawn(squaresBetween(at, at)) : dot(at, "cursor");
      show(begun && drawn(strokeOf([begun, at]).sketch), mark);
    },
    drag(from, to) {
      if (tool().stroke) show(drawn(strokeOf(dragged(from, to)).sketch));
    },
    drop(from, to) {
      if (!tool().stroke || !(isNearMap(from) || isNearMap(to))) return;
      if (tool().picksTokens) picks(from);
      const points = dragged(from, to);
      // A finger that slips on a corner still means a tap.
      if (tool().snaps && !distance(...points)) return press(from, { waits: true });
      page.onDoor();
      [begun, swept] = [undefined, []];
      // A long sweep is sent in parts.
      for (let first = 0; first < points.length - 1; first += MOST_POINTS - 1) finish(points.slice(first, first + MOST_POINTS));
    },
    lift() {
      [proposed, swept] = [undefined, []];
      page.onDoor();
      begin();
    },
  };
}
