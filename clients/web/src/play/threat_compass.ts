// A ring round the crosshair, with a mark for each bearing from which the player was lately shot at.
import type { Threatened } from "@enfilade/proto";

import { turnDegrees } from "../math";
import { element, flash } from "../ui/dom";

const FADE_MILLISECONDS = 2500;
/** Shots from bearings this near each other share a mark. */
const SAME_THREAT_DEGREES = 15;

interface Mark {
  readonly arc: HTMLElement;
  bearing: number;
  expires: number;
}

export class ThreatCompass {
  /** The whole ring lights up for a shot that was too quiet to place. */
  private readonly ring = element("div", "threat unplaced");
  private marks: Mark[] = [];

  readonly element = element("div", "threat-compass", this.ring);

  add({ bearing, hit }: Threatened): void {
    if (bearing === undefined) {
      flash(this.ring, FADE_MILLISECONDS / 2);
      return;
    }
    let mark = this.marks.find(
      (old) => Math.abs(turnDegrees(old.bearing, bearing)) < SAME_THREAT_DEGREES,
    );
    if (!mark) {
      mark = { arc: element("div", "threat"), bearing, expires: 0 };
      this.marks.push(mark);
      this.element.append(mark.arc);
    }
    mark.bearing = bearing;
    mark.expires = performance.now() + FADE_MILLISECONDS;
    mark.arc.classList.toggle("hit", hit);
    flash(mark.arc, FADE_MILLISECONDS);
  }

  /** The marks keep their bearings as the player turns. */
  update(facing: number): void {
    const now = performance.now();
    for (const { arc, bearing, expires } of this.marks) {
      arc.style.rotate = `${turnDegrees(bearing, facing)}deg`;
      if (expires <= now) arc.remove();
    }
    this.marks = this.marks.filter(({ expires }) => expires > now);
  }
}
