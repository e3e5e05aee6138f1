// Where a soldier thinks that its enemies are, with a dashed line to where they really are.
import { INK } from "../match/palette";
import { distance, raised } from "../math";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

/** Nearer than this, a belief is simply right. */
const ERROR_SHOWN_METERS = 0.75;

export const beliefs: Layer<MindSubject> = {
  title: "Beliefs and truth",
  color: INK.violet,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: true,

  draw(sketch, { soldier, explanation }) {
    for (const belief of explanation.beliefs) {
      const { position, truePosition } = belief;
      if (!position) continue;
      const isTarget = belief.track !== 0 && belief.track === explanation.target;
      const color = isTarget ? INK.accent : INK.violet;
      const ring = circle(position, Math.max(belief.uncertainty, 1));
      sketch.outline(ring, color);
      if (isTarget) sketch.dashes(raised(soldier, 1.3), raised(position, 1.3), color);
      if (truePosition && distance(position, truePosition) > ERROR_SHOWN_METERS) {
        sketch.fill(ring, color, 0.06);
        sketch.line(position, raised(position, 2.2), color);
        sketch.dashes(position, truePosition, INK.violet);
      }
      const source = belief.source.replace("_", " ");
      const age = belief.visible ? "" : ` · ${source} ${belief.age.toFixed(1)} s ago`;
      sketch.label(raised(position, 2.4), `${belief.character || "something"}${age}`, color);
    }
  },
};
