// One NPC is kept under its own name, but a group needs one.
const field = document.getElementById("name");

function requireForGroup() {
  field.required = field.form.querySelectorAll("[name=npc]:checked").length > 1;
}

field.form.addEventListener("change", requireForGroup);
addEventListener("pageshow", requireForGroup);
