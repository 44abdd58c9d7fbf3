// Lists that scroll sideways stay where they were through a live update, and follow whoever is up or chosen.
const LISTS = [".fight > :is(.roster, .order)", "#stage .target-chips", "#stage .weapon-chips", "#stage .way-chips"];
const MARKED = "[aria-current], :scope > label:has(:checked)";
const places = new Map();

function settle() {
  for (const selector of LISTS) {
    const list = document.querySelector(selector);
    const before = places.get(selector);
    if (!list || list === before?.list) continue;
    const marked = list.querySelector(MARKED);
    const rank = [...list.children].indexOf(marked);
    if (rank === before?.rank || marked?.matches("label")) list.scrollLeft = before?.left ?? 0;
    if (marked && rank !== before?.rank) reveal(list, marked);
    places.set(selector, { list, rank });
  }
}

// Unlike scrollIntoView, it leaves the page where it is.
function reveal(list, item) {
  const [frame, box] = [list, item].map((each) => each.getBoundingClientRect());
  if (box.left < frame.left || box.right > frame.right) list.scrollLeft += box.left - frame.left - 24;
}

document.addEventListener("htmx:beforeSwap", () => {
  for (const place of places.values()) if (place.list.isConnected) place.left = place.list.scrollLeft;
});
document.addEventListener("htmx:afterSwap", settle);
settle();
