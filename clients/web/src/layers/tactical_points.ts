// The places that soldiers weigh, brighter where they are more exposed. Choke points are ringed.
import { INK, heatColor } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";
import { circle } from "./sketch";

const CHOKE = 0.5;

export const tacticalPoints: Layer<LevelSubject> = {
  title: "Tactical points",
  color: heatColor(0.4),
  shownAtFirst: false,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { at, exposure, choke } of level.message.tacticalPoints) {
      if (!at) continue;
      sketch.fill(circle(at, 0.2, 4), heatColor(exposure), 0.9);
      if (choke >= CHOKE) sketch.outline(circle(at, 0.35, 8), INK.white);
    }
  },
};
