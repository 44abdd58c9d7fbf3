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

function likelyReply(part) {
  if (part.matches("[hx-select^='#'], [hx-select-oob]")) return asWritten(document.documentElement.outerHTML);
  return asWritten(part.matches("[hx-swap=outerHTML]") ? `${part.outerHTML}\n` : part.innerHTML);
}

// Each part's latest reply. The first is read from the page now, before other scripts add to it.
const held = new WeakMap([...document.querySelectorAll(LIVE)].map((part) => [part, likelyReply(part)]));
const requests = new WeakMap();

// Once a part has been touched, or something in it has made a request of its own, it may no longer show what was sent.
const shown = new Map();
const forgetAround = (element) => shown.forEach((_, part) => (part.contains(element) || !part.isConnected) && shown.delete(part));
for (const type of ["pointerdown", "keydown", "click", "input"]) addEventListener(type, ({ target }) => forgetAround(target), { capture: true });

on("htmx:configRequest", ({ detail }) => {
  const { elt, headers, triggeringEvent } = detail;
  if (!shown.has(elt) || triggeringEvent?.type !== "changed") forgetAround(elt);
  if (!elt.matches(LIVE)) return;
  const request = holding(held.get(elt) ?? likelyReply(elt));
  Object.assign(headers, request.headers);
  requests.set(detail, request);
});

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const request = requests.get(requestConfig);
  if (!request || xhr.status !== 200) return;
  request.text = detail.serverResponse = request.whole(detail.serverResponse, xhr.getResponseHeader("Content-Type"));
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
