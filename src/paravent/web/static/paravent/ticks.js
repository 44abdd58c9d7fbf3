// Several entries copied as one post. The ticks outlive live updates, paging and reloads, within one tab.
const bar = document.getElementById("ticked");
const key = `ticked ${bar.dataset.source}`;
const ticked = new Set(JSON.parse(sessionStorage.getItem(key) ?? "[]"));

const entryOf = (box) => box.closest(".post").id.replace("entry-", "");

function drawTicks() {
  for (const box of document.querySelectorAll(".tick input")) box.checked = ticked.has(entryOf(box));
}

// The server writes the post, so that it shows an undo or an edit made since the tick.
function drawBar() {
  htmx.trigger(bar, "htmx:abort");
  const query = new URLSearchParams([...ticked].map((id) => ["entry", id]));
  // A request that is aborted or lost is made again at the next change.
  if (ticked.size) htmx.ajax("GET", `${bar.dataset.source}?${query}`, { source: bar, target: bar }).catch(() => {});
  else bar.replaceChildren();
}

function save() {
  sessionStorage.setItem(key, JSON.stringify([...ticked]));
  for (const outdated of bar.querySelectorAll("[data-copy]")) outdated.disabled = true;
  drawTicks();
  drawBar();
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".tick input")) return;
  if (target.checked) ticked.add(entryOf(target));
  else ticked.delete(entryOf(target));
  save();
});
bar.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-untick]")) return;
  ticked.clear();
  save();
});
document.addEventListener("htmx:afterSwap", drawTicks);
document.body.addEventListener("changed", drawBar);
drawTicks();
drawBar();
