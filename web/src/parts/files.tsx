// Files, out of the browser and into it.
import type { ComponentChildren } from "preact";

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file that cannot be read, such as a folder, counts as empty. */
export function base64Of(content: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(content);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve((typeof reader.result === "string" && reader.result.split(",")[1]) || "");
  });
}

interface Props {
  take: (first: File, ...more: File[]) => void;
  takesMany?: boolean;
  /** Makes it a round button, with this for its name. */
  label?: string;
  accept?: string;
  isPrimary?: boolean;
  children: ComponentChildren;
}

export function FileButton({ take, takesMany, label, accept, isPrimary, children }: Props) {
  return (
    <label class={label ? "button round" : isPrimary ? "button primary" : "button"} title={label}>
      {children}
      <input
        type="file"
        accept={accept}
        multiple={takesMany}
        aria-label={label}
        onChange={({ currentTarget }) => {
          const [first, ...more] = currentTarget.files ?? [];
          if (first) take(first, ...more);
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </label>
  );
}
