// Moving cards and tying threads, by finger, mouse or keyboard.
import { cardOf, draw, fit, frame, pointAt, spotOf, stretch, unsaved } from "./board-drawing.js";

const HOLD_MS = 300; // a finger that stays this long on a card lifts it; one that moves sooner scrolls the page
const TYPING_MS = 700; // arrows pressed in a row make one move
const TREMOR = 6; // pixels
const EDGE = 70; // pixels from the screen's edge, within which a held card scrolls the board
const STEP = 10;
const ARROWS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };

const [whole, tying, said] = ["whole", "tying", "said"].map((name) => document.getElementById(`board-${name}`));
const on = (type, handler, options) => document.addEventListener(type, handler, options);
const cork = () => frame.querySelector(".cork");
const idAt = (target) => target.closest(".pinned")?.dataset.id;

let held; // the card under a finger or a mouse button
let armed; // the id of the card at which a thread begins
let dropped = false;

function redraw() {
  if (held?.lifted) return;
  fit(whole.getAttribute("aria-pressed") === "true");
  arm(armed);
}

// As a button of the page would, so that it acts once and a lost reply is looked into. Each waits for the one before.
let latest = Promise.resolve();

function send(what, values) {
  const source = Object.assign(document.createElement("button"), { hidden: true, textContent: frame.dataset[`${what}Label`] });
  latest = latest.then(() => new Promise((resolve) => {
    frame.append(source);
    source.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.xhr.status === 200));
    htmx.ajax("post", frame.dataset[what], { source, values, target: "#notice" }).catch(() => resolve(false));
  })).finally(() => source.remove());
  return latest;
}

function shift(id, { x, y }) {
  const within = (length, most) => Math.max(0, Math.min(Number(most), length));
  unsaved.set(id, { x: within(x, frame.dataset.mostX), y: within(y, frame.dataset.mostY) });
  draw(id);
  stretch({ holding: true });
}

// A card that could not be saved goes back to where it was.
async function save(id) {
  const { x, y } = unsaved.get(id);
  const spot = { x: Math.round(x / STEP) * STEP, y: Math.round(y / STEP) * STEP };
  unsaved.set(id, spot);
  redraw();
  const saved = await send("move", { card: id, ...spot });
  if (saved) Object.assign(cardOf(id)?.dataset ?? {}, spot);
  if (unsaved.get(id) === spot) unsaved.delete(id);
  said.textContent = saved ? frame.dataset.moved : "";
  redraw();
}

function arm(id) {
  armed = cardOf(id) ? id : undefined;
  for (const pin of frame.querySelectorAll(".pin")) pin.setAttribute("aria-pressed", idAt(pin) === armed);
  tying.hidden = !armed;
}

function lift() {
  held.lifted = true;
  cardOf(held.id).classList.add("lifted");
  requestAnimationFrame(follow);
}

function follow() {
  if (!held?.lifted) return;
  if (held.moved) {
    const { clientX, clientY } = held.pointer;
    const push = (at, start, end) => (Math.max(0, at - end) - Math.max(0, start - at)) / 4;
    const { left, right } = cork().getBoundingClientRect();
    cork().scrollBy(push(clientX, left + EDGE / 3, right - EDGE / 3), 0);
    scrollBy(0, push(clientY, EDGE, innerHeight - EDGE));
    const { x, y } = pointAt(held.pointer);
    shift(held.id, { x: x - held.grip.x, y: y - held.grip.y });
  }
  requestAnimationFrame(follow);
}

function letGo({ keep }) {
  const { id, lifted, moved, timer, before } = held;
  if (keep) follow();
  clearTimeout(timer);
  held = undefined;
  if (!lifted) return;
  cardOf(id).classList.remove("lifted");
  dropped = moved;
  if (moved && keep) return save(id);
  if (moved && !before) unsaved.delete(id);
  else if (moved) save(id);
  redraw();
}

on("pointerdown", (event) => {
  dropped = false;
  if (held) return letGo({ keep: false }); // a second finger pinches
  const id = idAt(event.target);
  if (!id || event.button) return;
  const [point, spot] = [pointAt(event), spotOf(cardOf(id))];
  held = { id, start: event, pointer: event, grip: { x: point.x - spot.x, y: point.y - spot.y }, before: unsaved.has(id) };
  if (event.pointerType !== "mouse" && !event.target.matches(".pin")) held.timer = setTimeout(lift, HOLD_MS);
});

on("pointermove", (event) => {
  if (event.pointerId !== held?.start.pointerId) return;
  held.pointer = event;
  held.moved ||= Math.hypot(event.clientX - held.start.clientX, event.clientY - held.start.clientY) > TREMOR;
  if (!held.moved || held.lifted) return;
  if (held.timer) letGo({ keep: false });
  else lift();
});

on("pointerup", () => held && letGo({ keep: true }));
on("pointercancel", () => held && letGo({ keep: false }));
frame.addEventListener("touchmove", (event) => held?.lifted && event.preventDefault(), { passive: false });
frame.addEventListener("contextmenu", (event) => (held?.timer ? event.preventDefault() : held && letGo({ keep: false })));

frame.addEventListener("click", (event) => {
  const id = idAt(event.target);
  const endsDrag = dropped && event.detail > 0;
  if (!endsDrag && !(id && (armed || event.target.matches(".pin")))) return arm();
  event.preventDefault();
  event.stopPropagation();
  if (endsDrag) return;
  if (armed && armed !== id) send("tie", { card: armed, to: id });
  arm(armed ? undefined : id);
  document.getElementById("notice").replaceChildren();
});

const typing = new Map();

on("keydown", (event) => {
  if (event.key === "Escape") return held ? letGo({ keep: false }) : arm();
  const arrow = ARROWS[event.key];
  if (!arrow || !event.target.matches(".pin") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const id = idAt(event.target);
  const { x, y } = spotOf(cardOf(id));
  shift(id, { x: x + arrow[0] * STEP, y: y + arrow[1] * STEP });
  cardOf(id).scrollIntoView({ block: "nearest", inline: "nearest" });
  said.textContent = "";
  clearTimeout(typing.get(id));
  typing.set(id, setTimeout(() => unsaved.has(id) && save(id), TYPING_MS));
});

tying.querySelector("button").addEventListener("click", () => arm());

whole.addEventListener("click", () => {
  whole.setAttribute("aria-pressed", whole.getAttribute("aria-pressed") !== "true");
  redraw();
});

// page.js puts a live update off while a link or a button is pressed, and a card is both.
let scrolled;
on("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "board") return;
  if (held) detail.shouldSwap = false;
  scrolled = { across: cork()?.scrollLeft ?? 0, down: scrollY };
});
on("htmx:afterSwap", ({ target }) => {
  if (target.id !== "board") return;
  redraw();
  cork()?.scrollTo(scrolled.across, 0);
  if (scrollY !== scrolled.down) scrollTo(0, scrolled.down);
});

addEventListener("resize", redraw);
redraw();
frame.querySelector(location.hash.match(/^#card-\w+$/)?.[0] ?? ":not(*)")?.scrollIntoView({ block: "nearest", inline: "center" });
