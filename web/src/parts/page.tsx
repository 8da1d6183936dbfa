import type { ComponentChildren } from "preact";
import { Icon } from "./basics.tsx";

interface Props {
  title: string;
  rules?: string;
  back?: string;
  menu?: ComponentChildren;
  children?: ComponentChildren;
}

export function Bar({ title, rules, back = "#", menu, children }: Props) {
  return (
    <div class="bar">
      <a class="round" href={back} aria-label={back === "#" ? "Home" : "Close the review"}>
        <Icon name="back" />
      </a>
      <hgroup>
        <h1 tabIndex={-1}>{title}</h1>
        {rules && <p class="rules">{rules}</p>}
      </hgroup>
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
