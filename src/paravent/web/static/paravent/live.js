// Follows the campaign's stream. A browser allows six connections per host, so a hidden tab lets go of its own.
const RETRY_MS = 1500;
const PATIENCE_MS = 4000;

const reachable = () => fetch("/health", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(({ ok }) => ok, () => false);

export function follow(url) {
  const offline = document.getElementById("offline");
  let stream, retry;
  let sending = 0;
  let held = false;
  let dropped = false;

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

  function close() {
    clearTimeout(retry);
    stream?.close();
  }

  function open() {
    close();
    if (document.hidden) return;
    // The stream begins with a change unless the page is up to date. After an outage, a part of it may not be.
    const seen = (!dropped && document.querySelector("[data-seen]")?.dataset.seen) || "";
    stream = new EventSource(`${url}?seen=${seen}`);
    stream.onopen = () => {
      offline.hidden = true;
      dropped = false;
    };
    stream.onmessage = changed;
    stream.addEventListener("shown", () => htmx.trigger(document.body, "shown"));
    stream.addEventListener("ping", ({ data }) => htmx.trigger(document.body, "map:ping", JSON.parse(data)));
    stream.onerror = check;
  }

  async function check() {
    close();
    dropped = true;
    // A stream also ends when the seat changes, which is no outage.
    offline.hidden = await reachable();
    if (offline.hidden) htmx.trigger(document.body, "changed");
    close();
    retry = setTimeout(open, RETRY_MS);
  }

  // A stream can stay silent, rather than fail, when the wi-fi goes.
  addEventListener("offline", check);

  // Following a link now would swap the page for the browser's error page.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]");
    if (offline.hidden || !link) return;
    event.preventDefault();
    offline.animate({ opacity: [0.2, 1] }, 400);
    if (await reachable()) location.assign(link.href);
  });

  document.addEventListener("visibilitychange", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}
