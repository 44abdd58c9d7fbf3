// The map by mouse, touch or keyboard. It only says which square is meant: the server works out the rest.
import { onMap as on, pointOf, sendFrom } from "../paravent/maps.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const nameOf = ([x, y]) => String.fromCharCode(65 + x) + (y + 1);
const squareOf = (name) => [name.charCodeAt(0) - 65, name.slice(1) - 1];
const tool = () => document.querySelector("[name=tool]:checked")?.value ?? "play";
let corner = null;
let asked = false;

function clamped(map, x, y) {
  const within = (value, size) => Math.min(Math.max(Math.floor(value), 0), size - 1);
  return [within(x, map.dataset.width), within(y, map.dataset.height)];
}

function under(event, map) {
  const { x, y } = pointOf(event, map);
  return clamped(map, x, y);
}

function outline(map, [x, y], [toX, toY] = [x, y]) {
  const box = { x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(toX - x) + 1, height: Math.abs(toY - y) + 1 };
  for (const [name, value] of Object.entries(box)) map.querySelector("#cursor").setAttribute(name, value);
}

const tokenAt = (map, square) => [...map.querySelectorAll(`[data-at="${nameOf(square)}"]`)].pop();

// Whoever plays several on one side changes between them with a tap. A fallen ally stays a target, to be helped.
function takeUp(map, token) {
  const played = map.querySelector(`[data-token="${document.querySelector("[name=actor]:checked")?.value}"]`);
  const chip = token?.matches(".ok") && document.getElementById(`actor-${token.dataset.token}`);
  if (!chip || !played || chip.checked || token.matches(".foe") !== played.matches(".foe")) return false;
  chip.click();
  return true;
}

function choose(map, square) {
  const field = document.getElementById("square");
  const token = tokenAt(map, square)?.dataset.token;
  for (const target of document.querySelectorAll("[name=target]")) target.checked = target.value === token;
  field.value = nameOf(square);
  outline(map, corner ?? square, square);
  if (tool() === "play") field.dispatchEvent(new Event("input", { bubbles: true }));
}

function draw(map, square) {
  const values = { layer: tool(), start: nameOf(corner), end: nameOf(square) };
  corner = null;
  sendFrom(map, map.dataset.draw, values);
}

function chosen(map) {
  const name = document.getElementById("square").value || (map.querySelector(".up") ?? map.querySelector(".token"))?.dataset.at || "A1";
  return squareOf(name);
}

on("click", (event, map) => {
  const square = under(event, map);
  if (tool() !== "play" || takeUp(map, tokenAt(map, square))) return;
  choose(map, square);
  asked = true;
});
on("pointerdown", (event, map) => {
  corner = tool() === "play" || event.button ? null : under(event, map);
  if (corner) map.setPointerCapture(event.pointerId);
});
on("pointermove", (event, map) => corner && event.buttons && outline(map, corner, under(event, map)));
on("pointerup", (event, map) => corner && draw(map, under(event, map)));
on("pointercancel", () => { corner = null; });
on("keydown", (event, map) => {
  const [x, y] = chosen(map);
  const step = ARROWS[event.key];
  if (step) {
    choose(map, clamped(map, x + step[0], y + step[1]));
    centre(map, chosen(map));
  } else if (event.key === "Escape" && corner) {
    corner = null;
    outline(map, [x, y]);
  } else if (event.key !== "Enter" || tool() === "play") return;
  else if (corner) draw(map, [x, y]);
  else corner = [x, y];
  event.preventDefault();
});

// Each tap redraws a large map, which stays where it was scrolled to until another token is played.
let view = { played: null, left: 0, top: 0 };
const frame = () => document.querySelector(".map-frame");

function centre(map, [x, y]) {
  const box = frame().getBoundingClientRect();
  const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM());
  frame().scrollBy(point.x - box.x - box.width / 2, point.y - box.y - box.height / 2);
}

function settle() {
  const map = document.getElementById("map");
  if (!map || map === view.map) return;
  const { played } = map.dataset;
  frame().scrollTo(view.left, view.top);
  if (played && played !== view.played) centre(map, squareOf(played));
  view = { ...view, map, played };
}

document.addEventListener("htmx:beforeSwap", () => {
  view = { ...view, left: frame()?.scrollLeft ?? 0, top: frame()?.scrollTop ?? 0 };
});
document.addEventListener("htmx:afterSwap", settle);
settle();

// On a phone, the buttons that a tap brings would be below the screen.
document.addEventListener("change", ({ target }) => { asked ||= target.name === "target"; });
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (!asked || target.id !== "stage") return;
  asked = false;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  target.querySelector("#unplaced .offer, #turn :is(.weapons, #toward) .offer")?.scrollIntoView({ block: "nearest", behavior });
});
