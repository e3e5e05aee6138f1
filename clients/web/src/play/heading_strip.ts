// A strip of the compass along the top of the view, with a mark towards each goal.
import { clamp, facingTowards, turnDegrees, type Point } from "../math";
import { element, setText } from "../ui/dom";

/** North is -Z and east is +X, as on the plans and from the top-down camera. */
const POINTS = ["S", "SE", "E", "NE", "N", "NW", "W", "SW"];
const HALF_SPAN_DEGREES = 80;

export interface Goal {
  readonly at: Point;
  readonly color: string;
  /** An objective's letter or symbol. Without one, the mark is a small diamond. */
  readonly badge?: string;
}

export class HeadingStrip {
  private readonly points = POINTS.map((name) => element("span", `point-${name.length}`, name));
  private readonly goals: HTMLElement[] = [];

  readonly element = element("div", "heading panel", ...this.points);

  /** A goal that lies beyond either end waits at that end. */
  update(feet: Point, facing: number, goals: readonly Goal[]): void {
    const place = (mark: HTMLElement, bearing: number) => {
      const share = turnDegrees(bearing, facing) / HALF_SPAN_DEGREES;
      mark.style.left = `${(50 + 47 * clamp(share, -1, 1)).toFixed(1)}%`;
      return Math.abs(share) <= 1;
    };
    this.points.forEach((point, i) => (point.hidden = !place(point, (360 * i) / POINTS.length)));
    goals.forEach(({ at, color, badge = "" }, i) => {
      const mark = (this.goals[i] ??= this.element.appendChild(element("span", "goal")));
      mark.style.background = color;
      setText(mark, badge);
      place(mark, facingTowards(feet, at));
    });
    for (const mark of this.goals.splice(goals.length)) mark.remove();
  }
}
