// A file chosen in a scene's form is stored at once, and ticked among its handouts.
import { ACCEPTED, upload } from "./upload.js";

function tick(form, { id, name }) {
  let box = [...form.querySelectorAll("[name=attachments]")].find(({ value }) => value === id);
  if (!box) {
    const row = document.getElementById("added-file").content.cloneNode(true);
    box = Object.assign(row.querySelector("input"), { value: id });
    row.querySelector("span").textContent = name;
    document.getElementById("added-files").append(row);
  }
  box.checked = true;
  box.closest("details")?.setAttribute("open", "");
  box.dispatchEvent(new Event("input", { bubbles: true })); // for the draft
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "add-files") target.accept = ACCEPTED;
});

document.addEventListener("change", async ({ target }) => {
  if (target.id !== "add-files") return;
  const { form } = target;
  const [save, status] = [form.querySelector("button.primary"), document.getElementById("add-files-status")];
  const faults = [];
  save.disabled = target.disabled = true;
  status.textContent = status.dataset.sending;
  for (const file of target.files) {
    await upload(file).then((stored) => tick(form, stored), ({ message }) => faults.push(`${file.name} — ${message}`));
  }
  status.textContent = faults.join(" ");
  save.disabled = target.disabled = false;
  target.value = "";
});
