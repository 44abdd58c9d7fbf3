// Sends the chosen files one by one. A game master who sent a single one goes on to show it.
import { ACCEPTED, upload } from "./upload.js";

const picker = document.getElementById("add-files");
const list = document.getElementById("uploads");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function send(file, row) {
  row.className = "aside";
  row.textContent = `${file.name} — ${list.dataset.sending}`;
  try {
    const { id } = await upload(file);
    row.remove();
    htmx.trigger(document.body, "changed");
    return id;
  } catch ({ message }) {
    const again = element("button", { className: "small", textContent: list.dataset.again, onclick: () => send(file, row) });
    row.className = "errorlist";
    row.replaceChildren(`${file.name} — ${message} `, again);
  }
}

picker.accept = ACCEPTED;
picker.addEventListener("change", async () => {
  const waiting = [...picker.files].map((file) => [file, element("p", { className: "aside", textContent: file.name })]);
  picker.value = "";
  list.append(...waiting.map(([, row]) => row));
  let id;
  for (const [file, row] of waiting) id = await send(file, row);
  if (id && waiting.length === 1 && picker.dataset.page && !list.querySelector(".aside")) location.assign(picker.dataset.page + id);
});

// Leaving now would drop the files that are still to be sent.
addEventListener("beforeunload", (event) => list.querySelector(".aside") && event.preventDefault());
