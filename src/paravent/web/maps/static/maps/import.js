// Choosing a map's file, or dropping one on the page, imports it.
import { follow, send, whileBusy } from "./preparation.js";

const { url, map, underWay, most, tooLarge } = document.getElementById("map-import").dataset;
const chooser = document.getElementById("map-file");
const button = document.getElementById("pick-map-file");

function take(file) {
  if (!file) return;
  whileBusy(button, () => {
    if (file.size > most * 10 ** 6) throw new Error(tooLarge);
    return send(url, Object.entries({ map, file }));
  }).then(() => (chooser.value = "")); // so that the same file can be chosen again
}

button.addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => take(chooser.files[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  take(event.dataTransfer.files[0]);
});
if (underWay) whileBusy(button, () => follow({ progress: underWay }));
