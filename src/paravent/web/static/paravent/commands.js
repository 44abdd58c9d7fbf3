// The command box. It only ever follows a link, so nothing is done until a form is sent.
import { fetchWhenFree } from "./busy.js";
import { within } from "./deadlines.js";
import { listFor, matching } from "./matches.js";

// Gives a new dialog, which leaves the page when it is closed.
export function openDialog(id) {
  document.querySelector("dialog.keyboard")?.close();
  const dialog = document.getElementById(id).content.firstElementChild.cloneNode(true);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  document.querySelector(".menu").open = false;
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// The words of a link or a button, without a tab's count of unread mail.
export function titleOf(element) {
  const parts = [...element.childNodes].filter((node) => !node.matches?.(".count"));
  return parts.map((node) => node.textContent.trim()).filter(Boolean).join(" · ");
}

async function load(source) {
  const reply = await fetchWhenFree(source, () => ({ redirect: "error", signal: within(10_000) }));
  if (!reply.ok) throw new Error(reply.statusText);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const links = [...page.querySelectorAll("section a[href]:not([download])")];
  const choices = links.map((link) => ({ title: titleOf(link), note: link.closest("section").title, href: link.getAttribute("href") }));
  return [...new Map(choices.map((each) => [`${each.title} ${each.href}`, each])).values()];
}

export async function openCommands() {
  const dialog = openDialog("command-box");
  const [box, status] = ["input", "[role=status]"].map((selector) => dialog.querySelector(selector));
  const { list, show } = listFor(box, ({ href }) => {
    dialog.close();
    location.assign(href);
  });
  dialog.append(list);

  // An Enter that comes before the list is meant for what the list will hold.
  let entered = false;
  box.addEventListener("keydown", ({ key }) => {
    entered = key === "Enter";
    if (key === "Escape") dialog.close(); // a search box would only empty itself
  });
  const choices = await load(dialog.dataset.source).catch(() => {
    status.textContent = status.dataset.failed;
    return [];
  });

  function search() {
    const query = box.value.trim();
    const href = `${dialog.dataset.search}?${new URLSearchParams({ search: query })}`;
    show([...matching(choices, query), ...(query ? [{ title: dialog.dataset.everywhere, note: query, href }] : [])]);
  }

  box.addEventListener("input", search);
  search();
  if (entered && dialog.open && choices.length) list.firstElementChild.click();
}
