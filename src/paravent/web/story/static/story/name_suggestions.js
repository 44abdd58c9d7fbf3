// After `[[`, offers the names of the notes and sheets that the writer knows.
import { fold } from "../paravent/filter.js";
import { complete } from "../paravent/partial_lists.js";

const MOST = 8;
const BEGUN = /\[\[([^[\]|\n]*)$/;
const list = document.getElementById("suggestions");
const source = document.getElementById("names");
const read = () => [...source.children].map(({ value }) => ({ name: value, folded: fold(value) }));
let names = read();

function matching(typed) {
  const rank = ({ folded }) => Number(!folded.startsWith(typed));
  return names.filter(({ folded }) => folded.includes(typed)).sort((one, other) => rank(one) - rank(other)).slice(0, MOST);
}

function optionOf({ name }, index) {
  const option = Object.assign(document.createElement("button"), { type: "button", className: "small", id: `name-${index}`, tabIndex: -1, textContent: name });
  option.setAttribute("role", "option");
  return option;
}

export function suggestNames(text, write) {
  const begun = () => BEGUN.exec(text.value.slice(Math.max(0, text.selectionStart - 80), text.selectionStart))?.[1];
  let active;

  function activate(option) {
    active?.removeAttribute("aria-selected");
    active = option;
    list.hidden = !option;
    if (!option) return text.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", "true");
    text.setAttribute("aria-activedescendant", option.id);
    list.scrollLeft += option.getBoundingClientRect().left - list.getBoundingClientRect().left - 40;
  }

  function suggest() {
    const typed = begun();
    list.replaceChildren(...(typed === undefined ? [] : matching(fold(typed.trim())).map(optionOf)));
    activate(list.firstElementChild);
  }

  // Within a link that is already closed, only its name is replaced.
  function choose({ textContent }) {
    const [typed, caret] = [begun(), text.selectionStart];
    if (typed === undefined) return activate(null);
    const [rest = "", ending = "]]"] = /^[^[\]|\n]*(\]\]|\|)/.exec(text.value.slice(caret)) ?? [];
    write(textContent + ending, caret - typed.length, caret + rest.length);
  }

  const keys = {
    ArrowDown: () => activate(active.nextElementSibling ?? list.firstElementChild),
    ArrowUp: () => activate(active.previousElementSibling ?? list.lastElementChild),
    Enter: () => choose(active),
    Escape: () => activate(null),
  };

  text.addEventListener("input", () => {
    const typed = begun();
    suggest();
    complete(source, typed ?? "")?.then(() => {
      names = read();
      if (begun() === typed && document.activeElement === text) suggest();
    });
  });
  for (const type of ["blur", "click"]) text.addEventListener(type, () => activate(null));
  text.addEventListener("keydown", (event) => {
    if (!active || event.isComposing || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the text keeps the cursor
  list.addEventListener("click", ({ target }) => target.matches("button") && choose(target));
}
