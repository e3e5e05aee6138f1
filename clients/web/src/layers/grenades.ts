// The blasts that a soldier expects, and the throws that it weighs.
import { INK } from "../match/palette";
import type { Layer, MindSubject } from "./layer";
import { circle } from "./sketch";

const BLAST_COLOR = "#ff8a2a";

export const grenades: Layer<MindSubject> = {
  title: "Grenades",
  color: BLAST_COLOR,
  shownAtFirst: true,
  linePixels: 2,
  throughWalls: true,

  draw(sketch, { explanation }) {
    for (const { grenade, source, position, blastRadius } of explanation.grenades) {
      if (!position) continue;
      const ring = circle(position, blastRadius);
      sketch.fill(ring, BLAST_COLOR, 0.15);
      sketch.outline(ring, BLAST_COLOR);
      sketch.label(position, `${grenade} · ${source}`, BLAST_COLOR);
    }
    for (const { points, rejection } of explanation.arcs) {
      sketch.path(points, rejection ? INK.grey : BLAST_COLOR);
    }
  },
};
