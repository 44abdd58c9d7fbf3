// Squares, and the SVG that maps are drawn with. A point is [x, y] in squares; a drawing is in hundredths of a square.
export const UNIT = 100;
export const CELLS = 4; // of the fog, to the side of a square
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const wantsNoMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const letter = (index) => String.fromCharCode(65 + index);
export const columnOf = (x) => (x < 26 ? "" : letter(Math.floor(x / 26) - 1)) + letter(x % 26);
export const nameOf = ([x, y]) => columnOf(x) + (y + 1);

export function squareOf(name) {
  const [, letters, row] = name.match(/([A-Z]+)(\d+)/);
  return [[...letters].reduce((sum, each) => sum * 26 + each.charCodeAt(0) - 64, 0) - 1, row - 1];
}

export const centreOf = ([x, y], side = 1) => [x + side / 2, y + side / 2];
export const centreOfToken = ({ x, y, side }) => centreOf([x, y], side);
export const middleOf = ([x1, y1, x2, y2]) => [(x1 + x2) / 2 / UNIT, (y1 + y2) / 2 / UNIT];
export const isSame = (one, other) => String(one) === String(other);
export const classes = (...names) => names.filter(Boolean).join(" ");

export const strokes = (segments) => segments.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");

export function routeThrough(squares, side) {
  const d = squares.map((square, index) => `${index ? "L" : "M"}${centreOf(square, side).map((length) => length * UNIT)}`).join("");
  return [svg("path", { class: "casing", d }), svg("path", { d })];
}

export function filled(squares, inset = 0) {
  const side = UNIT - 2 * inset;
  return squares.map(([x, y]) => `M${x * UNIT + inset} ${y * UNIT + inset}h${side}v${side}h${-side}z`).join("");
}

export function outline(squares) {
  const inside = new Set(squares.map(String));
  const sides = ([x, y]) => [[x, y - 1, x, y, "h"], [x, y + 1, x, y + 1, "h"], [x - 1, y, x, y, "v"], [x + 1, y, x + 1, y, "v"]];
  const edges = squares.flatMap(sides).filter(([x, y]) => !inside.has(`${x},${y}`));
  return edges.map(([, , x, y, way]) => `M${x * UNIT} ${y * UNIT}${way}${UNIT}`).join("");
}

export function tinted(name, squares) {
  return svg("g", { class: name }, svg("path", { d: filled(squares) }), svg("path", { class: "edge", d: outline(squares) }));
}
