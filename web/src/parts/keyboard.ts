import { useLayoutEffect, useRef } from "preact/hooks";

/** Single keys, in upper case, for the screen or for the dialog over it. */
export function useKeys(actions: Record<string, (() => void) | undefined>, isInDialog = false) {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[event.key.toUpperCase()];
      const isHere = Boolean(document.querySelector("dialog[open]")) === isInDialog;
      if (!action || !isHere || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

let isByKeyboard = false;
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (isByKeyboard = type === "keydown"), true);

/** When the control that the keyboard had reached has gone, the first of these within the element takes the focus. */
export function useKeptFocus<Within extends HTMLElement>(...selectors: string[]) {
  const within = useRef<Within>(null);
  useLayoutEffect(() => {
    if (!isByKeyboard || document.activeElement !== document.body) return;
    const heirs = selectors.map((selector) => within.current?.querySelector<HTMLElement>(selector));
    heirs.find(Boolean)?.focus({ preventScroll: true });
  });
  return within;
}
