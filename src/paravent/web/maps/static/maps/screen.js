// The table's screen. Nobody tends it, so it keeps asking until the server answers, or says that its link is closed.
import { holding } from "../paravent/pieces.js";

const RETRY_MS = 2000;
const CHECK_MS = 15_000; // a stream can stay silent, rather than fail, when the wi-fi goes
const SMALLEST_NOTE = 0.7; // of the usual size. A longer note scrolls by itself
const SCROLL = { pixels: 1, ms: 45, rest: 150 };

const address = document.body.dataset.screen;
const offline = document.getElementById("offline");
let stream, retry, map;
let drawn = "";
let underWay = Promise.resolve();

function listen() {
  clearTimeout(retry);
  stream?.close();
  stream = new EventSource(`${address}/live`);
  stream.onmessage = () => refresh();
  stream.addEventListener("ping", async ({ data }) => (await map)?.showPing(JSON.parse(data)));
  stream.onerror = () => {
    stream.close();
    refresh();
    retry = setTimeout(listen, RETRY_MS);
  };
}

// One at a time, so that an older reply never replaces a newer. It resolves to whether the page was behind.
function refresh() {
  underWay = underWay.then(fetchParts).catch(() => { offline.hidden = false; });
  return underWay;
}

async function fetchParts() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), CHECK_MS);
  const { headers, whole } = holding(drawn);
  const reply = await fetch(`${address}/parts`, { headers, signal: patience.signal });
  // A proxy may answer 404 too while the server is down, and its page would never come back by itself.
  if (reply.status === 404 && (await reply.text()).includes("screen-closed")) return void location.reload();
  if (!reply.ok) throw new Error(reply.statusText);
  const wasOffline = !offline.hidden;
  offline.hidden = true;
  const html = whole(await reply.text(), reply.headers.get("Content-Type"));
  if (html === drawn) return wasOffline;
  draw(html);
  drawn = html;
  return true;
}

// A part that has not changed is left alone, or its dice would land again and its picture blink.
function draw(html) {
  for (const part of [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children]) {
    const before = document.getElementById(part.id);
    part.drawnFrom = part.outerHTML;
    if (before.drawnFrom !== part.drawnFrom) before.replaceWith(part);
  }
  const hasMap = Boolean(document.getElementById("map-data").dataset.map);
  document.getElementById("map-frame").hidden = !hasMap;
  if (hasMap) (map ??= import("./screen_map.js")).then(({ showMap }) => showMap());
  fit();
}

function fit() {
  const note = document.querySelector("#handout .markdown");
  for (let size = 1.3; note && size >= SMALLEST_NOTE; size -= 0.05) {
    note.style.fontSize = `${size}rem`;
    if (note.scrollHeight <= note.clientHeight) break;
  }
  const current = document.querySelector("#order [aria-current]");
  if (current) current.parentElement.scrollTop = current.offsetTop - current.offsetHeight * 1.2;
}

function scrollNote() {
  const note = document.querySelector("#handout .markdown");
  if (!note) return;
  note.step = ((note.step ?? 0) + SCROLL.pixels) % (note.scrollHeight - note.clientHeight + 2 * SCROLL.rest);
  note.scrollTop = note.step - SCROLL.rest;
}

// Only on https. Elsewhere the device's own settings decide when it sleeps.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

setInterval(async () => (await refresh()) && listen(), CHECK_MS);
setInterval(scrollNote, SCROLL.ms);
addEventListener("resize", fit);
document.addEventListener("load", fit, { capture: true });
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
refresh();
listen();
