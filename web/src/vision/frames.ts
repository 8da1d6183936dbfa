// Finds what changes from frame to frame. The pixels stay here, and only masks of the changes go to the library.
import { engine } from "../state/asking.ts";
import { base64Of } from "./reader.ts";

/** A byte of brightness for each pixel: `step` bytes from the next, and `stride` from the one below. */
export interface Plane {
  bytes: Uint8Array | Uint8ClampedArray;
  step: number;
  stride: number;
  width: number;
  height: number;
}

export interface Source {
  width: number;
  height: number;
  draw: (canvas: OffscreenCanvasRenderingContext2D, width: number, height: number) => void;
  /** If the decoder has one at hand, which is much quicker than drawing. */
  plane?: () => Promise<Plane | undefined>;
}

/** A frame is drawn so many times as large as its thumbnail, since a browser's scaling passes over thin lines. */
const OVERSAMPLING = 2;
/** While nothing moves, the library need hear of only one frame in so long. */
const SECONDS_OF_CALM = 0.6;

function canvasOf(width: number, height: number) {
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true, alpha: false });
  if (!canvas) throw new Error("this browser cannot look into a picture");
  return canvas;
}

export class Frames {
  readonly #threshold: number;
  #size = [0, 0];
  #small = canvasOf(1, 1);
  #thumbnail = new Uint8Array();
  #lookedAt = this.#thumbnail;
  #last = { seconds: 0, toldAt: -Infinity, hadMoved: true };

  constructor(threshold: number) {
    this.#threshold = threshold;
  }

  /** Refuses a frame that is too large, or of a video that is too long. */
  async prepareFor({ width, height }: Pick<Source, "width" | "height">, seconds: number) {
    if (width === this.#size[0] && height === this.#size[1]) return;
    const { size } = await engine.call("thumbnail", { width, height, seconds });
    this.#size = [width, height];
    this.#small = canvasOf(OVERSAMPLING * size[0], OVERSAMPLING * size[1]);
    this.#thumbnail = this.#lookedAt = new Uint8Array();
  }

  /** Gives the frame as the library takes it, unless it is no news; and the share of it that has just moved. */
  async take(source: Source, seconds: number, lasts: number) {
    const [before, last, { width, height }] = [this.#thumbnail, this.#last, this.#small.canvas];
    const plane = (await source.plane?.()) ?? this.#drawn(source);
    this.#thumbnail = reduced(plane, width / OVERSAMPLING, height / OVERSAMPLING);
    const moved = this.#differences(before);
    const isNews = moved.share > 0 || last.hadMoved || seconds > last.toldAt + SECONDS_OF_CALM;
    this.#last = { seconds, toldAt: isNews ? seconds : last.toldAt, hadMoved: moved.share > 0 };
    if (!isNews) return { moved: 0 };
    const masks = { moved: moved.mask, changed: this.#differences(this.#lookedAt).mask };
    return { frame: { seconds, since: seconds - last.seconds, lasts, size: this.#size, ...masks }, moved: moved.share };
  }

  /** The frame whole. Later ones are compared with it. */
  picture(source: Source): ImageBitmap {
    this.#lookedAt = this.#thumbnail;
    const canvas = canvasOf(source.width, source.height);
    source.draw(canvas, source.width, source.height);
    return canvas.canvas.transferToImageBitmap();
  }

  /** Its green stands for its brightness. */
  #drawn(source: Source): Plane {
    const { width, height } = this.#small.canvas;
    source.draw(this.#small, width, height);
    const bytes = this.#small.getImageData(0, 0, width, height).data.subarray(1);
    return { bytes, step: 4, stride: 4 * width, width, height };
  }

  #differences(other: Uint8Array) {
    const [now, threshold] = [this.#thumbnail, other.length ? this.#threshold : -1];
    const mask = new Uint8Array(Math.ceil(now.length / 8));
    let count = 0;
    for (let index = 0; index < now.length; index++) {
      if (Math.abs(now[index]! - (other[index] ?? 0)) <= threshold) continue;
      mask[index >> 3]! |= 1 << (index & 7);
      count++;
    }
    return { mask: count ? base64Of(mask) : "", share: count / now.length };
  }
}

/** Each pixel is the mean of those that it covers. */
function reduced({ bytes, step, stride, ...from }: Plane, width: number, height: number) {
  const edges = Int32Array.from({ length: width + 1 }, (_, x) => step * Math.floor((x * from.width) / width));
  const [thumbnail, sums] = [new Uint8Array(width * height), new Uint32Array(width)];
  for (let y = 0, row = 0; y < height; y++) {
    const [first, end] = [row, Math.floor(((y + 1) * from.height) / height)];
    for (sums.fill(0); row < end; row++) {
      for (let x = 0, at = row * stride; x < width; x++) {
        let sum = 0;
        for (const stop = row * stride + edges[x + 1]!; at < stop; at += step) sum += bytes[at]!;
        sums[x]! += sum;
      }
    }
    for (let x = 0; x < width; x++) {
      thumbnail[y * width + x] = (sums[x]! * step) / ((end - first) * (edges[x + 1]! - edges[x]!));
    }
  }
  return thumbnail;
}
