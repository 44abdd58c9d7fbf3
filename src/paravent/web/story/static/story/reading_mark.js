// Tells the server how far the journal has been read: up to the first unread entry that has not been on screen.
import { within } from "../paravent/deadlines.js";

const GLANCE_MS = 700;
const state = () => document.getElementById("unread");
const unread = () => state().dataset.unread.split(" ").filter(Boolean);

const inSight = new Set();
const seen = new Set();
let told, timer;

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
  timer ??= setTimeout(look, GLANCE_MS);
}, { rootMargin: "-60px 0px" });

function watch() {
  watcher.disconnect();
  inSight.clear();
  for (const each of document.querySelectorAll("[data-reads]")) watcher.observe(each);
}

function look() {
  timer = undefined;
  if (document.hidden) return;
  for (const id of [...inSight].flatMap(({ dataset }) => dataset.reads.split(" "))) seen.add(id);
  for (const id of state().dataset.own.split(" ")) seen.add(id);
  const gap = unread().findIndex((id) => !seen.has(id));
  const last = (gap < 0 ? unread() : unread().slice(0, gap)).at(-1);
  state().classList.toggle("read", gap < 0);
  if (last && last !== told) tell(last);
}

async function tell(entry) {
  told = entry;
  const body = new URLSearchParams({ entry, csrfmiddlewaretoken: document.body.dataset.csrf });
  const reply = await fetch(state().dataset.address, { method: "POST", body, keepalive: true, signal: within() }).catch(() => null);
  if (!reply?.ok) told = undefined;
}

// The mark stays where it was drawn while the person reads on. It moves once they have been away.
let marked = state().dataset.marked;

document.addEventListener("htmx:configRequest", ({ detail: { elt, headers } }) => {
  if (state().contains(elt)) marked = "";
  else if ((elt.contains(state()) || elt.id === "stage") && marked !== undefined) headers["X-Reading-Mark"] = marked;
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.contains(state()) && !document.hidden) marked ??= state().dataset.marked;
  watch();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return watch();
  marked = undefined;
});

// On a phone the table's journal is far down, so someone who comes back is offered the same link at once.
const resume = state().querySelector("a");
if (resume && document.body.matches(".at-table") && !document.querySelector("#notice .result")) {
  Object.assign(document.querySelector("#to-journal a"), { href: resume.href, hidden: false });
}

const opened = document.querySelector("#posts .post[aria-current]");
if (opened && performance.getEntriesByType("navigation")[0].type === "navigate") {
  opened.scrollIntoView({ block: opened.offsetHeight > innerHeight / 2 ? "start" : "center" });
}
watch();
