import type { ComponentChildren } from "preact";
import { Icon } from "./basics.tsx";

interface Props {
  title: string;
  back?: string;
  menu?: ComponentChildren;
  children?: ComponentChildren;
}

export function Bar({ title, back = "#", menu, children }: Props) {
  return (
    <div class="bar">
      <a class="round" href={back} aria-label={back === "#" ? "Home" : "Close the review"}>
        <Icon name="back" />
      </a>
      <h1 tabIndex={-1}>{title}</h1>
      {children}
      {menu}
    </div>
  );
}

/** A screen with no table. */
export function Page({ children, ...bar }: Props) {
  return (
    <main class="page">
      <Bar {...bar} />
      {children}
    </main>
  );
}
