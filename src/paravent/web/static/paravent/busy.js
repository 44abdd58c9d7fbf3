// A busy server answers 503 with `Retry-After`, and has done nothing. What only reads is asked for again, with no word.

// Up to twice as long, so that phones turned away together do not come back together.
export const spread = (ms) => ms * (1 + Math.random());

// In milliseconds, for a reply of `fetch` or of htmx. It is 0 for any other answer, such as a proxy's own 503.
export function delayAskedBy(reply) {
  if (reply.status !== 503) return 0;
  const seconds = Number(reply.headers ? reply.headers.get("Retry-After") : reply.getResponseHeader("Retry-After"));
  return seconds > 0 ? spread(1000 * seconds) : 0;
}

// `options` is called for each try, which has a deadline of its own.
export async function fetchWhenFree(address, options) {
  const reply = await fetch(address, options());
  const delay = delayAskedBy(reply);
  if (!delay) return reply;
  await new Promise((resolve) => setTimeout(resolve, delay));
  return fetchWhenFree(address, options);
}

const latest = new WeakMap(); // what sends each element's last request again
const retries = new WeakMap();

document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, triggeringEvent, issueRequest } = event.detail;
  if (verb !== "get") return;
  // The retry that is to come will show this change too.
  if (retries.has(elt) && triggeringEvent?.type === "changed") return event.preventDefault();
  clearTimeout(retries.get(elt));
  retries.delete(elt);
  latest.set(elt, issueRequest);
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, verb } = event.detail.requestConfig;
  const delay = delayAskedBy(event.detail.xhr);
  if (!delay || verb !== "get") return;
  event.preventDefault();
  clearTimeout(retries.get(elt));
  retries.set(elt, setTimeout(() => {
    retries.delete(elt);
    latest.get(elt)(true);
  }, delay));
});
