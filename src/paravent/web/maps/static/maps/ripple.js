// A ping, as every page that shows its map draws it: ripples, under the name of whoever sent it.
import { UNIT, svg } from "./drawing.js";

const LASTS_MS = 4000;
const SIZE = 0.05; // of the window's longer side, whatever the zoom
const LEAST_PIXELS = 48;

// Returns whether it is on the map that this view shows.
export function ripple(view, { map, x, y, name }) {
  if (view?.data?.id !== map) return false;
  const scale = Math.max(LEAST_PIXELS, SIZE * Math.max(innerWidth, innerHeight)) / view.scale;
  const rings = [0, 1, 2].map(() => svg("circle", { class: "wave", r: UNIT }));
  const label = svg("text", { y: y < scale * UNIT ? 55 : -55 }, name);
  const mark = svg("g", { class: "ping", transform: `translate(${x} ${y}) scale(${scale})` }, ...rings, svg("circle", { r: 12 }), label);
  view.layer("ping", { top: true }).append(mark);
  setTimeout(() => mark.remove(), LASTS_MS);
  return true;
}
