// The rooms, the stairs and the outdoor ground, and the openings that join them.
import type { OpeningInfo, RegionInfo } from "@enfilade/proto";

import { INK } from "../match/palette";
import { ahead, lerpPoint, raised } from "../math";
import type { Layer, LevelSubject } from "./layer";
import type { Sketch } from "./sketch";

const OUTDOORS = "#55d66b";
const STAIRS = "#ffe14d";
/** From cyan through blue to red, so that no room is green or yellow. */
const ROOM_HUES = { first: 185, span: 190 };
/** Numbers that follow each other land far apart. */
const GOLDEN_SHARE = 0.618;
const OPENING_COLORS: Partial<Record<string, string>> = {
  doorway: "#ff9a3c",
  window: INK.cyan,
  stairwell: STAIRS,
};

function colorOf({ stairs }: RegionInfo, index: number): string {
  const hue = ROOM_HUES.first + ROOM_HUES.span * ((index * GOLDEN_SHARE) % 1);
  return stairs ? STAIRS : `hsl(${Math.round(hue) % 360}, 85%, 62%)`;
}

/** A doorway or a window is a frame, and any other a line on the floor: dashed, for a gap. */
function drawOpening(sketch: Sketch, { at, width, height, facing, kind }: OpeningInfo): void {
  if (!at) return;
  const color = OPENING_COLORS[kind] ?? INK.white;
  const left = ahead(at, facing + 90, width / 2);
  const right = ahead(at, facing - 90, width / 2);
  if (kind === "doorway" || kind === "window") {
    const frame = [left, right, raised(right, height), raised(left, height)];
    sketch.outline(frame, color);
    sketch.fill(frame, color, 0.3);
  } else if (kind === "stairwell") {
    sketch.line(left, right, color);
  } else {
    sketch.dashes(left, right, color);
  }
}

export const regions: Layer<LevelSubject> = {
  title: "Regions",
  color: OUTDOORS,
  shownAtFirst: false,
  linePixels: 2,
  throughWalls: false,

  draw(sketch, { level }) {
    const { regions: all, regionFloors, openings } = level.message;
    // Outdoor regions come without shapes, so all the ground is green, and rooms are laid over it.
    for (const { corners } of level.arena) sketch.fill(corners, OUTDOORS, 0.12);
    for (const { region, corners } of regionFloors) {
      const info = all[region];
      if (info) sketch.fill(corners, colorOf(info, region), 0.55);
    }
    for (const opening of openings) drawOpening(sketch, opening);
    all.forEach((info, index) => {
      const { min, max } = info.bounds ?? {};
      if (!min || !max || !(info.indoors || info.stairs)) return;
      const text = `${info.stairs ? "stairs" : "room"} ${index}`;
      sketch.label(lerpPoint(min, max, 0.5), text, info.stairs ? STAIRS : INK.white);
    });
  },
};
