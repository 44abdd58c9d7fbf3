// A search box with data-filter narrows a long list, whatever the accents. What is ticked stays in sight.
const collator = new Intl.Collator("en", { sensitivity: "base" });
const PLAIN = [..."abcdefghijklmnopqrstuvwxyz'", "ae", "oe", "ss"];
// The browser's collation knows that ł is an l and œ an oe, but takes these for letters of their own.
const spellings = { ı: "i", þ: "th", ŋ: "ng", ŧ: "t", ə: "e", "’": "'" };
const spelt = (sign) => (spellings[sign] ??= PLAIN.find((plain) => collator.compare(plain, sign) === 0) ?? sign);
export const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\0-~]/gu, spelt);

function narrow(box) {
  for (const item of document.querySelectorAll(box.dataset.filter)) {
    item.hidden = !fold(item.textContent).includes(fold(box.value.trim())) && !item.querySelector(":checked");
  }
}

document.addEventListener("input", ({ target }) => target.dataset.filter && narrow(target));
document.addEventListener("htmx:afterSwap", () => document.querySelectorAll("[data-filter]").forEach(narrow));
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
