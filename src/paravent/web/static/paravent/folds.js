// What a person has unfolded stays so when a live update replaces it.
// A fold with no id goes by the part of the page that holds it, its title, and its rank among its namesakes.
function folds() {
  const named = new Map();
  for (const fold of document.querySelectorAll("main details")) {
    let name = fold.id || `${fold.closest("[id]").id} ${fold.querySelector("summary").firstChild?.textContent}`;
    while (named.has(name)) name += "+";
    named.set(name, fold);
  }
  return [...named];
}

// A fold of housekeeping may gain or lose entries, so it also goes by those that it holds.
const entriesIn = (fold) => [...fold.querySelectorAll(".run .post")].map(({ id }) => id);

// Where the journal stands in for the notice, it shows the arithmetic of one's own action as long as the notice would.
function showOwnArithmetic() {
  const result = document.querySelector("#notice [data-entry]");
  const fold = result && !result.offsetParent && document.getElementById(`sums-${result.dataset.entry}`);
  if (!fold || fold.open) return;
  fold.open = true;
  fold.dataset.own = "";
}

let unfolded = new Set();
let folded = new Set(); // the arithmetic may come open, and what a person closed then stays closed
document.addEventListener("htmx:beforeSwap", () => {
  const chosen = folds().filter(([, fold]) => !("own" in fold.dataset));
  unfolded = new Set(chosen.filter(([, fold]) => fold.open).flatMap(([name, fold]) => [name, ...entriesIn(fold)]));
  folded = new Set(chosen.filter(([, fold]) => !fold.open && fold.matches(".sums")).map(([name]) => name));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [name, fold] of folds()) {
    fold.open = !folded.has(name) && (fold.open || [name, ...entriesIn(fold)].some((each) => unfolded.has(each)));
  }
  showOwnArithmetic();
});
document.addEventListener("click", ({ target }) => delete target.closest("[data-own]")?.dataset.own);
showOwnArithmetic();
