// A cursor that the arrows move, and at which Enter begins and ends a stroke.
import { nameOf } from "../drawing.js";
import { SQUARE } from "./snapping.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FINE = SQUARE / 4; // with Shift

export function followKeyboard(view, element, pen) {
  let cursor;

  // The cursor keeps to what the tool draws on: corners, the middles of squares, or both.
  function moved([across, down], fine) {
    const { step, offset } = fine ? { step: FINE, offset: 0 } : pen.lattice();
    const { lat, lng } = view.leaflet.getCenter();
    const along = (from, way, squares) => {
      const steps = (from - offset) / step;
      const next = way > 0 ? Math.floor(steps) + 1 : way < 0 ? Math.ceil(steps) - 1 : Math.floor(steps);
      return Math.max(offset, Math.min(squares * SQUARE - offset, next * step + offset));
    };
    const [x, y] = cursor ?? [lng * SQUARE, lat * SQUARE];
    return [along(x, across, view.data.width), along(y, down, view.data.height)];
  }

  const square = () => [view.data.width, view.data.height].map((most, axis) => Math.min(most - 1, Math.floor(cursor[axis] / SQUARE)));
  let isFine = false;

  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    if (!arrow && event.repeat) return;
    const isShown = Boolean(cursor);
    if (arrow) isFine = event.shiftKey;
    cursor = moved(isShown && arrow ? arrow : [0, 0], isFine);
    view.lookAt(cursor.map((length) => length / SQUARE));
    view.say(nameOf(square()));
    if (isShown && !arrow) pen.enter(cursor, { free: isFine });
    pen.hover(cursor, { free: isFine, byKey: true });
  });
  element.addEventListener("blur", () => pen.hover());
}
