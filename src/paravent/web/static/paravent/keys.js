// A link, a field or a button with data-key answers to that key. The links under data-numbered answer to 1, 2, 3...
// A button acts only once Enter confirms it, and so does a link that would leave a form half filled in.
import { openCommands, openDialog, titleOf } from "./commands.js";

const OFF = "keys off";
const status = document.getElementById("key-status");
let awaited = null;
let hasTyped = false;

// Of several with one key, such as the journal's buttons to undo, the first in the page has it.
function declared() {
  const numbered = [...document.querySelectorAll("[data-numbered] a")].slice(0, 9).map((link, index) => [`${index + 1}`, link]);
  const named = [...document.querySelectorAll("[data-key]:not(:disabled)")].map((each) => [each.dataset.key, each]);
  const shown = [...named, ...numbered].filter(([, each]) => each.getClientRects().length && !each.closest("details:not([open]) > :not(summary)"));
  return new Map(shown.filter(([key], index) => shown.findIndex(([first]) => first === key) === index));
}

const nameOf = (element) => element.dataset.keyName ?? titleOf(element);
const make = (tag, ...content) => {
  const element = document.createElement(tag);
  element.append(...content);
  return element;
};

function listKeys() {
  const keys = [...declared()].flatMap(([key, element]) => [make("dt", make("kbd", key.toUpperCase())), make("dd", nameOf(element))]);
  const dialog = openDialog("key-list");
  dialog.querySelector("dl").append(...keys);
  const enabled = dialog.querySelector("input");
  enabled.checked = !localStorage.getItem(OFF);
  enabled.addEventListener("change", () => localStorage.setItem(OFF, enabled.checked ? "" : "1"));
}

function askToConfirm(element) {
  awaited?.classList.remove("awaited-key");
  awaited = element;
  status.replaceChildren();
  if (!element) return;
  status.append(document.getElementById("key-confirm").content.cloneNode(true));
  status.querySelector("b").textContent = nameOf(element);
  element.classList.add("awaited-key");
  element.scrollIntoView({ block: "nearest" });
}

// A live update redraws the button. It is still awaited only if it would send the very same thing.
function followAwaited() {
  if (!awaited || awaited.isConnected) return;
  const redrawn = declared().get(awaited.dataset.key);
  askToConfirm(redrawn?.getAttribute("hx-vals") === awaited.getAttribute("hx-vals") ? redrawn : null);
}

function press(element) {
  if (element.matches("input, textarea")) element.focus();
  else if (element.matches("button") || hasTyped) askToConfirm(element);
  else element.click();
}

const isTyping = ({ target, isComposing }) => isComposing || target.isContentEditable || target.matches("textarea, select, input:not([type=checkbox], [type=radio])");

function onKey(event) {
  const key = event.key?.toLowerCase(); // a browser that fills a field in sends none
  const confirmed = key === "enter" && !event.repeat && awaited;
  if (!event.repeat) askToConfirm(null);
  if (confirmed) {
    event.preventDefault();
    event.stopPropagation();
    return confirmed.click();
  }
  if (key === "k" && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey) {
    event.preventDefault();
    return event.repeat || openCommands();
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  if (localStorage.getItem(OFF) || document.querySelector("dialog:modal")) return;
  // Letters and signs go by what they type. Digits go by their place, since AZERTY needs Shift to type them.
  const keys = declared();
  const element = keys.get(key) ?? keys.get(event.code.match(/^Digit(\d)$/)?.[1]);
  if (key !== "?" && !element) return;
  event.preventDefault();
  if (key === "?") listKeys();
  else press(element);
}

if (status) {
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("pointerdown", () => askToConfirm(null));
  document.addEventListener("htmx:afterSwap", followAwaited);
  document.addEventListener("input", ({ target }) => { hasTyped ||= Boolean(target.closest("form[method=post]:not([data-keep])")); });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-commands]")) openCommands();
    if (target.closest("[data-list-keys]")) listKeys();
  });
}
