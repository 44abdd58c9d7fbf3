// After a quick drag, Chromium goes on scrolling even what cannot scroll, and takes the next tap as the wish to stop.
// That tap then presses nothing. A drag whose moves are cancelled leaves no momentum.
const takesDrags = (element) => Boolean(element) && (getComputedStyle(element).touchAction === "none" || takesDrags(element.parentElement));
const cancel = (event) => event.cancelable && event.preventDefault();

addEventListener("pointerdown", ({ target, pointerType }) => {
  if (pointerType !== "touch") return;
  target[takesDrags(target) ? "addEventListener" : "removeEventListener"]("touchmove", cancel, { passive: false });
}, { capture: true });
