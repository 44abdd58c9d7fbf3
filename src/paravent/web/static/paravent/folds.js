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

let unfolded = new Set();
document.addEventListener("htmx:beforeSwap", () => {
  unfolded = new Set(folds().filter(([, fold]) => fold.open).map(([name]) => name));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [name, fold] of folds()) fold.open ||= unfolded.has(name);
});
