// The point that was last clicked, in the form that a scenario takes.
import { INK } from "../match/palette";
import type { Point } from "../math";
import { button } from "../ui/controls";
import { element, section, setText } from "../ui/dom";
import type { Label } from "../view/labels";

export class Coordinates {
  labels: Label[] = [];

  private readonly text = element("code", "coordinates", "Click the ground");
  private readonly copy = button("Copy", () => this.copyText());

  readonly element = section("Point", element("div", "row", this.text, this.copy));

  constructor() {
    this.copy.hidden = true;
  }

  /** `origin` is what the match counts from, if that is not the level's own. */
  show(point: Point, origin: Point = { x: 0, y: 0, z: 0 }): void {
    const own = [point.x + origin.x, point.y + origin.y, point.z + origin.z];
    const numbers = own.map((value) => Number(value.toFixed(1)));
    const text = `[${numbers.join(", ")}]`;
    setText(this.text, text);
    setText(this.copy, "Copy");
    this.copy.hidden = false;
    this.labels = [{ text, at: point, color: INK.white }];
  }

  /** Browsers offer the clipboard only to secure pages, so the text is selected as well. */
  private copyText(): void {
    getSelection()?.selectAllChildren(this.text);
    if (!isSecureContext) return;
    navigator.clipboard.writeText(this.text.textContent).then(
      () => setText(this.copy, "Copied"),
      () => setText(this.copy, "Press Ctrl-C"),
    );
  }
}
