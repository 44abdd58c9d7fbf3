// The list of matches under a search box, as a combobox: arrows move through it, and Enter or a tap picks.
import { fold, hasEvery } from "./filter.js";

const MOST = 50;
let lists = 0;

// Choices have a `title`. Those that begin as the query does come first, then those with a word that does.
export function matching(choices, query) {
  const typed = fold(query.trim());
  const rank = ({ folded }) => (folded === typed ? 0 : folded.startsWith(typed) ? 1 : folded.includes(` ${typed}`) ? 2 : 3);
  const found = choices.filter((each) => hasEvery(each.folded ??= fold(each.title), typed));
  return (typed ? found.sort((a, b) => rank(a) - rank(b)) : found).slice(0, MOST);
}

// Gives the list, to be put in the page, and the function that fills it.
export function listFor(box, pick) {
  const list = Object.assign(document.createElement("ul"), { id: `matches-${lists += 1}`, className: "matches", hidden: true });
  let [choices, active] = [[], 0];
  const set = (element, attributes) => Object.entries(attributes).forEach((each) => element.setAttribute(...each));
  set(list, { role: "listbox", tabindex: -1, "aria-label": box.getAttribute("aria-label") });
  set(box, { role: "combobox", autocomplete: "off", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": false });

  function activate(index) {
    active = index;
    [...list.children].forEach((row, each) => row.setAttribute("aria-selected", each === index));
    box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function rowOf(choice, index) {
    const row = Object.assign(document.createElement("li"), { id: `${list.id}-${index}`, textContent: choice.title });
    row.setAttribute("role", "option");
    if (choice.note) row.append(" ", Object.assign(document.createElement("small"), { textContent: choice.note }));
    row.addEventListener("click", () => pick(choice));
    return row;
  }

  function show(found) {
    choices = found;
    list.replaceChildren(...found.map(rowOf));
    list.hidden = !found.length;
    list.scrollTop = 0;
    box.setAttribute("aria-expanded", !list.hidden);
    activate(0);
  }

  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault(); // Enter would send the form
    if (!choices.length) return;
    if (!step) return pick(choices[active]);
    activate((active + step + choices.length) % choices.length);
    list.children[active].scrollIntoView({ block: "nearest" });
  });
  return { list, show };
}
