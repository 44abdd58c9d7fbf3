// Dragging and turning ships. It only fills in the move: the server works out what comes of it.
import { onMap, pointOf, sendFrom } from "../paravent/maps.js";

const DEGREES = 180 / Math.PI;
const poseOf = ({ dataset }) => ({ x: +dataset.x, y: +dataset.y, heading: +dataset.heading });
const bearing = (from, to) => Math.round(Math.atan2(to.x - from.x, from.y - to.y) * DEGREES);
const signed = (angle) => ((angle % 360) + 540) % 360 - 180;
let held = null;

function follow(event, map) {
  const point = pointOf(event, map);
  const { pose, turning, piece } = held;
  if (turning) pose.heading = bearing(pose, point);
  else if (map.dataset.place) Object.assign(pose, { x: point.x, y: point.y });
  else {
    const start = poseOf(map);
    const share = Math.min(map.dataset.reach / Math.hypot(point.x - start.x, point.y - start.y), 1);
    Object.assign(pose, { x: start.x + (point.x - start.x) * share, y: start.y + (point.y - start.y) * share, heading: bearing(start, point) });
  }
  piece.setAttribute("transform", `translate(${pose.x} ${pose.y}) rotate(${pose.heading})`);
}

function plan(map, { pose, turning }) {
  const start = poseOf(map);
  const move = { turn: signed(pose.heading - start.heading) };
  if (!turning) Object.assign(move, { distance: Math.round(Math.hypot(pose.x - start.x, pose.y - start.y) / 10), course: move.turn });
  for (const [name, value] of Object.entries(move)) document.getElementById(name).value = value;
  map.dispatchEvent(new Event("change", { bubbles: true }));
}

function place(map, { piece, pose }) {
  const [x, y] = [pose.x, pose.y].map((millimetres) => Math.round(millimetres / 10));
  sendFrom(map, map.dataset.place, { ship: piece.dataset.ship, x, y, heading: (pose.heading + 360) % 360 }).then(() => htmx.trigger(document.body, "changed"));
}

onMap("pointerdown", (event, map) => {
  const piece = map.dataset.place ? event.target.closest(".piece") : map.querySelector("#ghost");
  if (!piece || event.button) return;
  held = { piece, pose: poseOf(piece), turning: event.target.matches(".handle") };
  map.setPointerCapture(event.pointerId);
  if (!map.dataset.place) follow(event, map);
});
onMap("pointermove", (event, map) => held && follow(event, map));
onMap("pointerup", (event, map) => {
  if (held) (map.dataset.place ? place : plan)(map, held);
  held = null;
});
onMap("pointercancel", () => { held = null; });

// On a phone the switch is far under the map.
document.addEventListener("change", ({ target }) => target.id === "placing" && target.checked && scrollTo(0, 0));
