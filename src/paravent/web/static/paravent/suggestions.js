// Shows the figures that the server suggests. A blank field takes its suggestion, so none is ever written into.
const source = () => document.getElementById("suggestions"); // a refusal may draw the fields anew
const form = source().closest("form");

function show(figure) {
  const [input, shown, button] = ["input", "[data-figure-of]", "button"].map((part) => figure.querySelector(part));
  const latest = source().querySelector(`[data-figure-of=${input.name}]`) ?? shown;
  shown.replaceWith(latest);
  input.placeholder = latest.dataset.total;
  input.setAttribute("aria-describedby", `${input.id}-suggested ${input.id}_error`);
  button.hidden = ["", latest.dataset.total].includes(input.value);
}

const showAll = () => form.querySelectorAll(".figure").forEach(show);
form.addEventListener("htmx:afterSwap", showAll);
form.addEventListener("input", showAll);
showAll();

form.addEventListener("click", ({ target }) => {
  if (!target.matches(".figure button")) return;
  const input = target.closest(".figure").querySelector("input");
  input.value = "";
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// The browser, or a kept draft, may fill the form in with no event.
for (const event of ["pageshow", "reset"]) addEventListener(event, () => setTimeout(() => htmx.trigger(source(), "renew")));
