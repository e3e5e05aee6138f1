// A heat map of the places that a soldier weighs to fight from. Those ruled out are crossed.
import { INK, heatColor } from "../match/palette";
import { ahead } from "../math";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

const SPOT_METERS = 0.52;

export const positions: Layer<MindSubject> = {
  title: "Position scores",
  color: heatColor(0.75),
  shownAtFirst: true,
  linePixels: 2,
  throughWalls: true,

  draw(sketch, { explanation }) {
    const scores = explanation.positions.map(({ score }) => score);
    const least = Math.min(...scores);
    const span = Math.max(...scores) - least || 1;
    // The best are drawn last, on top.
    for (const { position, score, chosen, rejection } of [...explanation.positions].reverse()) {
      if (!position) continue;
      const color = heatColor((score - least) / span);
      sketch.fill(circle(position, SPOT_METERS, 16), color, rejection ? 0.3 : 0.75);
      if (chosen) sketch.outline(circle(position, SPOT_METERS + 0.2), INK.white);
      if (!rejection) continue;
      for (const facing of [45, 135]) {
        sketch.line(ahead(position, facing, 0.35), ahead(position, facing, -0.35), color);
      }
    }
  },
};
