// Opens a picture, lets it be cropped, and sends the square alone.
import { cropper } from "./cropper.js";
import { sendFile } from "./upload.js";

const part = (id) => document.getElementById(id);
const given = part("choose-portrait").dataset;
const [canvas, picker, pick, save, fault] = ["crop", "portrait-file", "pick-portrait", "save-portrait", "portrait-fault"].map(part);
const show = cropper(canvas, part("crop-zoom"));

// After a failure the picture is still framed as it was, and can be sent again.
async function attempt(status, work) {
  part("portrait-status").textContent = status;
  fault.hidden = pick.disabled = save.disabled = true;
  try {
    await work();
  } catch ({ message }) {
    Object.assign(fault, { textContent: message, hidden: false });
  }
  part("portrait-status").textContent = "";
  pick.disabled = save.disabled = false;
}

// The server redraws what this browser cannot read, such as HEIC, and keeps none of it.
async function decoded(file) {
  try {
    return await createImageBitmap(file, { imageOrientation: "from-image" });
  } catch {
    return createImageBitmap(await (await sendFile(file, given.readable)).blob());
  }
}

pick.addEventListener("click", () => picker.click());

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  await attempt(given.opening, async () => {
    show(await decoded(file));
    part("current-portrait").hidden = true;
    part("cropper").hidden = save.hidden = false;
    pick.classList.remove("primary");
    canvas.focus();
  });
  picker.value = "";
});

save.addEventListener("click", () => attempt(given.saving, async () => {
  await sendFile(await new Promise((done) => canvas.toBlob(done)), given.save);
  location.replace(given.back);
}));
