// Lays a grid over a picture, from a drag over a few squares, from nudges or from typed figures. All is in its pixels.
import { send, whileBusy } from "./preparation.js";

const [drawing, frame, form, span, zoom, panning, save] = ["alignment", "alignment-frame", "grid", "span", "zoom", "panning", "save-grid"].map((id) => document.getElementById(id));
const inputs = [...form.querySelectorAll("input")];
const field = (name) => inputs.find((input) => input.name === name);
const axes = [
  { length: +drawing.dataset.width, count: field("columns"), square: field("square_width"), start: field("left") },
  { length: +drawing.dataset.height, count: field("rows"), square: field("square_height"), start: field("top") },
];
const MOST = +axes[0].count.max;
const SLIVER = 0.2; // of a square: less than this along an edge is left out
const SLIP = 4; // pixels of the screen, by which a finger may miss a corner
const SHORTEST_DRAG = 12;
const DRAFT = `alignment:${location.pathname}${location.search}`;

let box = null; // the corners of the last drag
let gesture = null;

const scale = () => drawing.getBoundingClientRect().width / axes[0].length;
const write = (input, value, digits) => (input.value = +value.toFixed(digits));

function lattice([across, down]) {
  const lines = ({ count, square, start }) => Array.from({ length: Math.min(Math.max(count, 0), MOST) + 1 }, (_, index) => start + index * square);
  const [xs, ys] = [lines(across), lines(down)];
  return [...xs.map((x) => `M${x} ${ys[0]}V${ys[ys.length - 1]}`), ...ys.map((y) => `M${xs[0]} ${y}H${xs[xs.length - 1]}`)].join("");
}

function draw() {
  const grid = axes.map(({ count, square, start }) => ({ count: +count.value, square: +square.value, start: +start.value }));
  for (const path of drawing.querySelectorAll(".grid")) path.setAttribute("d", lattice(grid));
  document.getElementById("too-many").hidden = grid.every(({ count }) => count <= MOST);
}

function changed() {
  draw();
  sessionStorage.setItem(DRAFT, JSON.stringify(inputs.map((input) => input.value)));
}

// As many squares as cover the picture, with a line through this point.
function cover(axis, square, through) {
  let start = through - Math.floor(through / square) * square;
  if (start > SLIVER * square) start -= square;
  write(axis.square, square, 3);
  write(axis.start, start, 0);
  axis.count.value = Math.max(Math.ceil((axis.length - start) / square - SLIVER), 2);
}

// Most pictures hold a whole number of squares, which is surer than a finger.
function wholeFit(edges, side, squares, slip) {
  const fits = [];
  for (let columns = 2; columns <= MOST; columns++) {
    const square = axes[0].length / columns;
    const miss = (at) => Math.abs(at - Math.round(at / square) * square);
    const worst = Math.max(Math.abs(square - side) * squares, ...edges.flat().map(miss));
    if (miss(axes[1].length) < 0.02 * square && worst <= Math.min(slip, square / 5)) fits.push({ square, worst });
  }
  return fits.sort((one, other) => one.worst - other.worst)[0]?.square;
}

function fitTo([from, to]) {
  const squares = Math.max(Math.round(span.value), 1);
  const edges = axes.map((_, index) => [from[index], to[index]].sort((one, other) => one - other));
  const lengths = edges.map(([low, high]) => high - low);
  const longest = Math.max(...lengths);
  const others = Math.round((Math.min(...lengths) * squares) / longest);
  const side = others ? (lengths[0] + lengths[1]) / (squares + others) : longest / squares;
  const whole = wholeFit(edges, side, squares, SLIP / scale());
  axes.forEach((axis, index) => (whole ? cover(axis, whole, 0) : cover(axis, side, edges[index][0])));
  changed();
}

function pointAt({ clientX, clientY }) {
  const { left, top } = drawing.getBoundingClientRect();
  return [(clientX - left) / scale(), (clientY - top) / scale()];
}

function outline(corners) {
  const [[x1, y1], [x2, y2]] = corners ?? [[], []];
  document.getElementById("dragged").setAttribute("d", corners ? `M${x1} ${y1}H${x2}V${y2}H${x1}Z` : "");
}

drawing.addEventListener("pointerdown", (event) => {
  gesture = event.isPrimary && !event.button ? { from: pointAt(event) } : null;
  if (gesture) drawing.setPointerCapture(event.pointerId);
});

drawing.addEventListener("pointermove", (event) => {
  if (!gesture) return;
  const [from, to] = [gesture.from, pointAt(event)];
  if (panning.checked) frame.scrollBy((from[0] - to[0]) * scale(), (from[1] - to[1]) * scale());
  else outline([from, to]);
});

for (const type of ["pointerup", "pointercancel"]) {
  drawing.addEventListener(type, (event) => {
    const [from, to] = [gesture?.from, pointAt(event)];
    const isDrag = type === "pointerup" && from && Math.hypot(from[0] - to[0], from[1] - to[1]) * scale() >= SHORTEST_DRAG;
    if (isDrag && !panning.checked) fitTo((box = [from, to]));
    gesture = null;
    outline(box);
  });
}

span.addEventListener("input", () => box && fitTo(box));
panning.addEventListener("change", () => drawing.classList.toggle("panning", panning.checked));

zoom.addEventListener("input", () => {
  const before = drawing.getBoundingClientRect().width;
  const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
  drawing.style.width = `${100 * 2 ** zoom.value}%`;
  const growth = drawing.getBoundingClientRect().width / before;
  frame.scrollTo(x * growth - frame.clientWidth / 2, y * growth - frame.clientHeight / 2);
});

// A nudge moves the grid, or its furthest line, by about a pixel of the screen. The dragged corner stays on its line.
form.addEventListener("click", ({ target }) => {
  const nudge = target.closest("[data-nudge]")?.dataset.nudge.split(" ").map(Number);
  if (!nudge) return;
  const step = Math.max(Math.round(1 / scale()), 1);
  const growth = 1 + (nudge[2] * 2 * step) / Math.max(axes[0].length, axes[1].length);
  axes.forEach((axis, index) => {
    if (!nudge[2]) return write(axis.start, +axis.start.value + nudge[index] * step, 1);
    const fixed = box ? Math.min(box[0][index], box[1][index]) : +axis.start.value;
    write(axis.start, fixed + (axis.start.value - fixed) * growth, 1);
    write(axis.square, axis.square.value * growth, 3);
  });
  changed();
});

// A typed count shares the picture out, and a typed size gives the count.
form.addEventListener("input", ({ target }) => {
  for (const { length, count, square, start } of axes) {
    if (target === count && count.value > 0) write(square, (length - start.value) / count.value, 3);
    else if (target === square && square.value > 0) count.value = Math.ceil((length - start.value) / square.value - SLIVER);
  }
  changed();
});

form.addEventListener("keydown", ({ key, target }) => key === "Enter" && inputs.includes(target) && save.click());

save.addEventListener("click", () => {
  if (!inputs.every((input) => input.reportValidity())) return;
  whileBusy(save, async () => {
    await send(location.href, inputs.map(({ name, value }) => [name, value]));
    sessionStorage.removeItem(DRAFT);
  });
});

const draft = JSON.parse(sessionStorage.getItem(DRAFT));
if (draft?.length === inputs.length) inputs.forEach((input, index) => (input.value = draft[index]));
draw();
