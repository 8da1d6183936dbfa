// What the engine and its worker say to each other, in a page or in Node.
import type { Files } from "./files.ts";

/** The first message to a worker. */
export interface Setup {
  files: Files;
  usesASnapshot: boolean;
}

/**
 * A busy worker hears no message, so it looks at this to learn whether its call is still wanted. In a page, it is while
 * `address` can be read, and a `control` that cannot be read means that none can. In Node, it is while the number is 0.
 */
export type Ticket = { address: string; control: string } | Int32Array;
export type ToWorker = [name: string, json: string, ticket?: Ticket];
export type FromWorker = { share: number } | { isReady: true } | { reply: string; bytes: number } | { failure: string };

/** A running worker. */
export interface Thread {
  ask(name: string, json: string): void;
  /** Tells it to cut the present call short. It still replies. */
  interrupt(): void;
  /** Whether the program must wait for it before ending. */
  setAwaited?(isAwaited: boolean): void;
  end(): void;
}

/** What a page and Node each do in their own way. */
export interface Platform {
  /** The address of a folder as a user names it, with or without its last slash. */
  addressOf(folder: string | URL): string;
  start(setup: Setup, hear: (message: FromWorker) => void): Thread;
}
