// Fits a sheet on two pages, and each member of the party in their frame. Only the browser knows the size of its type.
const KEPT = 0.9; // of a block, each time it is cut

const paper = document.getElementById("paper");
const [front, back] = ["front", "back"].map((id) => document.getElementById(id));
const overflows = (frame) => frame.scrollHeight > frame.clientHeight;
const itemsOf = (part) => [...part.querySelectorAll("tbody > tr:not(.spare), .framed > div")];
const canBeCut = (part) => itemsOf(part).length > 1 || part.querySelector(".written")?.textContent.length > 20;
// Prose goes before the figures that play needs.
const excess = (part) => part.offsetHeight * (part.querySelector(".written") ? 3 : 1);

function cutLongest(frame) {
  const [part] = [...frame.querySelectorAll(".part")].filter(canBeCut).sort((a, b) => excess(b) - excess(a));
  if (!part) return false;
  const [prose, items] = [part.querySelector(".written"), itemsOf(part)];
  if (prose) {
    const signs = [...prose.textContent];
    prose.textContent = `${signs.slice(0, signs.length * KEPT - 1).join("").trimEnd()}…`;
  }
  for (const item of items.slice(items.length * KEPT)) item.remove();
  part.querySelector(".cut").hidden = document.getElementById("was-cut").hidden = false;
  return true;
}

// Each band goes on the front if there is still room for it. Says whether the back holds the others.
function spread(bands) {
  const [first, second] = [front, back].map((page) => page.querySelector(".bands"));
  second.append(...bands);
  for (const band of bands) {
    first.append(band);
    if (overflows(front)) second.append(band);
  }
  back.hidden = !second.children.length;
  return !overflows(back);
}

function fitSheet() {
  const bands = [...front.querySelectorAll(".band")];
  if (spread(bands)) return;
  paper.classList.add("tight");
  while (!spread(bands) && cutLongest(paper));
}

function fitMember(frame) {
  frame.classList.toggle("tight", overflows(frame));
  while (overflows(frame) && cutLongest(frame));
}

function preview() {
  paper.style.removeProperty("--preview");
  const width = paper.querySelector(".a4")?.offsetWidth;
  if (width > paper.clientWidth) paper.style.setProperty("--preview", paper.clientWidth / width);
}

const pictures = [...paper.querySelectorAll("img")].map((picture) => picture.decode());
await Promise.allSettled([document.fonts.load(`1em ${getComputedStyle(paper).getPropertyValue("--title-font")}`), ...pictures]);
if (front) fitSheet();
paper.querySelectorAll(".member").forEach(fitMember);
preview();
addEventListener("resize", preview);
paper.dataset.fitted = "";

// A link that says "Print" does so, but not again on a reload or on coming back.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  print();
}
