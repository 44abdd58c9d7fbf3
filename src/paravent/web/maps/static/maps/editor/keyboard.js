// A cursor that the arrows move, and at which Enter begins and ends a stroke.
import { ARROWS, UNIT, clamp, nameOf } from "../drawing.js";

const FINE = UNIT / 4; // with Shift

export function followKeyboard(view, element, pen) {
  let cursor;

  // The cursor keeps to what the tool draws on: corners, the middles of squares, or both.
  function moved([across, down], fine) {
    const { step, offset } = fine ? { step: FINE, offset: 0 } : pen.lattice();
    const { lat, lng } = view.leaflet.getCenter();
    const along = (from, way, squares) => {
      const steps = (from - offset) / step;
      const next = way > 0 ? Math.floor(steps) + 1 : way < 0 ? Math.ceil(steps) - 1 : Math.floor(steps);
      return clamp(next * step + offset, offset, squares * UNIT - offset);
    };
    const [x, y] = cursor ?? [lng * UNIT, lat * UNIT];
    return [along(x, across, view.data.width), along(y, down, view.data.height)];
  }

  const square = () => [view.data.width, view.data.height].map((most, axis) => Math.min(most - 1, Math.floor(cursor[axis] / UNIT)));
  let isFine = false;

  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    if (!arrow && event.repeat) return;
    const isShown = Boolean(cursor);
    if (arrow) isFine = event.shiftKey;
    cursor = moved(isShown && arrow ? arrow : [0, 0], isFine);
    view.lookAt(cursor.map((length) => length / UNIT));
    view.say(nameOf(square()));
    if (isShown && !arrow) pen.enter(cursor, { free: isFine });
    pen.hover(cursor, { free: isFine, byKey: true });
  });
  element.addEventListener("blur", () => pen.hover());
}
