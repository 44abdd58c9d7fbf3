// The square that is chosen on the table's map, which the stage answers with its buttons.
import { CELLS, filled, isSame, nameOf, squareOf, svg, wantsNoMotion } from "./drawing.js";
import { depthInWords } from "./ground.js";

const field = () => document.getElementById("square");
export const words = document.getElementById("map-words").dataset;
let toReveal = false;

export const chosenSquare = () => (field().value ? squareOf(field().value) : null);

export function forgetSquare() {
  field().value = "";
}

export function drawCursor(view) {
  const square = chosenSquare();
  view.layer("cursor", { top: true }).replaceChildren(svg("path", { class: "cursor", d: filled(square ? [square] : [], 2) }));
}

export function chooseSquare(view, square, { reveal = false, point } = {}) {
  const token = view.tokensAt(square, point).find(({ id }) => id !== view.data.play.played);
  const targets = [...document.querySelectorAll("[type=radio][name=target]")];
  if (view.data.play.aims || targets.some(({ value }) => value === token?.id)) {
    for (const target of targets) target.checked = target.value === token?.id;
  }
  field().value = nameOf(square);
  drawCursor(view);
  toReveal = reveal;
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

// Whoever plays several on one side changes between them with a tap. A fallen ally stays a target, to be helped.
export function takeUp(view, token) {
  const played = view.data.tokens.find(({ id }) => id === view.data.play.played);
  const chip = token && !token.down && document.getElementById(`actor-${token.id}`);
  if (!chip || !played || chip.checked || token.foe !== played.foe) return false;
  chip.click();
  return true;
}

function fogOn({ explored, seen }, [x, y]) {
  const touches = (isAmong) => [...Array(CELLS * CELLS).keys()].some((cell) => isAmong(x * CELLS + (cell % CELLS), y * CELLS + Math.floor(cell / CELLS)));
  if (!explored || touches(seen)) return "";
  return touches(explored) ? words.remembered : words.unexplored;
}

export function describe(view, square, doors) {
  const token = view.tokenAt(square);
  const layers = Object.entries(view.ground.layers).filter(([, squares]) => squares.some((each) => isSame(each, square)));
  const who = view.tokensAt(square).flatMap(({ name, states, vitals }) => [name, ...states, vitals]);
  const lying = view.data.lying.filter(({ x, y }) => isSame([x, y], square)).map(({ name }) => `${words.lying} ${name}`);
  const depths = view.ground.depths.filter(([x, y]) => isSame([x, y], square)).map(([, , metres]) => depthInWords(metres));
  return [nameOf(square), ...who, ...lying, !token && fogOn(view, square), ...layers.map(([name]) => words[name]), ...depths, ...doors.map(({ state }) => words[state])].filter(Boolean).join(", ");
}

// On a phone, the buttons that a tap brings would be below the screen.
document.addEventListener("change", ({ target }) => { toReveal ||= target.name === "target" && Boolean(target.closest("#turn")); });
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (!toReveal || target.id !== "stage") return;
  toReveal = false;
  const behavior = wantsNoMotion() ? "instant" : "smooth";
  target.querySelector("#unplaced .offer, #toward .offer, #turn .weapons .offer")?.scrollIntoView({ block: "nearest", behavior });
});
