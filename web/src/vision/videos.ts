// Takes a video file apart for the browser's own decoder. It is a bundle of its own, fetched for the first video.
import { BlobSource, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM, type VideoSample } from "mediabunny";
import type { Plane } from "./frames.ts";

const LAST_FRAME = 1; // seconds for which it is taken to last

export async function opened(file: Blob) {
  if (!("VideoDecoder" in self)) throw new Error("this browser is too old to read a video");
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const track = await input.getPrimaryVideoTrack().catch(() => null);
  if (!track) throw new Error("this is no video that can be read; give an MP4, MOV or WebM recording");
  if (!(await track.canDecode())) throw new Error("this browser cannot decode that video; try another browser");
  const [first, end] = [await track.getFirstTimestamp(), await track.computeDuration()];
  const [width, height] = [await track.getDisplayWidth(), await track.getDisplayHeight()];

  let bytes = new Uint8Array();
  async function planeOf(sample: VideoSample): Promise<Plane | undefined> {
    const isAsShown = sample.rotation === 0 && sample.codedWidth === width && sample.codedHeight === height;
    if (!isAsShown || !["I420", "NV12"].includes(sample.format ?? "")) return undefined;
    if (bytes.length < sample.allocationSize()) bytes = new Uint8Array(sample.allocationSize());
    const [luma] = await sample.copyTo(bytes);
    return luma && { bytes: bytes.subarray(luma.offset), step: 1, stride: luma.stride, width, height };
  }

  /** The frame that is on the screen at each tick. It is closed when the next is asked for. */
  async function* frames(rate: number) {
    const tickOf = (sample: VideoSample) => Math.floor((sample.timestamp - first) * rate + 0.01);
    const described = (sample: VideoSample, lasts: number) => ({
      ...{ seconds: sample.timestamp - first, lasts, width, height },
      plane: () => planeOf(sample),
      draw: (canvas: OffscreenCanvasRenderingContext2D, ...size: [number, number]) =>
        sample.draw(canvas, 0, 0, ...size),
    });
    let last: VideoSample | undefined;
    try {
      for await (const sample of new VideoSampleSink(track!).samples()) {
        const before = last;
        last = sample;
        try {
          if (before && tickOf(sample) > tickOf(before)) yield described(before, sample.timestamp - before.timestamp);
        } finally {
          before?.close();
        }
      }
      if (last) yield described(last, LAST_FRAME);
    } finally {
      last?.close();
      input.dispose();
    }
  }
  return { width, height, length: end - first, frames };
}
