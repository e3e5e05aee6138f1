// A strip of the compass along the top of the view, with a mark towards each goal.
import { clamp, facingTowards, turnDegrees, type Point } from "../math";
import { element } from "../ui/dom";
import type { Label } from "../view/labels";

/** North is -Z and east is +X, as on the plans and from the top-down camera. */
const POINTS = ["S", "SE", "E", "NE", "N", "NW", "W", "SW"];
const HALF_SPAN_DEGREES = 80;

export class HeadingStrip {
  private readonly points = POINTS.map((name) => element("span", `point-${name.length}`, name));
  private readonly goals: HTMLElement[] = [];

  readonly element = element("div", "heading panel", ...this.points);

  /** A goal that lies beyond either end waits at that end. */
  update(feet: Point, facing: number, goals: readonly Label[]): void {
    const place = (mark: HTMLElement, bearing: number) => {
      const share = turnDegrees(bearing, facing) / HALF_SPAN_DEGREES;
      mark.style.left = `${(50 + 47 * clamp(share, -1, 1)).toFixed(1)}%`;
      return Math.abs(share) <= 1;
    };
    this.points.forEach((point, i) => (point.hidden = !place(point, (360 * i) / POINTS.length)));
    goals.forEach(({ at, color }, i) => {
      const mark = (this.goals[i] ??= this.element.appendChild(element("span", "goal")));
      mark.style.color = color;
      place(mark, facingTowards(feet, at));
    });
    for (const mark of this.goals.splice(goals.length)) mark.remove();
  }
}
