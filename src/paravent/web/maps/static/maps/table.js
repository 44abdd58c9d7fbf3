// The map on the table: what the stage adds to it, and whom the view follows.
import { Controls } from "./controls.js";
import { centreOfToken, isSame, routeThrough, squareOf, svg, tinted } from "./drawing.js";
import { openMap, pageData } from "./map.js";
import { drawCursor } from "./squares.js";

const OWN_PANNING_MS = 4000; // for so long after it, the view is left where it was put

const FOLLOWED = `map followed ${document.body.dataset.sender}`;
const KEPT_CHOICES = ["map", "map_for", "seen_as", "watched"];

let opened, controls;
let followed = JSON.parse(sessionStorage.getItem(FOLLOWED));

export async function showMap() {
  const element = document.getElementById("map");
  if (opened && opened.element !== element) close();
  if (!element) return;
  const data = pageData();
  opened ??= { element, view: openMap(element, { remember: "table", legible: true }) };
  (await opened.view).show(data, { start: data.play.played });
}

function close() {
  controls?.close();
  opened.view.then((view) => view.close());
  opened = controls = followed = null;
}

// Written as "x,y,count" for each run of squares along a row.
const squaresIn = (runs) => runs.split(" ").filter(Boolean).flatMap((run) => {
  const [x, y, count] = run.split(",").map(Number);
  return Array.from({ length: count }, (_, index) => [x + index, y]);
});

function drawMarks(view) {
  const { tints, path, played } = view.data.play;
  const side = view.data.tokens.find(({ id }) => id === played)?.side;
  view.layer("tints", { underFog: true }).replaceChildren(...tints.map(([name, runs]) => tinted(name, squaresIn(runs))), tinted("watched", view.watched));
  view.layer("path").replaceChildren(svg("g", { class: "route" }, ...routeThrough(path.map(squareOf), side)));
  drawCursor(view);
}

// Whichever has just changed or moved: the one whose turn it is, or else the one being played.
function follow(view) {
  const { id, tokens, turn, play } = view.data;
  const places = [turn, play.played].map((who) => tokens.find((token) => token.id === who)).map((token) => token && [token.id, ...centreOfToken(token)]);
  const changed = followed && places.find((place, index) => place && (id !== followed.id || !isSame(place, followed.places[index])));
  const isBusy = controls.pressed || controls.held || performance.now() - controls.touchedAt < OWN_PANNING_MS;
  if (changed && !isBusy) view.lookAt(changed.slice(1));
  followed = { id, places };
  sessionStorage.setItem(FOLLOWED, JSON.stringify(followed));
}

document.addEventListener("map:shown", ({ detail: { view } }) => {
  controls ??= new Controls(view);
  if (followed && followed.id !== view.data.id) controls.cancel();
  controls.caption();
  drawMarks(view);
  follow(view);
});

// The map that was chosen, and through whose eyes, outlive a reload.
document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "choices" || !KEPT_CHOICES.includes(target.name)) return;
  const kept = [...new FormData(target.form)].filter(([name]) => KEPT_CHOICES.includes(name));
  history.replaceState(null, "", `?${new URLSearchParams(kept)}`);
});

document.addEventListener("map:pinged", ({ detail: { view, point } }) => controls.pressed || controls.held || view.lookAt(point));

// A swap takes the map out of the page and puts it back, and some browsers then drop its focus.
let focused;
document.addEventListener("htmx:beforeSwap", () => { focused = document.activeElement?.closest("#map-frame") && document.activeElement; });
document.addEventListener("htmx:afterSwap", () => document.activeElement === document.body && focused?.focus({ preventScroll: true }));
