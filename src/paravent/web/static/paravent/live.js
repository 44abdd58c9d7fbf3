// Turns what the campaign's connection hears into the page's own events.
import { connect, reachable } from "./connection.js";
import { sentPart, updateIn } from "./sent_parts.js";

const AWAITED_MS = 2000; // after which an update that the stream should have sent is asked for

export function follow(url) {
  const offline = document.getElementById("offline");
  let sending = 0;
  let held = null;
  let awaiting;

  // An action renews the page as it ends, so what the stream says of it meanwhile would only do that twice.
  function changed(detail) {
    if (sending > 0) held = detail;
    else renew(detail);
  }

  function renew(detail) {
    if (awaiting) sentPart.classList.remove("htmx-request");
    clearTimeout(awaiting);
    held = awaiting = null;
    htmx.trigger(document.body, "changed", detail);
  }

  document.addEventListener("acted", () => {
    if (!sentPart) return renew({});
    sentPart.classList.add("htmx-request");
    clearTimeout(awaiting);
    awaiting = setTimeout(() => renew(held ?? {}), held ? 0 : AWAITED_MS);
  });
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    sending += 1;
    xhr.addEventListener("loadend", () => {
      sending -= 1;
      if (held) changed(held);
    });
  });

  // Following a link now would swap the page for the browser's error page.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]");
    if (offline.hidden || !link) return;
    event.preventDefault();
    offline.animate({ opacity: [0.2, 1] }, 400);
    if (await reachable()) location.assign(link.href);
  });

  const handlers = {
    message: (data) => changed({ update: updateIn(data) }),
    shown: () => htmx.trigger(document.body, "shown"),
    ping: (data) => htmx.trigger(document.body, "map:ping", JSON.parse(data)),
  };
  const stamp = () => document.querySelector("[data-seen]")?.dataset.seen ?? "";
  const fellBehind = connect(url, handlers, stamp, sentPart?.getAttribute("hx-get"));

  // The stream may be alive, and the connection on which a part was fetched dead.
  document.addEventListener("unanswered", fellBehind);
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) => detail.requestConfig?.triggeringEvent?.type === "changed" && fellBehind());
  }
}
