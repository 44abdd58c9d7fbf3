// A request names the pieces of a text that the browser holds, and the reply leaves those out: see server/pieces.py.
// Each name is worked out from the piece itself, so holding the wrong text costs bytes, and never shows.
const STARTS = /<(?:article|body|button|details|div|fieldset|form|label|li|main|meta|nav|option|section|template|tr)[ >]|<input type="hidden"|<a class="button|<header class=|\n *<\/(?:fieldset|ol)>|<\/(?:ol|ul)>|\{"id":|"\w+-\d+-\d+":|"(?:lying|tints)":/g;
const CONTENT_TYPE = "application/vnd.paravent.pieces+json";
const MOST_NAMED = 440; // at nine bytes each, a header stays under 4 kB

function isPrime(odd) {
  for (let divisor = 3; divisor * divisor <= odd; divisor += 2) if (Number.isInteger(odd / divisor)) return false;
  return true;
}

// Of 40 bits, so that sums stay exact. Browsers offer no digest of their own on plain HTTP.
let prime = 2 ** 39 + 2 * Math.floor(Math.random() * 2 ** 37) + 1;
while (!isPrime(prime)) prime += 2;

const encoder = new TextEncoder();
const fingerprint = (piece) => encoder.encode(piece).reduce((rest, byte) => (rest * 256 + byte) % prime, 0);

function longestPieces(text) {
  const pieces = [...new Set(text.replace(STARTS, "\0$&").split("\0"))];
  const longest = new Set([...pieces].sort((one, other) => other.length - one.length).slice(0, MOST_NAMED));
  return pieces.filter((piece) => longest.has(piece));
}

// For one request: its headers, and what turns its reply back into the whole text.
export function holding(text) {
  const pieces = longestPieces(text);
  const expand = (step) => (typeof step === "string" ? step : pieces.slice(...step).join(""));
  return {
    headers: { "Pieces-Held": [prime, ...pieces.map(fingerprint)].map((number) => number.toString(36)).join(" ") },
    whole: (reply, type) => (type === CONTENT_TYPE ? JSON.parse(reply).map(expand).join("") : reply),
  };
}
