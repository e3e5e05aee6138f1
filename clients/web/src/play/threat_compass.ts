// A ring round the crosshair, with a mark for each place from which the player was lately shot at.
import type { Threatened } from "@enfilade/proto";

import { RADIANS_PER_DEGREE, distance, type Point, turnDegrees } from "../math";
import { element, flash } from "../ui/dom";

const FADE_MILLISECONDS = 2500;
/** Shots from places this near each other share a mark. */
const SAME_THREAT_METERS = 6;

interface Mark {
  readonly arc: HTMLElement;
  from: Point;
  expires: number;
}

export class ThreatCompass {
  /** The whole ring lights up for a shot that was too quiet to place. */
  private readonly ring = element("div", "threat unplaced");
  private marks: Mark[] = [];

  readonly element = element("div", "threat-compass", this.ring);

  add({ from, hit }: Threatened): void {
    if (!from) {
      flash(this.ring, FADE_MILLISECONDS / 2);
      return;
    }
    let mark = this.marks.find((old) => distance(old.from, from) < SAME_THREAT_METERS);
    if (!mark) {
      mark = { arc: element("div", "threat"), from, expires: 0 };
      this.marks.push(mark);
      this.element.append(mark.arc);
    }
    mark.from = from;
    mark.expires = performance.now() + FADE_MILLISECONDS;
    mark.arc.classList.toggle("hit", hit);
    flash(mark.arc, FADE_MILLISECONDS);
  }

  /** The marks keep pointing at their places as the player moves and turns. */
  update(at: Point, facing: number): void {
    const now = performance.now();
    for (const { arc, from, expires } of this.marks) {
      const bearing = Math.atan2(from.x - at.x, from.z - at.z) / RADIANS_PER_DEGREE;
      arc.style.rotate = `${turnDegrees(bearing, facing)}deg`;
      if (expires <= now) arc.remove();
    }
    this.marks = this.marks.filter(({ expires }) => expires > now);
  }
}
