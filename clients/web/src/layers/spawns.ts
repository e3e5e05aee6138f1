// Where characters enter the match.
import { INK, factionColor } from "../match/palette";
import type { Layer, LevelSubject } from "./layer";
import { circle } from "./sketch";

export const spawns: Layer<LevelSubject> = {
  title: "Spawns",
  color: INK.white,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { info, level }) {
    for (const { at, radius, faction, name, count } of level.message.spawns) {
      if (!at) continue;
      const color = factionColor(info, faction);
      const ring = circle(at, Math.max(radius, 0.6));
      sketch.fill(ring, color, 0.1);
      sketch.outline(ring, color);
      const who = count > 1 ? `${name} × ${count}` : name;
      sketch.label(at, `spawn: ${count === 0 ? "players" : who}`, color);
    }
  },
};
