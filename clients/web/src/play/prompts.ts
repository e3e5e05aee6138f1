// What E would do where the player stands, in a few words. The reaches are the server's.
import type { Door } from "../match/doors";

export interface Prompt {
  /** Such as "E" or "Hold E". Unset, there is nothing to press. */
  readonly key?: string;
  readonly text: string;
}

export function doorPrompt({ state, info }: Door): Prompt | undefined {
  switch (state) {
    case "shut":
      return { key: "E", text: "Open the door" };
    case "open":
      return { key: "E", text: "Shut the door" };
    case "locked":
      return { text: info.breakable ? "Locked. It can be broken down" : "Locked" };
    case "broken":
      return undefined;
  }
}
