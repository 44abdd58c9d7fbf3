// Stores a picture or a PDF, and gives { id, title, name, media }. Only `title` may go in a text that others read.
// A page that does not extend story/page.html must include story/uploading.html.
// It rejects with an Error whose message is for the person. Sending a file again is safe: it is stored once.
const page = document.body;
const given = () => document.getElementById("uploading").dataset;

export const ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/heic,image/heif,.heic,.heif,application/pdf";

export async function upload(file) {
  const reply = await sendFile(file, given().url);
  return reply.json().catch(() => Promise.reject(new Error(given().noReply)));
}

// Gives the reply of an address that takes a file, and rejects in the same way.
export async function sendFile(file, url) {
  const { most, tooLarge, noReply, loggedOut, gone } = given();
  if (file.size > most * 10 ** 6) throw new Error(tooLarge);
  const body = new FormData();
  body.append("file", file);
  body.append("once-seat", page.dataset.sender);
  const reply = await fetch(url, { method: "POST", body, headers: { "X-CSRFToken": page.dataset.csrf } }).catch(() => null);
  if (reply?.redirected) throw new Error(loggedOut);
  if (reply?.ok) return reply;
  const answer = await reply?.json().catch(() => null);
  throw new Error(answer?.error ?? { 403: loggedOut, 404: gone, 413: tooLarge }[reply?.status] ?? noReply);
}
