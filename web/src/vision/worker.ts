// Runs the networks on parts of a picture, away from the page.
import { InferenceSession, Tensor, env } from "onnxruntime-web/wasm";
import type { Glance } from "../engine/calls.ts";

/** A picture stands until the next comes. The answer is held back for so many `milliseconds`. */
export type ToWorker = { picture?: Blob | ImageBitmap; looks: Glance[]; milliseconds?: number };
export type FromWorker = { numbers: Float32Array<ArrayBuffer>[] } | { failure: string };

// A phone refuses a canvas as large as its own camera's pictures, and the networks gain nothing from one.
const MOST_OVERSAMPLING = 6;
// Scaling inside the network takes longer than the finder itself, and a video has many frames.
const OVERSAMPLING_OF_A_FRAME = 2.2;

const beside = (name: string) => new URL(name, import.meta.url).href;

/** Its files are fetched when the first picture is read, and kept from then on. */
async function filesOfTheReader() {
  const cache = "caches" in self ? await caches.open(`vision ${beside(".")}`).catch(() => undefined) : undefined;
  const addresses = BUILT.vision.map(beside);
  const unpacked = async (address: string) => {
    const kept = await cache?.match(address);
    const response = kept ?? (await fetch(address));
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    const packed = await response.blob();
    const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    if (!kept) await cache?.put(address, new Response(packed)).catch(console.warn);
    return new Uint8Array(bytes);
  };
  const files = await Promise.all(addresses.map(unpacked));
  for (const older of (await cache?.keys()) ?? []) if (!addresses.includes(older.url)) await cache?.delete(older);
  return files as [runtime: Uint8Array, finder: Uint8Array, reader: Uint8Array];
}

async function networks() {
  const [runtime, finder, reader] = await filesOfTheReader().catch((error) => {
    console.warn(error);
    throw new Error("the picture reader's files did not arrive; check the connection");
  });
  Object.assign(env.wasm, { wasmBinary: runtime, wasmPaths: { mjs: beside(BUILT.visionLoader) }, numThreads: 1 });
  return { finder: await InferenceSession.create(finder), reader: await InferenceSession.create(reader) };
}

function pixelsOf(
  picture: ImageBitmap,
  { box: [left, top, right, bottom], size }: Glance,
  oversampling: number,
): Tensor {
  const scale = Math.min(1, (oversampling * size[0]) / (right - left));
  const [width, height] = [Math.round(scale * (right - left)), Math.round(scale * (bottom - top))];
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("this browser cannot look into a picture");
  canvas.imageSmoothingQuality = "medium";
  canvas.drawImage(picture, -scale * left, -scale * top, scale * picture.width, scale * picture.height);
  return new Tensor("uint8", new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer), [height, width, 4]);
}

const loading = networks();
loading.catch(console.warn); // the page hears of it with its first question
let bitmap: ImageBitmap;
let oversampling: number;

async function numbersFor({ picture, looks, milliseconds }: ToWorker) {
  if (milliseconds) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  if (picture) {
    bitmap?.close();
    oversampling = picture instanceof Blob ? MOST_OVERSAMPLING : OVERSAMPLING_OF_A_FRAME;
    bitmap = picture instanceof Blob ? await createImageBitmap(picture) : picture;
  }
  const sessions = await loading;
  const numbers: Float32Array<ArrayBuffer>[] = [];
  for (const look of looks) {
    const size = new Tensor("int64", BigInt64Array.from(look.size.toReversed(), BigInt), [2]);
    const [output] = Object.values(
      await sessions[look.network].run({ pixels: pixelsOf(bitmap, look, oversampling), size }),
    );
    numbers.push(output?.data as Float32Array<ArrayBuffer>);
  }
  return numbers;
}

onmessage = ({ data }: MessageEvent<ToWorker>) =>
  numbersFor(data).then(
    (numbers) => postMessage({ numbers } satisfies FromWorker),
    (error: Error) => postMessage({ failure: error.message ?? String(error) } satisfies FromWorker),
  );
