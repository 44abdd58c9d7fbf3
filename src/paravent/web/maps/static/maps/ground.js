// What lies on a map: its floor and layers of squares, and its walls, doors and lights.
import { UNIT, columnOf, filled, middleOf, strokes, svg, tinted } from "./drawing.js";

const WIDEST_TILE = 32 * UNIT;
const LABEL_EVERY = 4; // squares
const FLAT = ["water", "drop", "high", "difficult", "exits", "entrances", "dark", "walls", "revealed", "covered"];

export function groundOf(blocks) {
  const all = (name) => blocks.flatMap((block) => block[name] ?? []);
  const layers = {};
  for (const [name, squares] of blocks.flatMap((block) => Object.entries(block.layers ?? {}))) (layers[name] ??= []).push(...squares);
  return { walls: all("walls"), windows: all("windows"), doors: all("doors"), lights: all("lights"), depths: all("depths"), layers };
}

const pattern = (id, side, d) => svg("pattern", { id, width: side, height: side, patternUnits: "userSpaceOnUse" }, svg("path", { d }));

export const definitions = () => svg("defs", {},
  pattern("map-slabs", 2 * UNIT, filled([[0, 0], [1, 1]])),
  pattern("map-rubble", 50, "M6 20l8-12l8 12zM30 44l6-9l7 9z"),
  pattern("map-waves", 50, "M0 0h50v50h-50zM5 22q10-10 20 0t20 0v5q-10 10-20 0t-20 0z"),
  pattern("map-hatching", 25, "M0 25L25 0M-5 5L5-5M20 30L30 20"),
  svg("radialGradient", { id: "map-glow" }, svg("stop", { offset: 0 }), svg("stop", { offset: 1, "stop-opacity": 0 })),
  svg("clipPath", { id: "map-face" }, svg("circle", { r: 37 })));

const upTo = (count) => [...Array(count).keys()];

// Over the black with which the last tiles are filled out.
const margin = (x, y) => svg("path", { class: "margin", d: `M${x} -2h${WIDEST_TILE}V${y + WIDEST_TILE}H-2V${y}H${x}z` });

// Along the top edge of each stretch of one depth, at its start and then now and again.
function depthLabels(depths) {
  const known = new Set(depths.map(String));
  const isLabelled = ([x, y, metres]) => !known.has(`${x},${y - 1},${metres}`) && (x % LABEL_EVERY === 0 || !known.has(`${x - 1},${y},${metres}`));
  return depths.filter(isLabelled).map(([x, y, metres]) => svg("text", { class: "depth", x: (x + 0.5) * UNIT, y: (y + 0.5) * UNIT }, depthInWords(metres)));
}

export const depthInWords = (metres) => `−${metres}\u00a0m`;

// In a corner of its square, so that it shows beside whoever stands there.
export const lyingMark = ({ x, y }) => svg("g", { class: "lying", transform: `translate(${x * UNIT + 18} ${y * UNIT + 18})` },
  svg("circle", { r: 19 }),
  svg("path", { d: "M-9 9L10-10M-9 0L0 9" }));

export function floor({ width, height, picture, unlit }, { layers, lights, depths }) {
  const whole = (name) => svg("rect", { class: name, width: width * UNIT, height: height * UNIT });
  const lines = [...upTo(width + 1).map((x) => `M${x * UNIT} 0v${height * UNIT}`), ...upTo(height + 1).map((y) => `M0 ${y * UNIT}h${width * UNIT}`)];
  return [
    ...(picture ? [margin(width * UNIT, height * UNIT)] : [whole("floor"), whole("slabs")]),
    svg("path", { class: "grid", d: lines.join("") }),
    svg("path", { class: "layer-cover", d: filled(layers.cover ?? [], 14) }),
    ...FLAT.filter((name) => layers[name]).map((name) => tinted(`layer-${name}`, layers[name])),
    ...depthLabels(depths),
    ...(unlit ? [whole("unlit")] : []),
    ...lights.map(([cx, cy, r]) => svg("circle", { class: "glow", cx, cy, r })),
  ];
}

function door({ id, segment, state }) {
  const [x, y] = middleOf(segment);
  const icon = document.getElementById("map-icons").content.querySelector(`[data-door=${state}] svg`).cloneNode(true);
  const badge = svg("g", { class: "door-icon" }, svg("circle", { r: 19 }), svg("g", { transform: "translate(-12 -12)" }, ...icon.children));
  return svg("g", { class: `door ${state}`, "data-door": id },
    svg("path", { class: "leaf", d: strokes([segment]) }),
    svg("g", { transform: `translate(${x * UNIT} ${y * UNIT})` }, badge));
}

export function structure({ width, height }, { walls, windows, doors, lights }) {
  return [
    ...upTo(width).map((x) => svg("text", { class: "axis", x: (x + 0.5) * UNIT, y: -30 }, columnOf(x))),
    ...upTo(height).map((y) => svg("text", { class: "axis", x: -35, y: (y + 0.5) * UNIT }, `${y + 1}`)),
    svg("path", { class: "wall-shadow", d: strokes(walls) }),
    svg("path", { class: "wall", d: strokes(walls) }),
    svg("path", { class: "window", d: strokes(windows) }),
    ...lights.map(([cx, cy]) => svg("circle", { class: "light", cx, cy, r: 12 })),
    ...doors.map(door),
  ];
}
