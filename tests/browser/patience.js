// Playwright acts faster than a person: before a page's scripts have run, or while its last action is on its way.
// It does wait for a control to be enabled, so the whole page says that it is not until then. No style reads this.
(() => {
  let awaited = 1;

  function count(change) {
    awaited += change;
    if (document.documentElement) document.documentElement.ariaDisabled = awaited ? "true" : null;
  }

  new MutationObserver(() => count(0)).observe(document, { childList: true });
  addEventListener("DOMContentLoaded", () => count(-1));
  addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    // A choice redraws the stage, whose old buttons look like the new ones.
    const isChoice = elt.id === "stage" && requestConfig.triggeringEvent?.type === "input";
    if (requestConfig.verb !== "post" && !isChoice) return;
    count(1);
    xhr.addEventListener("loadend", () => count(-1));
  });

  // A page that is behind, as a game master's always is, is redrawn at its connection's first event.
  // `at_rest` waits for that event, from a stream or from a first poll.
  const openings = new Set();

  function opening(which, is) {
    openings[is ? "add" : "delete"](which);
    document.documentElement.toggleAttribute("data-connecting", openings.size > 0);
  }

  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      opening(this, true);
      for (const type of ["message", "alive", "error"]) this.addEventListener(type, () => opening(this, false));
    }

    close() {
      super.close();
      opening(this, false);
    }
  };

  const send = window.fetch;
  window.fetch = (address, options) => {
    const asked = send(address, options);
    if (!String(address).endsWith("&poll=")) return asked;
    const done = () => opening(asked, false);
    opening(asked, true);
    asked.then((reply) => {
      const read = reply.json.bind(reply);
      reply.json = () => read().finally(done);
      if (!reply.ok) done();
    }, done);
    return asked;
  };
})();
