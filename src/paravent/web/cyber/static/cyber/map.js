// The map by mouse, touch or keyboard. It only says which square is meant: the server works out the rest.
const on = (type, handler) =>
  document.addEventListener(type, (event) => {
    const map = event.target.closest?.("#map");
    if (map) handler(event, map);
  });

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const nameOf = ([x, y]) => String.fromCharCode(65 + x) + (y + 1);
const tool = () => document.querySelector("[name=tool]:checked")?.value ?? "play";
let corner = null;

function clamped(map, x, y) {
  const within = (value, size) => Math.min(Math.max(Math.floor(value), 0), size - 1);
  return [within(x, map.dataset.width), within(y, map.dataset.height)];
}

function under(event, map) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  return clamped(map, x, y);
}

function outline(map, [x, y], [toX, toY] = [x, y]) {
  const box = { x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(toX - x) + 1, height: Math.abs(toY - y) + 1 };
  for (const [name, value] of Object.entries(box)) map.querySelector("#cursor").setAttribute(name, value);
}

function choose(map, square) {
  const field = document.getElementById("square");
  const token = [...map.querySelectorAll(`[data-at="${nameOf(square)}"]`)].pop()?.dataset.token;
  for (const target of document.querySelectorAll("[name=target]")) target.checked = target.value === token;
  field.value = nameOf(square);
  outline(map, corner ?? square, square);
  if (tool() === "play") field.dispatchEvent(new Event("input", { bubbles: true }));
}

function draw(map, square) {
  const values = { layer: tool(), start: nameOf(corner), end: nameOf(square) };
  corner = null;
  htmx.ajax("POST", map.dataset.draw, { source: map, target: "#notice", values });
}

function chosen(map) {
  const name = document.getElementById("square").value || map.querySelector(".up, .token")?.dataset.at || "A1";
  return [name.charCodeAt(0) - 65, name.slice(1) - 1];
}

on("click", (event, map) => tool() === "play" && choose(map, under(event, map)));
on("pointerdown", (event, map) => {
  if (tool() === "play") return;
  corner = under(event, map);
  map.setPointerCapture(event.pointerId);
});
on("pointermove", (event, map) => corner && event.buttons && outline(map, corner, under(event, map)));
on("pointerup", (event, map) => corner && draw(map, under(event, map)));
on("pointercancel", () => { corner = null; });
on("keydown", (event, map) => {
  const [x, y] = chosen(map);
  const step = ARROWS[event.key];
  if (step) choose(map, clamped(map, x + step[0], y + step[1]));
  else if (event.key !== "Enter" || tool() === "play") return;
  else if (corner) draw(map, [x, y]);
  else corner = [x, y];
  event.preventDefault();
});
