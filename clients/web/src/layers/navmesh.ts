// The polygons that the fight can reach. Walls are brighter than the edges between polygons.
import { INK } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";

export const navmesh: Layer<LevelSubject> = {
  title: "Navmesh",
  color: INK.cyan,
  shownAtFirst: false,
  linePixels: 1,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { corners, edges, heightCorners } of level.arena) {
      if (heightCorners.length === 0) sketch.fill(corners, INK.cyan, 0.16);
      for (let i = 0; i < heightCorners.length; i += 3) {
        sketch.fill(heightCorners.slice(i, i + 3), INK.cyan, 0.16);
      }
      for (const { from, to, neighbor } of edges) {
        sketch.line(from, to, neighbor < 0 ? INK.cyan : "#4f8494");
      }
    }
  },
};
