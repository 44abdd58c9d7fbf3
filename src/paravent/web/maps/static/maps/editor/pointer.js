// One finger or the left button draws. Two fingers are Leaflet's, and the other buttons drag the map.
import { UNIT } from "../drawing.js";

const TREMOR = { mouse: 4, pen: 6, touch: 10 }; // pixels within which a press is a tap

export function followPointer(view, element, pen) {
  const down = new Set();
  let press; // the one that may draw
  let pulled; // the latest event of a button that drags the map

  const pointOf = (event) => view.pointAt(event).map((length) => length * UNIT);
  const on = (type, handler) => addEventListener(type, handler, { capture: true });

  function giveUp() {
    press = undefined;
    pen.hover();
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) down.clear(); // a release may have been missed
    down.add(event.pointerId);
    if (down.size > 1) return giveUp();
    if (event.target.closest("button, a")) return;
    if (event.button) pulled = event;
    else press = { event, from: pointOf(event), dragged: false };
    if (press) pen.hover(press.from);
  }, { capture: true });

  on("pointermove", (event) => {
    if (pulled) {
      view.leaflet.panBy([pulled.clientX - event.clientX, pulled.clientY - event.clientY], { animate: false });
      pulled = event;
    } else if (event.pointerId === press?.event.pointerId) {
      const moved = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
      press.dragged ||= moved > (TREMOR[event.pointerType] ?? TREMOR.mouse);
      if (press.dragged) pen.drag(press.from, pointOf(event));
    } else if (!down.size && event.pointerType !== "touch") {
      pen.hover(element.contains(event.target) ? pointOf(event) : undefined);
    }
  });

  on("pointerup", (event) => {
    down.delete(event.pointerId);
    pulled = undefined;
    if (event.pointerId !== press?.event.pointerId) return;
    const { from, dragged } = press;
    if (dragged) pen.drop(from, pointOf(event));
    else pen.tap(from);
    giveUp();
  });

  on("pointercancel", (event) => {
    down.delete(event.pointerId);
    pulled = undefined;
    giveUp();
  });

  on("keydown", ({ key }) => key === "Escape" && giveUp());
  // The click that follows a tap would land on whatever that tap has brought under the finger.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // Leaflet would drag by the middle button too.
  element.addEventListener("mousedown", (event) => event.button && event.stopPropagation(), { capture: true });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
