// Where a hunter thinks that its lost target may be by now.
import { INK } from "../match/palette";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

export const prediction: Layer<MindSubject> = {
  title: "Prediction",
  color: INK.violet,
  shownAtFirst: true,
  linePixels: 1,
  throughWalls: true,

  draw(sketch, { explanation }) {
    for (const point of explanation.prediction) sketch.fill(circle(point, 0.6, 8), INK.violet, 0.5);
  },
};
