// The keys of the present mode.
import { element } from "./dom";

/** Keys, separated by commas, and what they do. */
export type LegendEntry = readonly [keys: string, effect: string];

export class Legend {
  readonly element = element("aside", "legend panel");

  private shown: readonly LegendEntry[] = [];

  show(entries: readonly LegendEntry[]): void {
    if (entries === this.shown) return;
    this.shown = entries;
    this.element.replaceChildren(
      ...entries.map(([keys, effect]) =>
        element("span", "", ...keys.split(",").map((key) => element("kbd", "", key)), effect),
      ),
    );
  }
}
