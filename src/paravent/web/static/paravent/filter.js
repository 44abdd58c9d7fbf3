// A search box with data-filter narrows a long list, whatever the accents. What is ticked stays in sight.
import { complete } from "./partial_lists.js";

const collator = new Intl.Collator("en", { sensitivity: "base" });
const PLAIN = [..."abcdefghijklmnopqrstuvwxyz'", "ae", "oe", "ss"];
// The browser's collation knows that ł is an l and œ an oe, but takes these for letters of their own.
const spellings = { ı: "i", þ: "th", ŋ: "ng", ŧ: "t", ə: "e", "’": "'" };
const spelt = (sign) => (spellings[sign] ??= PLAIN.find((plain) => collator.compare(plain, sign) === 0) ?? sign);
export const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\0-~]/gu, spelt);

// Both are folded. The words may come in any order.
export const hasEvery = (text, query) => query.split(/\s+/).every((word) => text.includes(word));

// One with data-searches belongs to pickers.js, which does the narrowing.
const BOXES = "[data-filter], [data-searches]";
const nameOf = ({ dataset }) => dataset.filter ?? dataset.searches;

function narrow(box) {
  if (!box.dataset.filter) return box.dispatchEvent(new Event("narrow"));
  const query = fold(box.value);
  for (const item of document.querySelectorAll(box.dataset.filter)) {
    item.hidden = !hasEvery(fold(item.textContent), query) && !item.querySelector(":checked");
  }
}

// Searching changes no choice, so the form around the box is not told.
// A box sends "change" as a match is tapped, and a form that redrew itself then would lose the tap.
function onSearch(event) {
  if (!event.target.matches(BOXES)) return;
  event.stopPropagation();
  if (event.type !== "input") return;
  const box = event.target;
  narrow(box);
  if (box.dataset.filter) complete(box.parentElement.querySelector(":scope > [data-partial]"), box.value)?.then(() => narrow(box));
}

document.addEventListener("completed", ({ target }) => target.parentElement.querySelectorAll("[data-filter]").forEach(narrow));

for (const type of ["input", "change"]) document.addEventListener(type, onSearch, { capture: true });

// A live update may replace a box while someone types in it.
let before = new Map();
let focused = null;
document.addEventListener("htmx:beforeSwap", () => {
  before = new Map([...document.querySelectorAll(BOXES)].map((box) => [nameOf(box), box]));
  focused = document.activeElement;
});
document.addEventListener("htmx:afterSwap", () => {
  for (const box of document.querySelectorAll(BOXES)) {
    const old = before.get(nameOf(box));
    const isNew = old && !old.isConnected;
    before.set(nameOf(box), box);
    if (isNew) box.value = old.value;
    if (isNew && old === focused) {
      box.focus({ preventScroll: true });
      box.setSelectionRange(old.selectionStart, old.selectionEnd);
    }
    if (isNew || box.dataset.filter) narrow(box);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const { filter, firstResult } = event.target.dataset;
  if (filter) event.preventDefault();
  if (firstResult) document.querySelector(`${firstResult} a`)?.click();
});
// Not on a phone, where a keyboard would cover half the page at each visit.
if (matchMedia("(pointer: fine)").matches) document.querySelector("[data-first-result]")?.focus({ preventScroll: true });

// Under a list that scrolls, what is ticked is counted and named.
const NAMED = 12;

function recall() {
  for (const note of document.querySelectorAll(".ticked")) {
    const names = [...note.parentNode.querySelectorAll("input:checked")].map((box) => box.parentNode.textContent.trim());
    const text = names.length ? `✓ ${names.length} — ${names.slice(0, NAMED).join(", ")}${names.length > NAMED ? "…" : ""}` : "";
    if (note.textContent !== text) note.textContent = text;
  }
}

for (const type of ["change", "htmx:afterSwap"]) document.addEventListener(type, recall);
addEventListener("pageshow", recall);
