// Turns what the campaign's connection hears into the page's own events.
import { connect, reachable } from "./connection.js";

export function follow(url) {
  const offline = document.getElementById("offline");
  let sending = 0;
  let held = false;

  // An action renews the page as it ends, so what the stream says of it meanwhile would only do that twice.
  function changed() {
    held = sending > 0;
    if (!held) htmx.trigger(document.body, "changed");
  }

  document.addEventListener("acted", () => { held = false; });
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    sending += 1;
    xhr.addEventListener("loadend", () => {
      sending -= 1;
      if (held) changed();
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
    message: changed,
    shown: () => htmx.trigger(document.body, "shown"),
    ping: (data) => htmx.trigger(document.body, "map:ping", JSON.parse(data)),
  };
  const fellBehind = connect(url, handlers, () => document.querySelector("[data-seen]")?.dataset.seen ?? "");

  // The stream may be alive, and the connection on which a part was fetched dead.
  document.addEventListener("unanswered", fellBehind);
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) => detail.requestConfig?.triggeringEvent?.type === "changed" && fellBehind());
  }
}
