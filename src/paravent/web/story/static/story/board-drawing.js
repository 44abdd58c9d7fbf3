// Lays the cards and the threads out. Lengths are in the board's units, until the whole is scaled to the screen.
const MARGIN = { x: 10, y: 26 };
const READABLE = 0.88;
const LARGEST = 1.4;
const LABEL = { x: 70, y: 18 }; // how far apart two labels should be
const ALONG = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.8, 0.2, 0.86]; // where a label may go on its thread, the best first

export const frame = document.getElementById("board-frame");
const [width, height] = [frame.dataset.width, frame.dataset.height].map(Number);
frame.style.setProperty("--card-width", `${width}px`);
frame.style.setProperty("--card-height", `${height}px`);

// By a card's id, where it has been taken but not yet saved. It outlives live updates.
export const unsaved = new Map();
export const cardOf = (id) => document.getElementById(`card-${id}`);
export const spotOf = ({ dataset: { id, x, y } }) => unsaved.get(id) ?? { x: Number(x), y: Number(y) };

const all = (selector) => [...frame.querySelectorAll(selector)];
const place = (element, { x, y }) => Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
let scale = 1;

export function pointAt({ clientX, clientY }) {
  const { left, top } = frame.querySelector(".layer").getBoundingClientRect();
  return { x: (clientX - left) / scale, y: (clientY - top) / scale };
}

// It hangs a little, and bows aside when it is upright, so that threads in one column can be told apart.
function curveOf(thread) {
  const [from, to] = thread.dataset.ends.split(" ").map(cardOf).map(spotOf).map(({ x, y }) => ({ x: x + width / 2, y: y + 2 }));
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const bend = { x: (from.x + to.x) / 2 + Math.min(down * 0.25, 90), y: (from.y + to.y) / 2 + Math.min(across * 0.08, 30) };
  const at = (t, axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * to[axis];
  return { path: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`, points: ALONG.map((t) => ({ x: at(t, "x"), y: at(t, "y") })) };
}

// With an id, only that card and its threads.
export function draw(only = "") {
  const cards = all(".pinned");
  for (const card of cards.filter(({ id }) => id.includes(only))) {
    place(card, spotOf(card));
    card.classList.toggle("unsaved", unsaved.has(card.dataset.id) && !card.matches(".lifted"));
  }
  const [spots, knots, labels] = [cards.map(spotOf), all(".knot"), []];
  const isOnCard = ({ x, y }) => spots.some((spot) => x > spot.x && x < spot.x + width && y > spot.y + 10 && y < spot.y + height + 6);
  const isOnLabel = ({ x, y }) => labels.some((label) => Math.abs(label.x - x) < LABEL.x && Math.abs(label.y - y) < LABEL.y);
  all("[data-ends]").forEach((thread, index) => {
    if (!thread.dataset.ends.includes(only)) return;
    const { path, points } = curveOf(thread);
    thread.setAttribute("d", path);
    labels.push(points.find((point) => !isOnCard(point) && !isOnLabel(point)) ?? points[0]);
    place(knots[index], labels.at(-1));
  });
}

function extent() {
  const spots = all(".pinned").map(spotOf);
  const furthest = (axis) => Math.max(...spots.map((spot) => spot[axis]));
  return { x: Math.max(furthest("x") + width, width * 3.3) + 2 * MARGIN.x, y: furthest("y") + height + 2 * MARGIN.y };
}

// There is always a row to spare below. While a card is held, the cork only grows, or it would slip under the finger.
export function stretch({ holding = false } = {}) {
  const { style } = frame.querySelector(".extent");
  const { x, y } = extent();
  const length = (now, wanted) => `${Math.floor(Math.max(holding ? parseFloat(now) : 0, wanted * scale))}px`;
  Object.assign(style, { width: length(style.width, x), height: length(style.height, Math.max(y, height * 3) + height / 2) });
}

export function fit(whole) {
  const cork = frame.querySelector(".cork");
  if (!cork) return;
  const { x, y } = extent();
  const across = cork.clientWidth / x;
  scale = Math.min(LARGEST, whole ? Math.min(across, (innerHeight * 0.75) / y) : Math.max(across, READABLE));
  frame.querySelector(".layer").style.transform = `scale(${scale}) translate(${MARGIN.x}px, ${MARGIN.y}px)`;
  stretch();
  draw();
}
