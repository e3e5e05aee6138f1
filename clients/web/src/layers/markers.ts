// What the designer marked: triggers, places, flee and firing points, turrets and action packs.
import { INK } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";
import { circle } from "./sketch";

export const markers: Layer<LevelSubject> = {
  title: "Markers",
  color: INK.violet,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { kind, name, at, outline } of level.message.markers) {
      if (!at) continue;
      sketch.outline(outline.length > 0 ? outline : circle(at, 0.4, 12), INK.violet);
      sketch.label(at, `${kind.replace("_", " ")}: ${name}`, INK.violet);
    }
  },
};
