// Small parts that every screen uses.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { engine, type Work } from "../state/asking.ts";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  more: "M12 5v.5M12 11.75v.5M12 18.5v.5",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  help: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM15.5 8.5l-2 5-5 2 2-5z",
  solve: "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13zM15.5 15.5L20 20M8 10.5l2 2 3-3.5",
  play: "M8 5v14l11-7z",
  daily: "M5 6h14v14H5zM5 10h14M9 4v3M15 4v3",
  review: "M4 19h16M5 14l4-5 4 3 6-7",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.5 9v.2",
  video: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  window: "M3 5h18v12H3zM9 21h6M12 17v4",
  plus: "M12 5v14M5 12h14",
  about: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.3-1 .9-1 1.7M12 16.5v.5",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** The library's messages begin in lower case, and have no full stop. */
export const sentence = (words: string) => words.charAt(0).toUpperCase() + words.slice(1).replace(/([^.!?])$/, "$1.");

export function Notice({ words, children }: { words: string; children?: ComponentChildren }) {
  const notice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => notice.current?.scrollIntoView({ block: "nearest" }), [words]);
  return (
    <div class="notice" role="alert" ref={notice}>
      <p>{sentence(words)}</p>
      {children}
    </div>
  );
}

export function Loading() {
  const words = engine.share < 1 ? `Loading the solver… ${Math.floor(100 * engine.share)}%` : "Starting the solver…";
  return (
    <label class="loading">
      {words}
      <progress value={engine.share} max={1.1} />
    </label>
  );
}

/** Shows that work is running, or why it has stopped. */
export function Working({ work, doing }: { work: Work<unknown>; doing: string }) {
  if (work.error) {
    return (
      <Notice words={work.error}>
        {!work.isRefused && (
          <button type="button" onClick={work.retry}>
            Try again
          </button>
        )}
      </Notice>
    );
  }
  if (!work.isRunning) return null;
  return (
    <div class="working">
      {engine.isReady ? <p role="status">{doing}…</p> : <Loading />}
      <button type="button" onClick={work.cancel}>
        Cancel
      </button>
    </div>
  );
}

export function Sheet({ title, close, children }: { title: string; close: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector("h2")?.focus(); // not its first button, which a long sheet would scroll to
    return () => element?.close(); // which gives the focus back
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={close}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="sheet">
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        {children}
        <button class="round" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </div>
    </dialog>
  );
}

export function Switch(props: { label: string; about?: string; isOn: boolean; set: (isOn: boolean) => void }) {
  return (
    <label class="switch">
      <span>
        {props.label}
        {props.about && <small>{props.about}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={props.isOn}
        onChange={(event) => props.set(event.currentTarget.checked)}
      />
    </label>
  );
}

export interface Choice {
  label: string;
  name: string;
  options: [value: string, label: string][];
  value: string;
  set: (value: string) => void;
}

export function Segments({ label, name, options, value, set }: Choice) {
  return (
    <fieldset class="segments">
      <legend>{label}</legend>
      {options.map(([option, words]) => (
        <label key={option}>
          <input type="radio" name={name} value={option} checked={option === value} onChange={() => set(option)} />
          <span>{words}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function Select({ label, name, options, value, set }: Choice) {
  return (
    <label class="select">
      {label}
      <select name={name} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
