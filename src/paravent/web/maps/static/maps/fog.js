// The fog, painted small and stretched over the map. It only softens an edge: what lies beyond was never sent.
import { CELLS, clamp } from "./drawing.js";

const BLOCK = 32; // cells to the side of a block
const DOTS = 2; // to the side of a cell
const BLUR = 2; // dots
const REMEMBERED = 0.48; // of the light on ground that is in sight

// Gives a function that says whether a cell is among those that the blocks hold under this name.
export function cellsOf(blocks, name) {
  const bitmaps = [];
  for (const { column, row, [name]: packed } of blocks) (bitmaps[row] ??= [])[column] = atob(packed);
  return (x, y) => {
    const cell = (y % BLOCK) * BLOCK + (x % BLOCK);
    const byte = bitmaps[Math.floor(y / BLOCK)]?.[Math.floor(x / BLOCK)]?.charCodeAt(cell >> 3);
    return Boolean(byte & (128 >> (cell & 7)));
  };
}

function dotsOf(isAmong, width, height) {
  return new Float32Array(width * height).map((_, dot) => isAmong(Math.floor((dot % width) / DOTS), Math.floor(dot / width / DOTS)));
}

// Each row is averaged and written as a column, so two passes blur both ways. Safari's canvas has no filters.
function smeared(dots, width, height) {
  const turned = new Float32Array(dots.length);
  for (let y = 0; y < height; y += 1) {
    const at = (x) => dots[y * width + clamp(x, 0, width - 1)];
    let sum = 0;
    for (let x = -BLUR; x <= BLUR; x += 1) sum += at(x);
    for (let x = 0; x < width; x += 1) {
      turned[x * height + y] = sum / (2 * BLUR + 1);
      sum += at(x + BLUR + 1) - at(x - BLUR);
    }
  }
  return turned;
}

const blurred = (dots, width, height) => smeared(smeared(dots, width, height), height, width);

// Dark by the true edge, where a masked picture stops short.
function faded(share) {
  const rise = clamp((share - 0.45) / 0.5, 0, 1);
  return rise * rise * (3 - 2 * rise);
}

export function paintFog(canvas, data, isExplored, isSeen) {
  const [width, height] = data.fog ? [data.width * CELLS * DOTS, data.height * CELLS * DOTS] : [1, 1];
  Object.assign(canvas, { width, height });
  if (!data.fog) return;
  const [explored, seen] = [isExplored, isSeen].map((isAmong) => blurred(dotsOf(isAmong, width, height), width, height));
  const image = new ImageData(width, height);
  for (let dot = 0; dot < explored.length; dot += 1) {
    image.data[4 * dot + 3] = 255 * (1 - faded(explored[dot]) * (REMEMBERED + (1 - REMEMBERED) * Math.min(seen[dot] / explored[dot] || 0, 1)));
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}
