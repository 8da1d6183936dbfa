// A small window that stays on top of all others, where the browser has one.
import { render, type ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { tell } from "../state/telling.ts";

interface PictureInPicture {
  window: Window | null;
  requestWindow: (size: { width: number; height: number }) => Promise<Window>;
}

const maker = (window as { documentPictureInPicture?: PictureInPicture }).documentPictureInPicture;

export const canOpenOnTop = () => Boolean(maker && !maker.window);
export const closeOnTop = () => maker?.window?.close();

/** Call it in answer to a tap. */
export async function openOnTop() {
  const small = canOpenOnTop() && (await maker?.requestWindow({ width: 340, height: 150 }).catch(console.warn));
  if (!small) return;
  for (const { href } of document.styleSheets) {
    small.document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  small.document.body.className = "on-top";
  small.addEventListener("pagehide", () => setTimeout(tell));
  tell();
}

export function OnTop({ children }: { children: ComponentChildren }) {
  useLayoutEffect(() => void (maker?.window && render(<>{children}</>, maker.window.document.body)));
  return null;
}
