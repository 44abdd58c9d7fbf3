// The map editor: joins the toolbar, the pen, the queue of strokes and the map.
import { openMap } from "../map.js";
import { followKeyboard } from "./keyboard.js";
import { drawn, newPen } from "./pen.js";
import { followPointer } from "./pointer.js";
import { openQueue } from "./queue.js";
import { openToolbar } from "./toolbar.js";

const editor = document.getElementById("editor");
const element = document.getElementById("map");
const on = (type, handler) => document.addEventListener(type, handler);

element.classList.add("editing");
const view = await openMap(element, { interactive: true, remember: "editor" });
const showNews = () => view.show(JSON.parse(document.getElementById("map-news").dataset.map));
await new Promise((resolve) => {
  on("map:shown", resolve);
  showNews();
});
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") view.fit(false); // a reload keeps its place

const sketches = view.layer("sketches");
let saved = []; // strokes that the server has, but that the map does not show yet
let door; // the one whose state is being chosen

const queue = openQueue(editor.dataset.strokes, { onChange: redraw, onAnswer });
const toolbar = openToolbar(editor, { onTool });
const sketched = () => [...saved, ...queue.standing()].map(({ sketch }) => sketch).filter(Boolean);

const pen = newPen(view, {
  options: toolbar.options,
  sketchedSegments: () => sketched().flatMap(segmentsOf),
  onBegun: toolbar.showBegun,
  onToken: toolbar.chooseToken,
  onStroke: ({ fields, sketch }) => (fields ? send(fields, sketch) : toolbar.tell(editor.dataset.chooseToken, { refusal: true })),
  onDoor(chosen) {
    if (door && !chosen) element.focus({ preventScroll: true });
    door = chosen;
    toolbar.showDoor(door);
    redraw();
  },
});

function segmentsOf({ points = [] }) {
  return points.slice(1).map((point, index) => [...points[index], ...point]);
}

function send(fields, sketch) {
  toolbar.tell("");
  queue.add(fields, sketch);
}

function redraw() {
  const chosen = door ? [{ look: "chosen", d: `M${door.segment}` }] : [];
  sketches.replaceChildren(...[...sketched(), ...chosen].map(drawn));
  toolbar.showSaving(queue.state());
}

function onAnswer(stroke, { refusal, said }) {
  const isCorrection = ["undo", "redo"].includes(stroke.fields.do);
  if (refusal) toolbar.tell(refusal === true ? editor.dataset.failed : refusal, { refusal: true });
  else if (isCorrection) toolbar.tell(said);
  else view.say(said);
  if (!refusal) saved = isCorrection ? [] : [...saved, stroke];
  if (queue.state() !== "saved") return;
  if (stroke.fields.do === "bring_team" && !refusal && toolbar.options().tool === "team") location.assign(editor.dataset.table);
  else htmx.trigger(document.body, "changed");
}

function onTool() {
  pen.lift();
  const { tool } = toolbar.options();
  view.leaflet.dragging[tool === "hand" ? "enable" : "disable"]();
  element.classList.toggle("with-tool", tool !== "hand");
}

function takeBack(how) {
  pen.lift();
  send({ do: how });
}

function askWhere() {
  toolbar.take("team");
  toolbar.tell(editor.dataset.where);
}

const COMMANDS = {
  undo: () => takeBack("undo"),
  redo: () => takeBack("redo"),
  lift: () => pen.lift(),
  play: () => (toolbar.options().tool === "team" && pen.proposal() ? COMMANDS.bring() : askWhere()),
  unplace: () => toolbar.options().target && send({ do: "place", target: toolbar.options().target }),
  bring() {
    if (pen.proposal()) send(pen.proposal().fields);
    else if (view.ground.layers.entrances?.length) send({ do: "bring_team" });
    else askWhere();
  },
  door({ value }) {
    send({ do: "set_door", door: door.id, state: value });
    pen.lift();
  },
};

// Before page.js, which would drop the second of two quick taps on Undo.
addEventListener("click", (event) => {
  const button = event.target.closest("#editor [data-command]");
  if (!button) return;
  event.stopPropagation();
  if (event.detail < 2 || ["undo", "redo"].includes(button.dataset.command)) COMMANDS[button.dataset.command](button);
}, { capture: true });

on("keydown", (event) => {
  if (event.key === "Escape") return pen.lift();
  const how = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
  if (!how || !(event.ctrlKey || event.metaKey) || event.altKey || event.target.matches("dialog *")) return;
  event.preventDefault();
  if (!event.repeat) takeBack(how);
});

// A sketch goes only once a map that was asked for after its saving is shown, so that nothing flickers.
const savedBefore = new WeakMap();
let inNews = [];
on("htmx:beforeSend", ({ detail }) => savedBefore.set(detail.xhr, saved));
on("htmx:afterSwap", ({ target, detail }) => {
  if (target.id !== "map-news") return;
  toolbar.renew(target);
  inNews = savedBefore.get(detail.xhr) ?? [];
  showNews();
});
on("map:shown", () => {
  saved = saved.filter((stroke) => !inNews.includes(stroke));
  redraw();
});

// A live update may have come while the map was first being drawn.
toolbar.renew(document.getElementById("map-news"));
showNews();

followPointer(view, element, pen);
followKeyboard(view, element, pen);
onTool();
queue.sendAll();
editor.classList.add("ready");
