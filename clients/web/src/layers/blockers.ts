// Every place of every blocker, prop and door, with the ground that it shuts when it stands there.
import { INK } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";

export const blockers: Layer<LevelSubject> = {
  title: "Blockers",
  color: INK.violet,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { name, place, at, polygons, door } of level.message.blockers) {
      for (const index of polygons) {
        sketch.fill(level.navmesh.polygons[index]?.corners ?? [], INK.violet, 0.25);
      }
      const title = door ? `door: ${name}` : name;
      if (at) sketch.label(at, place === 0 ? title : `${title}, place ${place}`, INK.violet);
    }
  },
};
