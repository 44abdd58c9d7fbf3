// A step of a character in the making: plus and minus beside each number. The points are counted by the server.
const form = document.getElementById("form");
const stepper = document.getElementById("stepper").content.firstElementChild;

function addSteppers() {
  for (const input of form.querySelectorAll(":is(.number, .score, .rated) > [type=number]")) {
    const buttons = stepper.cloneNode(true);
    input.replaceWith(buttons);
    buttons.firstElementChild.after(input);
  }
}

// On the window, since quick taps are meant here and the page would take them for a double-click.
addEventListener("click", ({ target }) => {
  const button = target.closest(".stepper > button");
  if (!button) return;
  const input = button.parentNode.querySelector("input");
  input.value ||= Number(input.placeholder) || 0;
  input.stepUp(Number(button.dataset.by));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}, { capture: true });

form.addEventListener("submit", ({ submitter }) => {
  if (submitter) form.dataset.then = submitter.value;
});

// A page that the browser brings back shows the step as it was before it was saved.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("htmx:afterSwap", addSteppers);
addSteppers();
