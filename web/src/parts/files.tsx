// Files, out of the browser and into it.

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

export function FileButton({ label, take }: { label: string; take: (file: File) => void }) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) take(currentTarget.files[0]);
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </label>
  );
}
