// On a phone the table's journal is far down, so the latest unread message is quoted until it has been on screen.
const quote = document.getElementById("new-message");
const [link, close] = quote.children;
const STORED = `message seen ${document.body.dataset.sender}`;
let quoted;

function dismiss() {
  sessionStorage.setItem(STORED, quoted);
  quote.hidden = true;
}

const watcher = new IntersectionObserver((changes) => {
  if (changes.at(-1).isIntersecting) dismiss();
  else quote.hidden = sessionStorage.getItem(STORED) === quoted;
}, { rootMargin: "-60px 0px -120px" });

function update() {
  const post = document.querySelector("#journal .post:has(.said:not([data-own]) blockquote:not(:empty))");
  const unread = document.getElementById("unread").dataset.unread.split(" ");
  watcher.disconnect();
  if (!post || (post.id !== quoted && !unread.includes(post.dataset.reads))) {
    quote.hidden = true;
    return;
  }
  quoted = post.id;
  link.href = `#${post.id}`;
  link.firstElementChild.textContent = post.querySelector(".speaker").textContent;
  link.lastElementChild.textContent = post.querySelector("blockquote").textContent;
  watcher.observe(post);
}

close.addEventListener("click", dismiss);
document.getElementById("journal").addEventListener("htmx:afterSettle", update);
update();
