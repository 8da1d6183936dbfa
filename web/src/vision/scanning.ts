// Reads one screenshot: as a new game, or as the latest table of one that is being led.
import type { Box } from "../engine/calls.ts";
import { engine } from "../state/asking.ts";
import type { Game, Rules } from "../state/games.ts";
import type { Reader } from "./reader.ts";

export interface Shot {
  address: string;
  width: number;
  height: number;
  /** Where each pile is, and the whole `table`. */
  boxes: Record<string, Box>;
}

/** A browser knows a picture's size from its first bytes, and decodes it only when it is drawn. */
export function measured(picture: Blob) {
  const address = URL.createObjectURL(picture);
  return new Promise<{ width: number; height: number; bytes: number }>((resolve, reject) => {
    const image = Object.assign(new Image(), { src: address });
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight, bytes: picture.size });
    image.onerror = () => reject(new Error("this is no picture that can be read; give a PNG, JPEG or WebP screenshot"));
  }).finally(() => URL.revokeObjectURL(address));
}

export async function scanned(reader: Reader, picture: Blob, rules: Rules, undo: boolean) {
  const size = await measured(picture);
  const { game, boxes } = await reader.finish(await engine.call("scan", { ...size, rules, undo }), () => picture);
  return { game, shot: { address: URL.createObjectURL(picture), ...size, boxes } satisfies Shot };
}

/** Gives the changes to the game. */
export async function scannedInto(reader: Reader, picture: Blob, saved: Game) {
  return reader.finish(await engine.call("scanInto", { ...(await measured(picture)), saved }), () => picture);
}
