// The keys of the present mode.
import { Redrawn, element } from "./dom";

/** Keys, separated by commas, and what they do. */
export type LegendEntry = readonly [keys: string, effect: string];

export class Legend {
  private readonly keys = new Redrawn(element("aside", "legend panel"));

  readonly element = this.keys.element;

  show(entries: readonly LegendEntry[]): void {
    this.keys.show(entries, () =>
      entries.map(([keys, effect]) =>
        element("span", "", ...keys.split(",").map((key) => element("kbd", "", key)), effect),
      ),
    );
  }
}
