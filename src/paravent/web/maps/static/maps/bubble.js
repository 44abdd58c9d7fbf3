// What the server makes of a gesture on the map, and the box in which that is said.
import { fetchWhenFree } from "../paravent/busy.js";
import { within } from "../paravent/deadlines.js";

// Asks one question at a time, and then only the latest. An answer to any other is null.
export class Questions {
  ask(url, fields) {
    const address = `${url}?${new URLSearchParams(fields)}`;
    if (address === this.address) return this.answer;
    const isLatest = () => this.answer === answer;
    const fetched = () => fetchWhenFree(address, () => ({ signal: within() })).then((reply) => (reply.ok ? reply.json() : Promise.reject())).catch(() => {
      if (isLatest()) this.address = "";
      return { refusal: document.getElementById("map-icons").dataset.noReply };
    });
    const answer = Promise.resolve(this.answer).then(() => isLatest() && fetched()).then((found) => (isLatest() ? found : null));
    Object.assign(this, { address, answer });
    return answer;
  }

  forget() {
    Object.assign(this, { address: "", answer: null });
  }
}

function make(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

export class Bubble {
  constructor(view) {
    this.view = view;
    this.element = view.frame.querySelector(".map-bubble");
  }

  // It keeps to the half of the map that the point is not in, and so out from under the finger.
  say({ title, lines = [], warning, refusal }, point) {
    const { top, height } = this.view.element.getBoundingClientRect();
    const parts = [["title", title], ...lines.map((each) => ["", each]), ["warning", warning || refusal]].filter(([, text]) => text);
    this.element.replaceChildren(...parts.map(([name, text]) => make("p", name, text)));
    this.element.classList.toggle("low", this.view.onScreen(point).y < top + height / 2);
    this.element.hidden = false;
    this.view.say(parts.map(([, text]) => text).join(". "));
  }

  // Gives the choice that is made, or null.
  choose(choices) {
    const row = make("div", "row", "");
    const { cancel } = document.getElementById("map-icons").dataset;
    return new Promise((resolve) => {
      this.dismissed = () => resolve(null);
      for (const choice of [...choices, null]) {
        const button = row.appendChild(make("button", choice === choices[0] ? "small primary" : "small", choice?.label ?? cancel));
        button.addEventListener("click", () => {
          resolve(choice);
          this.hide();
        });
      }
      this.element.append(row);
      row.firstChild.focus({ preventScroll: true });
    });
  }

  hide() {
    if (this.element.contains(document.activeElement)) this.view.element.focus({ preventScroll: true });
    this.element.hidden = true;
    this.element.replaceChildren();
    this.dismissed?.();
  }
}

export const send = (view, { url, values }) => htmx.ajax("POST", url, { source: view.element, target: "#notice", values: JSON.parse(values) }).catch(() => {});
