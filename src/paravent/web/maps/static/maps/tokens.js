// Tokens. Each keeps its element from one update to the next, so that it glides to its new square.
import { UNIT, centreOfToken, classes, nameOf, svg } from "./drawing.js";

const MOST_STATES = 3;

function healthBar(share) {
  const level = share > 0.6 ? "good" : share > 0.3 ? "fair" : "poor";
  const bar = (name, width) => svg("rect", { class: name, x: -36, y: 38, width, height: 11, rx: 5 });
  return svg("g", { class: "token-health" }, bar("empty", 72), bar(level, 72 * share));
}

function stateMark(state, index, { length }) {
  const angle = (-50 + 42 * index) * (Math.PI / 180);
  const [longestWord] = state.split(" ").sort((a, b) => b.length - a.length);
  const sign = index === MOST_STATES - 1 && length > MOST_STATES ? "+" : longestWord.charAt(0).toUpperCase();
  const transform = `translate(${42 * Math.cos(angle)} ${42 * Math.sin(angle)})`;
  return index < MOST_STATES && svg("g", { class: "token-state", transform }, svg("circle", { r: 14 }), svg("text", {}, sign));
}

export function figure({ side, picture, label, health, states, down }) {
  return svg("g", { transform: `scale(${side})` },
    svg("circle", { class: "halo", r: 53 }),
    svg("circle", { class: "ring", r: 45 }),
    svg("circle", { class: "face", r: 37 }),
    picture && svg("image", { href: picture, x: -37, y: -37, width: 74, height: 74, "clip-path": "url(#map-face)" }),
    down && svg("path", { class: "cross", d: "M-27-27L27 27M27-27L-27 27" }),
    svg("text", { class: classes("label", label.length > 2 && "long", picture && "under") }, label),
    health !== null && healthBar(health),
    ...states.map(stateMark));
}

export function putAt(element, [x, y]) {
  element.style.transform = `translate(${x * UNIT}px, ${y * UNIT}px)`;
}

export const kindOf = (token) => classes(token.foe && "foe", token.down && "down", token.hidden && "unseen-token");

export function drawTokens(group, { tokens, turn }) {
  const before = new Map([...group.children].map((element) => [element.dataset.token, element]));
  for (const token of tokens) {
    const element = before.get(token.id) ?? group.appendChild(svg("g", { "data-token": token.id }));
    const { x, y, ...look } = token;
    before.delete(token.id);
    if (element.look !== JSON.stringify(look)) element.replaceChildren(figure(token));
    if (token.down && !element.matches(".down")) group.prepend(element); // under whoever stands over them
    element.look = JSON.stringify(look);
    element.setAttribute("class", classes("token", kindOf(token), token.id === turn && "up"));
    element.dataset.at = nameOf([x, y]);
    putAt(element, centreOfToken(token));
  }
  for (const gone of before.values()) gone.remove();
}
