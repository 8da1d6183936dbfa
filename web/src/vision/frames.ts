// Finds what changes from frame to frame. The pixels stay here, and only masks of the changes go to the library.
import { engine } from "../state/asking.ts";
import { base64Of } from "./reader.ts";

export interface Source {
  width: number;
  height: number;
  draw: (canvas: OffscreenCanvasRenderingContext2D, width: number, height: number) => void;
}

function canvasOf(width: number, height: number) {
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true, alpha: false });
  if (!canvas) throw new Error("this browser cannot look into a picture");
  canvas.imageSmoothingQuality = "medium";
  return canvas;
}

/** Draws the frame twice as large as its thumbnail, since a browser's scaling passes over thin lines. */
const OVERSAMPLING = 2;

export class Frames {
  readonly #threshold: number;
  #size = [0, 0];
  #small = canvasOf(1, 1);
  #thumbnail = new Uint8Array();
  #before = this.#thumbnail;
  #lookedAt = this.#thumbnail;

  constructor(threshold: number) {
    this.#threshold = threshold;
  }

  /** Refuses a frame that is too large, or of a video that is too long. */
  async prepareFor({ width, height }: Omit<Source, "draw">, seconds: number) {
    if (width === this.#size[0] && height === this.#size[1]) return;
    const { size } = await engine.call("thumbnail", { width, height, seconds });
    this.#size = [width, height];
    this.#small = canvasOf(OVERSAMPLING * size[0], OVERSAMPLING * size[1]);
    this.#thumbnail = this.#lookedAt = new Uint8Array();
  }

  /** Gives the masks, and the share of the frame that differs from the one before. */
  take(source: Source) {
    const { width, height } = this.#small.canvas;
    source.draw(this.#small, width, height);
    const pixels = this.#small.getImageData(0, 0, width, height).data;
    [this.#before, this.#thumbnail] = [this.#thumbnail, reduced(pixels, width, height)];
    const [moved, changed] = [this.#differences(this.#before), this.#differences(this.#lookedAt)];
    const masks = { moved: moved.mask, changed: changed.mask, size: this.#size };
    return { masks, moved: moved.share, changed: changed.share };
  }

  /** The frame whole. Later ones are compared with it. */
  picture(source: Source): ImageBitmap {
    this.#lookedAt = this.#thumbnail;
    const canvas = canvasOf(source.width, source.height);
    source.draw(canvas, source.width, source.height);
    return canvas.canvas.transferToImageBitmap();
  }

  #differences(other: Uint8Array) {
    const [now, mask] = [this.#thumbnail, new Uint8Array(Math.ceil(this.#thumbnail.length / 8))];
    let count = 0;
    for (let index = 0; index < now.length; index++) {
      if (Math.abs(now[index]! - (other[index] ?? Infinity)) <= this.#threshold) continue;
      mask[index >> 3]! |= 1 << (index & 7);
      count++;
    }
    return { mask: count ? base64Of(mask) : "", share: count / now.length };
  }
}

/** In grey, with each square of four pixels as one. */
function reduced(pixels: Uint8ClampedArray, width: number, height: number) {
  const grey = (at: number) => 5 * pixels[at]! + 9 * pixels[at + 1]! + 2 * pixels[at + 2]!;
  const thumbnail = new Uint8Array((width * height) / 4);
  for (let y = 0, index = 0; y < height; y += 2) {
    for (let at = 4 * y * width, end = at + 4 * width; at < end; at += 8) {
      thumbnail[index++] = (grey(at) + grey(at + 4) + grey(at + 4 * width) + grey(at + 4 * width + 4)) >> 6;
    }
  }
  return thumbnail;
}
