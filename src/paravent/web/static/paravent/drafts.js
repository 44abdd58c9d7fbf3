// A form with data-keep survives a reload until it has gone through, and keeps the key with which it was first sent:
// a phone that lost the reply, and then the page, still pays once.
const nameOf = (form) => `draft:${location.pathname}:${form.dataset.keep}`;
const read = (form) => JSON.parse(sessionStorage.getItem(nameOf(form)) ?? "{}");
const write = (form, more) => sessionStorage.setItem(nameOf(form), JSON.stringify({ ...read(form), ...more }));
const typed = (form) => [...form.elements].filter(({ name, type }) => name && type !== "hidden");

export function keyFor(form, fresh) {
  if (!form.dataset.keep) return fresh;
  write(form, { key: read(form).key ?? fresh, values: [...new FormData(form)] });
  return read(form).key;
}

export function forget(form) {
  if (!form.dataset.keep) return;
  sessionStorage.removeItem(nameOf(form));
  form.reset();
}

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.dataset.keep) write(form, { values: [...new FormData(form)] });
});

for (const form of document.querySelectorAll("form[data-keep]")) {
  if (!read(form).values) continue;
  const values = new URLSearchParams(read(form).values);
  for (const field of typed(form)) {
    if (field.type === "checkbox" || field.type === "radio") field.checked = values.getAll(field.name).includes(field.value);
    else if (!field.defaultValue || field.type === "range") field.value = values.get(field.name) ?? field.value;
  }
  form.closest("details")?.setAttribute("open", "");
}
