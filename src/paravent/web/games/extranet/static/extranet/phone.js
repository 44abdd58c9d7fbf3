// Live updates leave a phone's forms alone, but say when what they offer has changed: a contact, an item, a price.
import { fetchWhenFree } from "../paravent/busy.js";
import { within } from "../paravent/deadlines.js";

const forms = document.getElementById("forms");
const edition = (page) => page.querySelector("[data-edition]")?.dataset.edition;
let drawn = edition(document);
let patched = drawn;

function isInUse(field) {
  if (field === document.activeElement || field.closest(".htmx-request")) return true;
  if (field.options) return field.selectedIndex > Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
  return field.checked !== field.defaultChecked || (field.value !== field.defaultValue && field.hasAttribute("name"));
}

const areInUse = () => [...forms.querySelectorAll("input, select, textarea")].some(isInUse);

// Nothing typed or chosen is touched: the lists only gain what they lack, each in its place.
function addChoices(fresh) {
  const valueOf = (choice) => (choice.querySelector("input") ?? choice).value;
  for (const list of fresh.querySelectorAll("select[id], .checkboxselectmultiple > div[id]")) {
    const shown = document.getElementById(list.id);
    const known = new Map([...(shown?.children ?? [])].map((choice) => [valueOf(choice), choice]));
    const chosen = shown?.value;
    [...list.children].forEach((choice, place) => {
      if (!known.has(valueOf(choice))) shown?.insertBefore(choice, shown.children[place] ?? null);
    });
    if (shown?.options) shown.value = chosen; // an option may come in already selected
  }
}

function redraw(fresh) {
  const unfolded = [...forms.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  for (const summary of fresh.querySelectorAll("summary")) summary.parentElement.open = unfolded.includes(summary.textContent);
  htmx.swap(forms, fresh.innerHTML, { swapStyle: "innerHTML" });
}

async function renew() {
  if (edition(document) === (areInUse() ? patched : drawn)) return;
  const text = await fetchWhenFree(location.href, () => ({ signal: within() })).then((reply) => reply.text()).catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  const fresh = page.getElementById("forms");
  if (!fresh) return;
  patched = edition(document);
  if (areInUse()) return addChoices(fresh);
  drawn = patched;
  redraw(fresh);
}

if (drawn) document.getElementById("refresh").addEventListener("htmx:afterSwap", renew);
