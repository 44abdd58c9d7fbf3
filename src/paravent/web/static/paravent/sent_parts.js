// A page with `data-sent` names itself to its stream, which then sends its live parts with each change: see sent_parts.py.
export const sentPart = document.querySelector("[data-sent]");

let lines = []; // of the last update, to which the next one refers

// Nothing, for an event that only says "changed".
export function updateIn(data) {
  if (!data?.startsWith("{")) return undefined;
  const update = JSON.parse(data);
  lines = update.lines.flatMap((step) => (typeof step === "string" ? [step] : lines.slice(...step)));
  return { text: lines.join("\n"), owed: update.owed };
}

// It is swapped in as a reply would be, with the same events.
sentPart?.addEventListener("htmx:confirm", (event) => {
  const { triggeringEvent } = event.detail;
  const update = triggeringEvent?.detail?.update;
  if (!update) return;
  event.preventDefault();
  htmx.trigger(sentPart, "htmx:abort"); // a reply that is on its way may be older
  const swap = { requestConfig: { elt: sentPart, verb: "get", triggeringEvent }, shouldSwap: true };
  htmx.trigger(sentPart, "htmx:beforeSwap", swap);
  const options = { selectOOB: sentPart.getAttribute("hx-select-oob"), eventInfo: swap, contextElement: sentPart };
  if (swap.shouldSwap) htmx.swap(sentPart, update.text, { swapStyle: "none" }, options);
});
