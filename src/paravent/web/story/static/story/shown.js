// What the game master shows opens over any page, and leaves that page as it is. It opens again until it is closed.
import { within } from "../paravent/deadlines.js";

const PATIENCE_MS = 10_000;
const page = document.body;
const seen = new Set();
const current = () => document.getElementById("shown");
const idsOf = (dialog) => dialog.dataset.handouts.trim().split(" ");
let latest;

async function ask() {
  const body = new URLSearchParams([["once-seat", page.dataset.sender], ...[...seen].map((id) => ["seen", id])]);
  const headers = { "X-CSRFToken": page.dataset.csrf };
  const reply = await fetch(page.dataset.handouts, { method: "POST", body, headers, keepalive: true, redirect: "error", signal: within(PATIENCE_MS) });
  if (reply.status > 500) throw new Error(reply.statusText); // a proxy's
  if (!reply.ok) return undefined;
  return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("shown");
}

// With no reply, the live connection starts afresh, and tells of the handout again.
async function renew() {
  const asked = (latest = ask().catch(() => void document.dispatchEvent(new Event("unanswered"))));
  const dialog = await asked;
  if (asked !== latest || dialog === undefined || dialog?.dataset.handouts === current()?.dataset.handouts) return;
  current()?.remove();
  if (dialog) open(document.adoptNode(dialog));
}

function open(dialog) {
  page.append(dialog);
  dialog.addEventListener("close", () => close(dialog));
  // Someone who is typing keeps the keyboard. Nor may their next key press a button.
  if (document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])")) {
    dialog.open = true;
  } else {
    dialog.showModal();
    dialog.focus();
  }
}

function close(dialog) {
  for (const id of idsOf(dialog)) seen.add(id);
  dialog.remove();
  return renew();
}

document.addEventListener("shown", renew);
// It may have been taken back, or closed in another tab.
document.addEventListener("changed", () => current() && renew());
document.addEventListener("visibilitychange", () => !document.hidden && current() && renew());
document.addEventListener("keydown", ({ key }) => key === "Escape" && current()?.close());

// The next page would open it again, unless the server is told first.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("#shown a[href]:not([target], [download])");
  if (!link) return;
  event.preventDefault();
  await close(current());
  location.assign(link.href);
});

if ("unseen" in page.dataset) renew();
