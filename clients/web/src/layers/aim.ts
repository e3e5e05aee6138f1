// The point that a soldier means to hit, and with tracked aim, where its view really points.
import { INK } from "../match/palette";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

export const aim: Layer<MindSubject> = {
  title: "Aim",
  color: INK.white,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: true,

  draw(sketch, { explanation: { sight, aimPoint, viewPoint } }) {
    if (!aimPoint) return;
    sketch.outline(circle(aimPoint, 0.25, 12), INK.white);
    if (viewPoint && sight?.eye) sketch.path([sight.eye, viewPoint, aimPoint], INK.white);
  },
};
