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

  // A game master's page is redrawn as soon as its stream opens, having no stamp. `at_rest` waits for that.
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      const connecting = (is) => document.documentElement.toggleAttribute("data-connecting", is);
      connecting(true);
      for (const type of [url.endsWith("seen=") ? "message" : "open", "error"]) {
        this.addEventListener(type, () => connecting(false));
      }
    }
  };
})();
