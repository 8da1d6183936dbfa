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
  take: (file: File) => void;
  accept?: string;
  isPrimary?: boolean;
  children: ComponentChildren;
}

export function FileButton({ take, accept, isPrimary, children }: Props) {
  return (
    <label class={isPrimary ? "button primary" : "button"}>
      {children}
      <input
        type="file"
        accept={accept}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) take(currentTarget.files[0]);
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </label>
  );
}
