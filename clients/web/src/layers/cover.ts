// Places of cover, as arrowheads that point at their wall.
import { INK } from "../match/palette";
import { ahead } from "../math";
import type { Layer, LevelSubject } from "./layer";

const ARROW_METERS = 0.3;

export const cover: Layer<LevelSubject> = {
  title: "Cover",
  color: INK.mint,
  shownAtFirst: false,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const { at, facing, fireFrom } of level.message.covers) {
      if (!at) continue;
      const color = fireFrom ? INK.violet : INK.mint;
      const corners = [0, 135, 225].map((turn) => ahead(at, facing + turn, ARROW_METERS));
      sketch.fill(corners, color, 0.85);
      if (fireFrom) sketch.line(at, fireFrom, color);
    }
  },
};
