// On plain HTTP there is no clipboard API; copying a selection works everywhere.
export function copy(button) {
  const holder = Object.assign(document.createElement("textarea"), {
    value: button.dataset.copy,
    readOnly: true,
    className: "unseen",
  });
  button.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  button.focus();
  if (!copied) {
    prompt(button.title, button.dataset.copy);
    return;
  }
  const label = button.lastChild;
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.copied;
  setTimeout(() => (label.textContent = button.dataset.label), 1500);
}
