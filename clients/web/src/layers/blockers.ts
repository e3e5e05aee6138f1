// Every place of every blocker and prop, with the ground that it shuts when it stands there.
import { INK } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";

export const blockers: Layer<LevelSubject> = {
  title: "Blockers",
  color: INK.violet,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { name, place, at, polygons } of level.message.blockers) {
      for (const index of polygons) {
        sketch.fill(level.navmesh.polygons[index]?.corners ?? [], INK.violet, 0.25);
      }
      if (at) sketch.label(at, place === 0 ? name : `${name}, place ${place}`, INK.violet);
    }
  },
};
