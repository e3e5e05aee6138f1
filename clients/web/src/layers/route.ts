// Where a soldier is going.
import { INK } from "../match/palette";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

export const route: Layer<MindSubject> = {
  title: "Route",
  color: INK.mint,
  shownAtFirst: true,
  linePixels: 3,
  throughWalls: true,

  draw(sketch, { explanation }) {
    const points = explanation.route?.points ?? [];
    const goal = points.at(-1);
    if (!goal) return;
    sketch.path(points, INK.mint);
    sketch.outline(circle(goal, 0.35, 16), INK.mint);
  },
};
