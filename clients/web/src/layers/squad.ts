// A soldier's squad: the route of its bounds, and each member's role, place and line of watch.
import { INK } from "../match/palette";
import { distance, lerpPoint, raised } from "../math";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

const WATCH_SHOWN_METERS = 4;

export const squad: Layer<MindSubject> = {
  title: "Squad plan",
  color: INK.cyan,
  shownAtFirst: true,
  linePixels: 2,
  throughWalls: true,

  draw(sketch, { explanation }) {
    const plan = explanation.squad;
    if (!plan) return;
    sketch.path(plan.route, INK.grey);
    for (const { role, position, place, watch } of plan.members) {
      if (!position || role === "none") continue;
      sketch.label(raised(position, 2.9), role, INK.cyan);
      if (place) {
        sketch.dashes(position, place, INK.cyan);
        sketch.outline(circle(place, 0.6, 16), INK.cyan);
      }
      if (watch) {
        const share = Math.min(WATCH_SHOWN_METERS / distance(position, watch), 1);
        sketch.line(
          raised(position, 1.6),
          raised(lerpPoint(position, watch, share), 1.6),
          INK.cyan,
        );
      }
    }
  },
};
