// Sends a ping from the table's map, and shows those that the live stream brings.
import { within } from "../paravent/deadlines.js";
import { UNIT, clamp, nameOf } from "./drawing.js";
import { ripple } from "./ripple.js";

const button = () => document.querySelector("[data-ping]");
const currentView = () => document.getElementById("map")?.mapView;
// Once the button is down, the next tap on the map is a ping and nothing else.
export const isAiming = () => button()?.getAttribute("aria-pressed") === "true";

function aim(wanted) {
  const caption = document.querySelector(".map-caption");
  button().setAttribute("aria-pressed", wanted);
  caption.textContent = wanted ? button().dataset.help : "";
}

async function send(view, point) {
  const { id, width, height } = view.data;
  const [x, y] = [width, height].map((most, axis) => Math.round(clamp(point[axis], 0, most) * UNIT));
  const request = { method: "POST", headers: { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" }, body: new URLSearchParams({ x, y }) };
  const reply = await fetch(`${button().dataset.ping}maps/${id}/ping`, { ...request, signal: within() }).catch(() => null);
  if (reply?.ok) return;
  const notice = document.getElementById("notice");
  notice.innerHTML = reply && reply.status < 500 ? await reply.text() : document.getElementById("not-sent").innerHTML;
}

document.addEventListener("map:point", ({ detail: { view, point } }) => {
  if (isAiming()) aim(false);
  send(view, point);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-ping]")) aim(!isAiming());
  else if (target.closest("[data-ruler]") && isAiming()) aim(false);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && isAiming() && aim(false));

document.addEventListener("map:ping", ({ detail: ping }) => {
  const view = currentView();
  if (!ripple(view, ping)) return;
  const point = [ping.x / UNIT, ping.y / UNIT];
  view.say(`${button().dataset.said} ${ping.name}, ${nameOf(view.inside(point.map(Math.floor)))}`);
  document.dispatchEvent(new CustomEvent("map:pinged", { detail: { view, point } }));
});
