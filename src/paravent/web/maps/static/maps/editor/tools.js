// What each tool makes of the points of a gesture: an action, and a sketch to show meanwhile.
import { UNIT, nameOf } from "../drawing.js";
import { distance, rounded } from "./snapping.js";

const CORNERS = { step: UNIT, offset: 0 };
const MIDDLES = { step: UNIT, offset: UNIT / 2 };
const HALVES = { step: UNIT / 2, offset: 0 };

const inSquares = (points) => points.map(([x, y]) => `${x / UNIT},${y / UNIT}`).join(" ");
export const squareUnder = (point) => point.map((length) => Math.floor(length / UNIT));
const nameUnder = (point) => nameOf(squareUnder(point));
const pathThrough = (points) => `M${points.join("L")}`;
const outline = ([x1, y1], [x2, y2]) => [[x1, y1], [x2, y1], [x2, y2], [x1, y2], [x1, y1]];
const circle = ([x, y], radius) => `M${x - radius},${y}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;

export function squaresBetween(one, other) {
  const bound = (pick, extra) => [0, 1].map((axis) => (pick(squareUnder(one)[axis], squareUnder(other)[axis]) + extra) * UNIT);
  return { look: "area", d: pathThrough(outline(bound(Math.min, 0), bound(Math.max, 1))) };
}

// `snaps`: its points go to corners and to walls' ends, and it takes two of them, so a first tap only begins it.
// `spans`: it has two ends, which may be the same. `goesOn`: its end begins the next stroke.
const line = (look, fields, traits) => ({
  lattice: CORNERS,
  snaps: true,
  spans: true,
  stroke: (points, options) => ({ fields: { ...fields(options), points: inSquares(points) }, sketch: { look, d: pathThrough(points), points } }),
  ...traits,
});

const area = (fields, chosen = () => ({})) => ({
  lattice: MIDDLES,
  spans: true,
  stroke: ([from, to], options) => ({ fields: { ...fields, ...chosen(options), start: nameUnder(from), end: nameUnder(to) }, sketch: squaresBetween(from, to) }),
});

const wall = line("wall", () => ({ do: "draw_wall" }), { goesOn: true });
const layers = ["walls", "cover", "difficult", "high", "exits", "entrances", "dark"];

export const TOOLS = {
  hand: { lattice: HALVES, changesDoors: true },
  wall,
  room: {
    ...wall,
    goesOn: false,
    stroke: ([from, to], options) => wall.stroke(from[0] === to[0] || from[1] === to[1] ? [from, to] : outline(from, to), options),
  },
  window: line("window", () => ({ do: "draw_window" }), { alongWalls: true }),
  door: line("door", ({ state }) => ({ do: "draw_door", state }), { alongWalls: true, changesDoors: true }),
  ...Object.fromEntries(layers.map((layer) => [layer, area({ do: "draw", layer })])),
  water: area({ do: "draw", layer: "water" }, ({ bank }) => ({ metres: bank })),
  drop: area({ do: "draw", layer: "drop" }, ({ depth }) => ({ metres: depth })),
  ...Object.fromEntries(["revealed", "covered", "sight"].map((mark) => [mark, area({ do: "mark_fog", mark })])),
  light: {
    lattice: HALVES,
    stroke([from, to], options) {
      const centre = rounded(from, options.free ? 1 : UNIT / 2);
      const radius = distance(from, to) < UNIT ? options.radius : Math.round(distance(centre, to) / UNIT);
      return { fields: { do: "add_light", spot: inSquares([centre]), radius }, sketch: { look: "light", d: circle(centre, radius * UNIT) } };
    },
  },
  eraser: {
    lattice: HALVES,
    spans: true,
    sweeps: true,
    stroke(points, { only, reach }) {
      const swept = points.length === 2 && !distance(...points) ? points.slice(1) : points;
      const fields = { do: "erase", points: inSquares(swept), radius: reach / UNIT, only };
      return { fields, sketch: { look: "erased", d: pathThrough(points), width: 2 * reach } };
    },
  },
  token: {
    lattice: MIDDLES,
    picksTokens: true,
    stroke: ([, to], { target, in_secret }) => ({
      fields: target ? { do: "place", target, at: nameUnder(to), ...(in_secret && { in_secret }) } : undefined,
      sketch: squaresBetween(to, to),
    }),
  },
  // Everybody sees a map once the team is on it, so a tap only proposes the place.
  team: {
    lattice: MIDDLES,
    proposes: true,
    stroke: ([, to]) => ({ fields: { do: "bring_team", at: nameUnder(to) }, sketch: squaresBetween(to, to) }),
  },
};
