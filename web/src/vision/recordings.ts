// Shows the library a video or several screenshots, frame by frame. It keeps the games until they are asked for.
import { engine } from "../state/asking.ts";
import type { Rules } from "../state/games.ts";
import { Frames } from "./frames.ts";
import type { Reader } from "./reader.ts";
import { measured } from "./scanning.ts";

type Progress = (share: number) => void;

export async function watchVideo(reader: Reader, file: Blob, rules: Rules, progress: Progress) {
  const address = new URL(BUILT.videos, import.meta.url).href;
  const decoder = (await import(address).catch(() => {
    throw new Error("the video reader's files did not arrive; check the connection");
  })) as typeof import("./videos.ts");
  const video = await decoder.opened(file);
  const { rate, threshold } = await engine.call("watch", { rules });
  const frames = new Frames(threshold);
  await frames.prepareFor(video, video.length);
  for await (const source of video.frames(rate)) {
    const { frame } = await frames.take(source, source.seconds, source.lasts);
    if (frame) await reader.finish(await engine.call("frame", frame), () => frames.picture(source));
    progress(source.seconds / video.length);
  }
}

/** In the order in which they were taken, as a picker may give them in any. */
export async function watchScreenshots(reader: Reader, files: File[], rules: Rules, progress: Progress) {
  const byName = (one: File, other: File) => one.name.localeCompare(other.name, "en", { numeric: true });
  const areNamed = new Set(files.map(({ name }) => name.replace(/\d+/g, ""))).size === 1;
  const ordered = files.toSorted(
    (one, other) => (areNamed && byName(one, other)) || one.lastModified - other.lastModified,
  );
  await engine.call("watch", { rules, screenshots: files.length });
  for (const [index, file] of ordered.entries()) {
    try {
      const begun = await engine.call("screenshot", { number: index + 1, ...(await measured(file)) });
      await reader.finish(begun, () => file);
    } catch (error) {
      throw new Error(`in picture ${index + 1}, ${(error as Error).message}`, { cause: error });
    }
    progress((index + 1) / files.length);
  }
}
