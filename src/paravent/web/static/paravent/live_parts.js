// A part that follows "changed" is sent only the pieces that it lacks, and is left alone if nothing differs.
import { holding } from "./pieces.js";

const LIVE = "[hx-get][hx-trigger*='changed from:body']";
const on = (type, handler) => document.addEventListener(type, handler);

// A script cannot read its page's source, so this undoes the ways in which a browser spells it differently.
const asWritten = (html) => html
  .replace(/ (?!(?:alt|class|title|value)=)([\w-]+)=""/g, " $1")
  .replace(/><\/(?:circle|ellipse|line|path|polygon|polyline|rect)>/g, " />")
  .replace(/>[^<]+/g, (text) => text.replaceAll('"', "&quot;"))
  .replaceAll("'", "&#x27;")
  .replaceAll("&nbsp;", "\u00a0")
  .replace(/ (content|data-map)="(\{[^"]*)"/g, (_, name, json) => ` ${name}='${json.replaceAll("&quot;", '"')}'`);

const replacesItself = (part) => part.matches("[hx-swap=outerHTML]");

function likelyReply(part) {
  if (part.matches("[hx-select^='#'], [hx-select-oob]")) return asWritten(document.documentElement.outerHTML);
  return asWritten(replacesItself(part) ? `${part.outerHTML}\n` : part.innerHTML);
}

// Each part's latest reply. The first is read from the page now, before other scripts add to it.
const held = new WeakMap([...document.querySelectorAll(LIVE)].map((part) => [part, likelyReply(part)]));
const requests = new WeakMap();

// Once a part has been touched, or something in it has made a request of its own, it may no longer show what was sent.
const shown = new Map();
const forgetAround = (element) => shown.forEach((_, part) => (part.contains(element) || !part.isConnected) && shown.delete(part));
for (const type of ["pointerdown", "keydown", "click", "input"]) addEventListener(type, ({ target }) => forgetAround(target), { capture: true });

// At the table, the stage's request brings the other parts: see server/table_parts.py. A tap on the stage may replace
// that request, so each one asks for them until they have come.
const stage = document.getElementById("stage");
const ANOTHER_PART = /<template data-part="(\w+)"><\/template>/;
const markOf = (part, first) => (part === first ? "" : `<template data-part="${part.dataset.part}"></template>`);
let othersAreBehind = false;

on("htmx:confirm", (event) => {
  if (stage && event.target.matches("[data-part]") && event.detail.triggeringEvent?.type === "changed") event.preventDefault();
});
addEventListener("changed", () => { othersAreBehind = true; }, { capture: true });

on("htmx:configRequest", ({ detail }) => {
  const { elt, headers, triggeringEvent } = detail;
  if (!shown.has(elt) || triggeringEvent?.type !== "changed") forgetAround(elt);
  if (!elt.matches(LIVE)) return;
  const others = elt === stage && othersAreBehind ? [...document.querySelectorAll("[data-part]")] : [];
  const filled = [elt, ...others.filter((part) => !replacesItself(part))];
  const request = holding(filled.map((part) => markOf(part, elt) + (held.get(part) ?? likelyReply(part))).join(""));
  Object.assign(headers, request.headers);
  if (others.length) headers["Other-Parts"] = others.map(({ dataset }) => dataset.part).join(" ");
  requests.set(detail, { ...request, others });
});

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const request = requests.get(requestConfig);
  if (!request || xhr.status !== 200) return;
  const whole = request.whole(detail.serverResponse, xhr.getResponseHeader("Content-Type"));
  [request.text, ...request.brought] = request.others?.length ? whole.split(ANOTHER_PART) : [whole];
  detail.serverResponse = request.text;
  held.set(requestConfig.elt, request.text);
  if (shown.get(requestConfig.elt) === request.text) detail.shouldSwap = false;
});

on("htmx:afterSwap", ({ target, detail: { requestConfig } }) => {
  forgetAround(target);
  const text = requests.get(requestConfig)?.text;
  if (text === undefined) return;
  if (target !== requestConfig.elt) held.set(target, text); // the part has been replaced, and this is the new one
  else if (!target.matches("[hx-swap=none]")) shown.set(target, text);
});

on("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const { others, brought } = requests.get(requestConfig) ?? {};
  if (!brought?.length) return;
  othersAreBehind = false;
  for (let place = 0; place < brought.length; place += 2) {
    const part = others.find(({ dataset }) => dataset.part.split(":")[0] === brought[place]);
    if (part?.isConnected) swapIn(part, brought[place + 1], xhr);
  }
});

// With the events of a reply of its own, by which other scripts keep what is unfolded, focused or under a finger.
function swapIn(part, text, xhr) {
  htmx.trigger(part, "htmx:abort");
  const requestConfig = { elt: part, verb: "get", triggeringEvent: new Event("changed") };
  const detail = { xhr, requestConfig, target: part, serverResponse: text, shouldSwap: true };
  requests.set(requestConfig, { whole: () => text });
  if (!htmx.trigger(part, "htmx:beforeSwap", detail) || !detail.shouldSwap) return;
  const swapStyle = replacesItself(part) ? "outerHTML" : "innerHTML";
  htmx.swap(part, text, { swapStyle, settleDelay: 0 }, { eventInfo: detail, contextElement: part });
}
