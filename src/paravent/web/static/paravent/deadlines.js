// A request on a dead connection never fails by itself, and keeps one of the browser's six for that host.

// A signal that aborts after so long, or as soon as the other one does.
export function within(ms, other) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  setTimeout(abort, ms);
  other?.addEventListener("abort", abort);
  return controller.signal;
}
