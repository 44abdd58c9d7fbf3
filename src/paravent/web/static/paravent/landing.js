// Marks an entry as it first appears, so that its dice land once, and not again at each live update.
const seen = new Set();

function markNew(lands) {
  for (const post of document.querySelectorAll(".post:is([data-entry], [id^='entry-'])")) {
    // The notice and the journal each draw the entry, and either may be the one in sight.
    const key = post.dataset.entry ?? post.id;
    if (!seen.has(key) && !post.matches(".undone") && lands(post)) post.classList.add("landing");
    seen.add(key);
  }
}

const justDone = document.querySelector("#notice .post")?.dataset.entry;
markNew((post) => post.closest("#notice") || post.id === `entry-${justDone}`);

// Older entries that the reader asks for are not news.
document.addEventListener("htmx:afterSwap", ({ detail: { requestConfig } }) => {
  markNew(() => requestConfig?.verb === "post" || requestConfig?.triggeringEvent?.type === "changed");
});

// Otherwise, dice would land again each time that their fold is opened.
document.addEventListener("click", ({ target }) => target.closest(".landing")?.classList.remove("landing"));
