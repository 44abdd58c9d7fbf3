// The map on the table's screen: whole if its tokens can then be read from afar, and otherwise close on the action.
import { UNIT, centreOfToken } from "./drawing.js";
import { openMap, pageData } from "./map.js";
import { ripple } from "./ripple.js";

// Shares of the screen's height that a square takes.
const LEAST_LEGIBLE = 1 / 24;
const CLOSE = 1 / 16;

const opened = openMap(document.getElementById("map"), { interactive: false });
let places = new Map();
let view, followed;

// The one whose turn it is; out of a fight, whoever last moved.
function follow() {
  const { tokens, turn, width, height } = view.data;
  const moved = tokens.find((token) => places.has(token.id) && places.get(token.id) !== String(centreOfToken(token)));
  const byId = (wanted) => tokens.find(({ id }) => id === wanted);
  const token = byId(turn) ?? moved ?? byId(followed) ?? tokens.find(({ foe }) => !foe);
  places = new Map(tokens.map((each) => [each.id, String(centreOfToken(each))]));
  followed = token?.id;
  lookAt(token ? centreOfToken(token) : [width / 2, height / 2]);
}

function lookAt([x, y]) {
  view.measure();
  const close = Math.log2(innerHeight * CLOSE);
  if (2 ** view.wholeZoom >= innerHeight * LEAST_LEGIBLE) view.fit(false);
  else if (Math.abs(view.leaflet.getZoom() - close) > 0.01) view.leaflet.setView([y, x], close, { animate: false });
  else view.lookAt([x, y]);
}

export async function showMap() {
  view = await opened;
  if (document.getElementById("map-data").dataset.map) view.show(pageData());
}

export function showPing(ping) {
  if (ripple(view, ping)) lookAt([ping.x / UNIT, ping.y / UNIT]);
}

document.addEventListener("map:shown", follow);
addEventListener("resize", () => view?.data && follow());
