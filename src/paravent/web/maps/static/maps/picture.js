// A map's picture, as a Leaflet layer of tiles that the server masks.
// A tile's address holds a checksum of its own mask, so it is fetched again only when that mask changes.
import { spread } from "../paravent/busy.js";
import { CELLS } from "./drawing.js";

const SIDE = 256;
const COARSEST = 8; // pixels a square, at the server's zoom 0
const RETRY_MS = 3000; // no less than a busy server asks, since an image cannot read its headers
const RETRIES = 5;

const CRC = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

// As web/rendering/tiles.py works it out. There is none for a tile that shows nothing.
function versionOf({ plan, width, height }, isShown, zoom, x, y) {
  const cells = (CELLS * SIDE) / (COARSEST << zoom);
  let crc = -1;
  let any = 0;
  for (let row = y * cells; row < (y + 1) * cells; row++) {
    for (let column = x * cells; column < (x + 1) * cells; column++) {
      const inside = column >= 0 && row >= 0 && column < width * CELLS && row < height * CELLS;
      const shown = inside && (!isShown || isShown(column, row)) ? 1 : 0;
      crc = CRC[(crc ^ shown) & 255] ^ (crc >>> 8);
      any |= shown;
    }
  }
  return any ? `${plan}.${width}x${height}.${~crc >>> 0}` : null;
}

// `pixels` is the side of a square at Leaflet's zoom 0, a power of two.
export function pictureLayer(L, { pixels, ...options }) {
  const offset = Math.log2(pixels / COARSEST);
  const drawn = new Map(); // each tile's element, and its place
  let picture = null;
  let isShown = null;

  function addressOf({ x, y, z }) {
    const version = picture?.plan && versionOf(picture, isShown, z + offset, x, y);
    if (!version) return "";
    const query = new URLSearchParams(picture.query || "");
    query.set("v", version);
    return `${picture.url}${z + offset}/${x}/${y}?${query}`;
  }

  // A tile is black where it goes past the map.
  function edgeOf({ x, y, z }) {
    const squares = SIDE / (COARSEST << (z + offset));
    const past = (index, length) => `${100 * Math.max(index + 1 - length / squares, 0)}%`;
    return `inset(0 ${past(x, picture.width)} ${past(y, picture.height)} 0)`;
  }

  // The former image stays until the next has come, so that nothing flickers.
  function draw(tile, done = () => {}, tries = 0) {
    const address = drawn.has(tile) ? addressOf(drawn.get(tile)) : "";
    if (address === tile.address && !tries) return;
    tile.address = address;
    if (!address) {
      tile.replaceChildren();
      return setTimeout(done);
    }
    const image = Object.assign(new Image(SIDE, SIDE), { alt: "", draggable: false, src: address });
    Object.assign(image.style, { display: "block", width: "100%", height: "100%", clipPath: edgeOf(drawn.get(tile)) });
    image.onload = () => {
      if (tile.address === address) tile.replaceChildren(image);
      done();
    };
    image.onerror = () => {
      done();
      if (tries < RETRIES) setTimeout(() => tile.address === address && draw(tile, undefined, tries + 1), spread(RETRY_MS << tries));
      else if (tile.address === address) tile.address = null;
    };
  }

  const Layer = L.GridLayer.extend({
    createTile(place, done) {
      const tile = document.createElement("div");
      drawn.set(tile, place);
      draw(tile, () => done(null, tile));
      return tile;
    },

    // `next` is { url, plan, width, height, finest, query }, and `shown(x, y)` tells of a cell. With none, all are shown.
    show(next, shown) {
      const isAnother = ["url", "plan", "finest"].some((key) => next?.[key] !== picture?.[key]);
      [picture, isShown] = [next, shown];
      if (!isAnother) return drawn.forEach((_, tile) => draw(tile));
      this.options.maxNativeZoom = (next?.finest ?? 0) - offset;
      const map = this._map;
      if (map) this.remove().addTo(map); // `redraw` keeps a zoom that is not whole
    },
  });

  const layer = new Layer({ tileSize: SIDE, minZoom: -Infinity, minNativeZoom: -offset, maxNativeZoom: -offset, className: "map-picture", ...options });
  return layer.on("tileunload", ({ tile }) => drawn.delete(tile));
}
