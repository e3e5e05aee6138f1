// Zones: the scenario's as they are defined, and the selected soldier's where it believes it is.
import type { ZoneShape } from "@enfilade/proto";

import { INK } from "../match/palette";
import type { Layer, LevelSubject, MindSubject } from "./layer";
import { circle, type Sketch } from "./sketch";

function drawZone(sketch: Sketch, { at, radius, height }: ZoneShape, color: string): void {
  if (!at) return;
  const base = circle(at, radius, 64);
  sketch.fill(base, color, 0.08);
  sketch.outline(base, color);
  for (const foot of circle(at, radius, 8)) {
    sketch.dashes(foot, { ...foot, y: foot.y + height }, color);
  }
}

export const zones: Layer<LevelSubject> = {
  title: "Zones",
  color: INK.cyan,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { level }) {
    for (const zone of level.message.zones) {
      drawZone(sketch, zone, INK.cyan);
      if (zone.at) sketch.label(zone.at, `zone: ${zone.name}`, INK.cyan);
    }
  },
};

export const ownZone: Layer<MindSubject> = {
  title: "Its zone",
  color: INK.accent,
  shownAtFirst: true,
  linePixels: 2.5,
  throughWalls: true,

  draw(sketch, { explanation }) {
    if (explanation.zone) drawZone(sketch, explanation.zone, INK.accent);
  },
};
