// The places that a soldier fires at to keep a hidden enemy down.
import { INK } from "../match/palette";
import { raised } from "../math";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

export const suppression: Layer<MindSubject> = {
  title: "Suppressing fire",
  color: INK.accent,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: true,

  draw(sketch, { soldier, explanation }) {
    for (const place of explanation.suppressing) {
      sketch.line(raised(soldier, 1.6), place, INK.accent);
      sketch.outline(circle(place, 0.4, 12), INK.accent);
    }
  },
};
