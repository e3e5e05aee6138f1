// Text that is pinned to points in the world.
import type { Point } from "../math";
import { element, setText } from "../ui/dom";
import type { Stage } from "./stage";

export interface Label {
  readonly text: string;
  readonly at: Point;
  readonly color: string;
}

const MOST_LABELS = 60;
const LINE_PIXELS = 19;
const LETTER_PIXELS = 6.5;

export class Labels {
  readonly element = element("div", "labels");

  private readonly tags: HTMLElement[] = [];

  /** Where two would overlap, the earlier one is shown. */
  draw(stage: Stage, labels: readonly Label[]): void {
    const taken: { x: number; y: number; halfWidth: number }[] = [];
    for (const { text, at, color } of labels) {
      const pixel = stage.toScreen(at);
      if (!pixel || taken.length === MOST_LABELS) continue;
      const { x, y } = pixel;
      if (x < 0 || y < 0 || x > stage.size.x || y > stage.size.y) continue;
      const halfWidth = ((text.length + 2) * LETTER_PIXELS) / 2;
      const overlaps = taken.some(
        (other) =>
          Math.abs(other.y - y) < LINE_PIXELS &&
          Math.abs(other.x - x) < other.halfWidth + halfWidth,
      );
      if (overlaps) continue;
      const tag = (this.tags[taken.length] ??= this.element.appendChild(element("span", "label")));
      taken.push({ x, y, halfWidth });
      setText(tag, text);
      tag.style.color = color;
      tag.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    }
    for (const tag of this.tags.splice(taken.length)) tag.remove();
  }
}
