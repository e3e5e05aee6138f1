// Where the pickups belong, and those that a soldier weighs fetching.
import type { PickupInfo } from "@enfilade/proto";

import { INK } from "../match/palette";
import type { Layer, LevelSubject, MindSubject } from "./layer";
import { circle } from "./sketch";

const RING_METERS = 0.9;

export function contentsOf({ health, rounds, grenades, weapon }: PickupInfo): string {
  const amounts = Object.entries({ health, rounds, grenades }).filter(([, count]) => count > 0);
  return [weapon, ...amounts.map(([what, count]) => `${what} +${count}`)]
    .filter(Boolean)
    .join(", ");
}

export const pickups: Layer<LevelSubject> = {
  title: "Pickups",
  color: INK.mint,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: false,

  draw(sketch, { info }) {
    for (const { at } of info.pickups) {
      if (at) sketch.outline(circle(at, RING_METERS, 20), INK.mint);
    }
  },
};

export const supplies: Layer<MindSubject> = {
  title: "Supplies",
  color: INK.mint,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: true,

  draw(sketch, { soldier, explanation }) {
    for (const { item, position, score, rejection } of explanation.items) {
      if (!position || rejection) continue;
      const color = score > 0 ? INK.mint : INK.grey;
      sketch.dashes(soldier, position, color);
      sketch.label(position, `${item} · ${score.toFixed(0)}`, color);
    }
  },
};
