// Pins the objectives' signs to the screen. A player also gets distances, and those that are out of
// view wait at the edge that is the shorter turn away.
import type { Sign } from "../match/objective_signs";
import { clamp, distance, facingTowards, raised, turnDegrees, type Point } from "../math";
import { element, setText } from "../ui/dom";
import type { Stage } from "./stage";

export interface Standpoint {
  readonly feet: Point;
  readonly facing: number;
}

/** Over the heads of those who stand there. */
const HEIGHT_METERS = 2.8;
/** Clear of the panels along the top and the foot. */
const MARGIN_PIXELS = { side: 20, top: 250, foot: 190 };
const LINE_PIXELS = 30;
const BADGE_PIXELS = 28;
const PADDING_PIXELS = 14;
const LETTER_PIXELS = 7;

interface Spot {
  readonly x: number;
  y: number;
  readonly halfWidth: number;
}

class Waypoint {
  private readonly badge = element("b", "badge");
  private readonly text = element("span");

  readonly element = element("div", "waypoint", this.badge, this.text);

  show(sign: Sign, text: string, { x, y }: Spot, edge: string): void {
    const { style, dataset } = this.element;
    setText(this.badge, sign.badge);
    setText(this.text, text);
    Object.assign(dataset, { tone: sign.tone, edge });
    style.setProperty("--owner", sign.color);
    style.setProperty("--taker", sign.progressColor);
    style.setProperty("--share", sign.progress.toFixed(2));
    style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}

export class Waypoints {
  readonly element = element("div", "waypoints");

  private readonly shown: Waypoint[] = [];

  /** Where two would overlap, the later one moves up. */
  draw(stage: Stage, signs: readonly Sign[], standpoint: Standpoint | undefined): void {
    const { x: width, y: height } = stage.size;
    const taken: Spot[] = [];
    for (const sign of signs) {
      const pixel = stage.toScreen(raised(sign.at, HEIGHT_METERS));
      const isInView = pixel !== undefined && pixel.x >= 0 && pixel.x <= width;
      if (!isInView && !standpoint) continue;
      const away = standpoint ? `${Math.round(distance(sign.at, standpoint.feet))} m` : "";
      const text = [sign.text, away].filter(Boolean).join(" · ");
      const halfWidth =
        (BADGE_PIXELS + (text ? PADDING_PIXELS + text.length * LETTER_PIXELS : 0)) / 2;
      let { x, y } = isInView ? pixel : { x: 0, y: height / 2 };
      // The badge goes over the place, with the words to its right.
      x += halfWidth - BADGE_PIXELS / 2;
      let edge = "";
      if (standpoint) {
        const isLeft = turnDegrees(standpoint.facing, facingTowards(standpoint.feet, sign.at)) > 0;
        if (!isInView) [edge, x] = isLeft ? ["left", 0] : ["right", width];
        const inset = MARGIN_PIXELS.side + halfWidth;
        x = clamp(x, inset, width - inset);
        y = clamp(y, MARGIN_PIXELS.top, height - MARGIN_PIXELS.foot);
      }
      const spot = { x, y, halfWidth };
      while (taken.some((other) => overlap(spot, other))) spot.y -= LINE_PIXELS / 3;
      (this.shown[taken.length] ??= this.add()).show(sign, text, spot, edge);
      taken.push(spot);
    }
    for (const waypoint of this.shown.splice(taken.length)) waypoint.element.remove();
  }

  private add(): Waypoint {
    const waypoint = new Waypoint();
    this.element.append(waypoint.element);
    return waypoint;
  }
}

function overlap(a: Spot, b: Spot): boolean {
  return Math.abs(a.y - b.y) < LINE_PIXELS && Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth;
}
