// Vaults, jumps, drops, climbs and ladders, each with a ring where it lands.
import { INK } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";
import { circle } from "./sketch";

export const links: Layer<LevelSubject> = {
  title: "Links",
  color: INK.mint,
  shownAtFirst: true,
  linePixels: 2,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { name, action, points } of level.message.links) {
      sketch.path(points, INK.mint);
      const landing = points.at(-1);
      if (landing) sketch.outline(circle(landing, 0.2, 8), INK.mint);
      if (name && points[0]) sketch.label(points[0], `${action}: ${name}`, INK.mint);
    }
  },
};
