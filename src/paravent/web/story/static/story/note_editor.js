// The editor of a note: its toolbar, its pictures and its tags.
import { suggestNames } from "./name_suggestions.js";
import { ACCEPTED, upload } from "./upload.js";

const [form, text, tags, pictures, problem, save] = ["editor", "text", "tags", "pictures", "upload-problem", "save"].map((id) => document.getElementById(id));
const onTap = (selector, handler) => form.querySelectorAll(selector).forEach((button) => button.addEventListener("click", () => handler(button)));
const tellOfInput = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

// Of the two ways, only the older one can be undone.
function write(words, start = text.selectionStart, end = text.selectionEnd) {
  text.focus();
  text.setSelectionRange(start, end);
  if (document.execCommand("insertText", false, words)) return;
  text.setRangeText(words, start, end, "end");
  tellOfInput(text);
}

function surround(before, after, start = text.selectionStart, end = text.selectionEnd) {
  while (end > start && text.value[end - 1] === " ") end -= 1;
  write(before + text.value.slice(start, end) + after, start, end);
  text.setSelectionRange(start + before.length, end + before.length);
}

onTap("[data-around]", ({ dataset: { around } }) => surround(around, around));
onTap("#add-link", () => (text.selectionStart < text.selectionEnd ? surround("[[", "]]") : write("[[")));
suggestNames(text, write);

// A mark takes a line of its own, so whole lines are hidden.
onTap("#add-passage", ({ dataset: { opening, closing } }) => {
  const { value, selectionStart, selectionEnd } = text;
  const isSelection = selectionStart < selectionEnd;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", isSelection ? selectionEnd - 1 : selectionEnd);
  if (isSelection || start === end) surround(`${opening}\n`, `\n${closing}`, start, end);
  else surround(`\n${opening}\n`, `\n${closing}`, end, end);
});

// A sign holds the picture's place, since the cursor may leave a passage while the picture is on its way.
let sent = 0;
let underWay = 0;

async function addPicture(file) {
  const sign = `⏳${(sent += 1)}⏳`;
  write(`${sign}\n`, text.selectionEnd);
  underWay += 1;
  save.disabled = true;
  let words = "";
  try {
    const { id, title, media } = await upload(file);
    words = `${media === "picture" ? "!" : ""}[${title.replace(/[[\]\\`]/g, "\\$&")}](attachment:${id})`;
  } catch ({ message }) {
    Object.assign(problem, { textContent: `${file.name} — ${message}`, hidden: false });
  }
  const at = text.value.indexOf(sign);
  if (at >= 0) text.setRangeText(words, at, at + sign.length, "preserve");
  tellOfInput(text);
  underWay -= 1;
  save.disabled = underWay > 0;
}

function addPictures(files, event) {
  if (!files.length) return;
  event.preventDefault();
  problem.hidden = true;
  [...files].forEach(addPicture);
}

pictures.accept = ACCEPTED;
onTap("#add-picture", () => pictures.click());
pictures.addEventListener("change", (event) => {
  addPictures(pictures.files, event);
  pictures.value = "";
});
text.addEventListener("paste", (event) => {
  // A word processor adds a picture of the text that was copied.
  const { types, files } = event.clipboardData;
  if (!(types.includes("text/plain") && types.includes("text/html"))) addPictures(files, event);
});
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => addPictures(event.dataTransfer.files, event));

onTap("[data-tag]", ({ textContent }) => {
  const typed = tags.value.split(",").map((tag) => tag.trim()).filter(Boolean);
  tags.value = (typed.includes(textContent) ? typed.filter((tag) => tag !== textContent) : [...typed, textContent]).join(", ");
  tellOfInput(tags);
});

// The server cuts off a very long request, with no page to explain it.
function checkLength() {
  text.setCustomValidity([...text.value].length > text.dataset.longest ? text.dataset.tooLong : "");
  return text.reportValidity();
}

form.addEventListener("htmx:confirm", (event) => checkLength() || event.preventDefault());
text.addEventListener("input", () => text.setCustomValidity(""));
form.addEventListener("reset", () => text.setCustomValidity(""));

// Where a new note is, once it is written.
document.addEventListener("written", ({ detail }) => { form.dataset.then = detail.page; });
