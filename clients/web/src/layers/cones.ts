// What a soldier can see: its cones at eye height, as far as the walls, laid on the floor.
import { Slice } from "../level/slice";
import { INK } from "../match/palette";
import { ahead } from "../math";
import type { Layer, MindSubject } from "./layer";

const DEGREES_PER_RAY = 0.5;

export const cones: Layer<MindSubject> = {
  title: "Cones of sight",
  color: INK.white,
  shownAtFirst: true,
  linePixels: 1,
  throughWalls: false,

  draw(sketch, { level, soldier, explanation: { sight } }) {
    if (!sight?.eye) return;
    const slice = new Slice(level, sight.eye);
    const styles = [
      { cone: sight.peripheral, opacity: 0.07, color: "#7d8796" },
      { cone: sight.direct, opacity: 0.16, color: "#c9d2de" },
    ];
    for (const { cone, opacity, color } of styles) {
      if (!cone) continue;
      const rays = Math.max(Math.ceil(cone.horizontalAngle / DEGREES_PER_RAY), 1);
      const rim = Array.from({ length: rays + 1 }, (_, i) => {
        const facing = soldier.facing + cone.horizontalAngle * (i / rays - 0.5);
        return ahead(soldier, facing, slice.reach(facing, cone.range));
      });
      sketch.fill([soldier, ...rim], INK.white, opacity);
      sketch.outline([soldier, ...rim], color);
    }
  },
};
