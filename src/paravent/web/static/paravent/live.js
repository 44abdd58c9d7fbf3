// Follows the campaign's stream. A browser allows six connections per host, so a hidden tab lets go of its own.
const RETRY_MS = 1500;

export function follow(url) {
  const offline = document.getElementById("offline");
  let stream, retry;

  function close() {
    clearTimeout(retry);
    stream?.close();
  }

  function open() {
    close();
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.onmessage = () => {
      offline.hidden = true;
      htmx.trigger(document.body, "changed");
    };
    stream.onerror = async () => {
      close();
      // A stream also ends when the seat changes, which is no outage.
      const health = await fetch("/health").catch(() => null);
      offline.hidden = Boolean(health?.ok);
      if (health?.ok) htmx.trigger(document.body, "changed");
      retry = setTimeout(open, RETRY_MS);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();
}
