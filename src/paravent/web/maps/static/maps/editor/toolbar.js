// The tools, their options and their hints. The page holds them all, and this shows those of the tool in hand.
const TOLD_MS = 5000;

export function openToolbar(editor, { onTool }) {
  const form = editor.querySelector("form");
  const { tool, target, free, state, radius, bank, depth, only, in_secret } = form.elements;
  const [told, doorPanel, saving] = ["told", "door", "saving"].map((name) => document.getElementById(`editor-${name}`));
  const all = (selector) => [...editor.querySelectorAll(selector)];
  const groupOf = (input) => input.closest("[data-group]").dataset.group;
  const inHand = () => form.querySelector("[name=tool]:checked");
  const lastUsed = {};
  let timer;

  function showTool() {
    const group = groupOf(inHand());
    lastUsed[group] = inHand();
    for (const each of all("[data-group]")) each.classList.toggle("current", each.dataset.group === group);
    for (const each of all("[data-opens]")) each.setAttribute("aria-pressed", each.dataset.opens === group);
    for (const each of all("[data-tools]")) each.hidden = !each.dataset.tools.split(" ").includes(tool.value);
    history.replaceState(null, "", `?tool=${tool.value}`);
  }

  function tell(words, { refusal = false } = {}) {
    clearTimeout(timer);
    told.textContent = words;
    told.classList.toggle("refused", refusal);
    if (!refusal) timer = setTimeout(() => told.replaceChildren(), TOLD_MS);
  }

  function changeTool() {
    showTool();
    tell("");
    onTool();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", (event) => event.target.name === "tool" && changeTool());
  told.addEventListener("click", () => tell(""));
  for (const button of all("[data-opens]")) {
    button.addEventListener("click", () => {
      const group = button.dataset.opens;
      (lastUsed[group] ?? form.querySelector(`[data-group=${group}] input`)).checked = true;
      changeTool();
    });
  }
  showTool();

  return {
    tell,
    take(name) {
      tool.value = name;
      changeTool();
    },
    options: () => ({
      tool: tool.value,
      free: free.checked,
      state: state.value,
      radius: Number(radius.value),
      bank: Number(bank.value),
      depth: Number(depth.value),
      only: only.value,
      target: target.value,
      in_secret: in_secret.checked,
    }),
    chooseToken({ id }) {
      target.value = id;
      in_secret.checked = false; // moving a token does not hide it
    },
    showBegun(begun) {
      editor.classList.toggle("begun", Boolean(begun));
    },
    showSaving(how) {
      editor.dataset.saving = how;
      if (saving.textContent !== (saving.dataset[how] ?? "")) saving.textContent = saving.dataset[how] ?? "";
    },
    showDoor(door) {
      doorPanel.hidden = !door;
      for (const button of doorPanel.querySelectorAll("[value]")) button.setAttribute("aria-pressed", button.value === door?.state);
      // Once the press that chose the door has given the focus to the map.
      if (door) setTimeout(() => doorPanel.querySelector("[aria-pressed=true]").focus({ preventScroll: true }));
    },
    // What a live update brings, beside the map.
    renew(news) {
      for (const { dataset, innerHTML } of news.querySelectorAll("template[data-for]")) {
        const part = document.getElementById(dataset.for);
        const { value } = part;
        if (part.innerHTML !== innerHTML) part.innerHTML = innerHTML;
        if (value) part.value = value;
      }
    },
  };
}
