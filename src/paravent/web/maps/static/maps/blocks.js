// The ground comes in blocks, each known by the digest of what it holds. Only those that this tab lacks are asked for.
import { fetchWhenFree } from "../paravent/busy.js";
import { within } from "../paravent/deadlines.js";

const STORE = "map blocks";
const MOST_SPARE = 300; // beyond those in use: enough for another floor, or for an undo
const MOST_NAMED = 150; // in one address

const held = new Map(JSON.parse(sessionStorage.getItem(STORE)) ?? []);

addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(STORE, JSON.stringify([...held]));
  } catch {
    sessionStorage.removeItem(STORE); // past the browser's quota, the next page asks again
  }
});

async function fetched(url, keys) {
  const address = new URL(url, location);
  address.searchParams.set("keys", keys.join(" "));
  const reply = await fetchWhenFree(address, () => ({ signal: within() }));
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.json();
}

let underWay = Promise.resolve();

// One at a time, or two updates in quick succession would both ask for the same block.
export function blocksOf(manifest) {
  underWay = underWay.catch(() => {}).then(() => gathered(manifest));
  return underWay;
}

async function gathered({ url, digests }) {
  const current = { ...digests };
  const missing = Object.keys(digests).filter((key) => !held.has(digests[key]));
  for (let start = 0; start < missing.length; start += MOST_NAMED) {
    // If the map has changed meanwhile, these are newer than was asked, and another update is on its way.
    for (const [key, [digest, block]] of Object.entries(await fetched(url, missing.slice(start, start + MOST_NAMED)))) {
      held.set(digest, block);
      current[key] = digest;
    }
  }
  const blocks = Object.entries(current).filter(([, digest]) => held.has(digest)).map(([key, digest]) => ({ key, digest, content: held.get(digest) }));
  for (const { digest, content } of blocks) {
    held.delete(digest);
    held.set(digest, content);
  }
  for (const oldest of [...held.keys()].slice(0, -(blocks.length + MOST_SPARE))) held.delete(oldest);
  return blocks;
}
