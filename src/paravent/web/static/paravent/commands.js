// The command box. It only ever follows a link, so nothing is done until a form is sent.
import { listFor, matching } from "./matches.js";
import { fetchPage } from "./partial_lists.js";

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

function choicesOn(page) {
  const links = [...page.querySelectorAll("section a[href]:not([download])")];
  return links.map((link) => ({ title: titleOf(link), note: link.closest("section").title, href: link.getAttribute("href") }));
}

const distinct = (choices) => [...new Map(choices.map((each) => [`${each.title} ${each.href}`, each])).values()];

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
  let choices = [];

  async function load(query = "") {
    const page = await fetchPage(dialog.dataset.source + query).catch(() => null);
    status.textContent = page ? "" : status.dataset.failed;
    if (page) choices = distinct([...choices, ...choicesOn(page)]);
    return page;
  }

  const isPartial = (await load())?.querySelector("[data-partial]");

  function search() {
    const query = box.value.trim();
    const href = `${dialog.dataset.search}?${new URLSearchParams({ search: query })}`;
    show([...matching(choices, query), ...(query ? [{ title: dialog.dataset.everywhere, note: query, href }] : [])]);
  }

  // In a crowd, the server gives the characters that match. An Enter waits for them too.
  let awaited = "";
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== box || !awaited) return;
    event.preventDefault();
    event.stopPropagation();
    entered = true;
  }, { capture: true });

  async function searchAll() {
    search();
    const typed = awaited = isPartial ? box.value.trim() : "";
    if (typed) {
      await load(`?${new URLSearchParams({ names: typed })}`);
      if (awaited !== typed) return;
      awaited = "";
      search();
    }
    if (entered && dialog.open && choices.length) list.firstElementChild.click();
  }

  box.addEventListener("input", () => {
    entered = false;
    searchAll();
  });
  await searchAll();
}
