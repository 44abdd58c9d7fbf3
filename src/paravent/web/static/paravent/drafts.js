// What is typed in a form with data-keep is kept, for this seat and in this tab, until it has gone through.
// A form has a draft for each thing that led to it, such as a contact: the address fills those fields in.
// With data-lasting, a copy outlives the tab. Other tabs take it up, and let go of it once it has gone through.
import { chosenIn, listAgain } from "./partial_lists.js";

const PREFIX = `draft ${document.body.dataset.sender} `;
const SENT = `sent drafts ${document.body.dataset.sender}`;
const MOST_SENT = 100;
const tapped = new URLSearchParams(location.search);

const kept = () => [...document.querySelectorAll("form[data-keep]")];
const typed = (form) => [...form.elements].filter(({ name, type }) => name && type !== "hidden");
const read = (name) => JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name));
const tappedFields = (form) => [...tapped].filter(([name]) => typed(form).some((field) => field.name === name));
const nameOf = (form) => `${PREFIX}${location.pathname} ${form.dataset.keep} ${new URLSearchParams(tappedFields(form))}`;
const namesIn = (storage) => Object.keys(storage).filter((name) => name.startsWith(PREFIX));

// A draft is known by the page on which it was last changed, and by the rank of that change.
const thisPage = crypto.getRandomValues(new Uint32Array(2)).join("-");
let changes = 0;
const sent = () => JSON.parse(localStorage.getItem(SENT)) ?? [];

function markSent(name, draft) {
  if (draft?.version) localStorage.setItem(SENT, JSON.stringify([...sent(), { name, ...draft.version }].slice(-MOST_SENT)));
}

// What another tab sent goes, and so do its earlier states. What was changed since is a draft of its own.
function dropSent() {
  const all = sent();
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of namesIn(storage)) {
      const { page, change } = JSON.parse(storage.getItem(name))?.version ?? {};
      if (!all.some((each) => each.name === name && each.page === page && each.change >= change)) continue;
      storage.removeItem(name);
      if (storage === sessionStorage) kept().find((form) => nameOf(form) === name)?.reset();
    }
  }
}

function store(form, draft) {
  sessionStorage.setItem(nameOf(form), JSON.stringify(draft));
  if ("lasting" in form.dataset) localStorage.setItem(nameOf(form), JSON.stringify(draft));
}

function drop(name) {
  // The copy may be another tab's draft.
  if (localStorage.getItem(name) === sessionStorage.getItem(name)) localStorage.removeItem(name);
  sessionStorage.removeItem(name);
}

// With the key of a request, it is the draft as that request carried it.
export function keep(form, sentWith) {
  if (!form.dataset.keep) return;
  const unchanged = sentWith && JSON.parse(sessionStorage.getItem(nameOf(form)))?.version;
  store(form, { values: [...new FormData(form)], chosen: chosenIn(form), sentWith, version: unchanged || { page: thisPage, change: changes += 1 } });
}

export function forget(form) {
  if (!form.dataset.keep) return;
  if ("lasting" in form.dataset) markSent(nameOf(form), JSON.parse(sessionStorage.getItem(nameOf(form))));
  drop(nameOf(form)); // a live update may have taken the form off the page, with its events
  form.reset();
}

export function forgetSentWith(key) {
  for (const name of new Set([sessionStorage, localStorage].flatMap(namesIn))) {
    if (read(name).sentWith !== key) continue;
    markSent(name, read(name));
    if (name in sessionStorage) drop(name);
    else localStorage.removeItem(name);
    kept().find((form) => nameOf(form) === name)?.reset();
  }
}

// A list that grows as it is filled in has several fields of one name, and may have had more than the page has now.
function makeRoom(list, values) {
  const rows = values.getAll(list.querySelector("[name]").name);
  const wanted = rows.length + (rows.at(-1) === "" ? 0 : 1); // it ends with a blank one
  while (list.children.length < wanted) list.append(list.lastElementChild.cloneNode(true));
  while (list.children.length > wanted) list.firstElementChild.remove();
}

function restore(form) {
  const draft = read(nameOf(form));
  if (!draft) return;
  const values = new URLSearchParams(draft.values);
  // A draft whose recipient was changed comes back on a reload, but not on a new tap of the first one.
  const isNewTap = performance.getEntriesByType("navigation")[0].type === "navigate";
  if (isNewTap && tappedFields(form).some(([name]) => `${values.getAll(name)}` !== `${tapped.getAll(name)}`)) return;
  store(form, draft);
  listAgain(draft.chosen ?? []);
  for (const list of form.querySelectorAll(".growing")) makeRoom(list, values);
  const left = Object.fromEntries([...values.keys()].map((name) => [name, values.getAll(name)]));
  for (const field of typed(form)) {
    if (field.type === "checkbox" || field.type === "radio") field.checked = values.getAll(field.name).includes(field.value);
    else field.value = left[field.name]?.shift() ?? field.value;
  }
  for (const field of [form, ...form.querySelectorAll("input:checked")]) field.closest("details")?.setAttribute("open", "");
  if (!draft.sentWith) form.prepend(document.getElementById("draft-kept").content.cloneNode(true));
}

document.addEventListener("input", ({ target: { form } }) => form && keep(form));

document.addEventListener("reset", ({ target: form }) => {
  if (!form.dataset.keep) return;
  drop(nameOf(form));
  form.querySelector(".draft")?.remove();
});

// The browser may bring back a page whose draft has gone through since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  dropSent();
  kept().filter((form) => !read(nameOf(form))).forEach(forget);
});

addEventListener("storage", ({ key }) => key === SENT && dropSent());

// Of two tabs with a draft of the same form, the one that is closed needs the copy.
addEventListener("pagehide", () => {
  dropSent();
  for (const form of kept()) if (nameOf(form) in sessionStorage) store(form, read(nameOf(form)));
});

dropSent();
kept().forEach(restore);
