// Draws the pickups that are there, and dropped weapons.
import type { Item, MatchInfo } from "@enfilade/proto";
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial } from "three";

import { INK } from "../match/palette";

type Kind = "medkit" | "crate" | "weapon";

/** Width, height, depth, the height of its middle, and its colour. */
type Part = readonly [number, number, number, number, string];

const CROSS_COLOR = "#e5322d";
const SHAPES: Record<Kind, readonly Part[]> = {
  medkit: [
    [0.6, 0.3, 0.6, 0, INK.white],
    [0.62, 0.32, 0.16, 0, CROSS_COLOR],
    [0.16, 0.32, 0.62, 0, CROSS_COLOR],
  ],
  crate: [
    [0.7, 0.4, 0.45, 0, "#5d7340"],
    [0.72, 0.1, 0.47, 0.03, INK.accent],
  ],
  weapon: [
    [0.14, 0.16, 1.1, 0.1, INK.cyan],
    [0.1, 0.26, 0.16, -0.08, "#2c3440"],
  ],
};
const HOVER_METERS = 0.45;
const LYING_METERS = 0.12;
const TURNS_PER_SECOND = 0.25;
const BOX = new BoxGeometry();

function kindOf(info: MatchInfo, { pickup, weapon }: Item): Kind {
  if (weapon) return "weapon";
  return info.pickups.find(({ name }) => name === pickup)?.health ? "medkit" : "crate";
}

export class Items {
  readonly object = new Group();

  private readonly pools: Record<Kind, Group[]> = { medkit: [], crate: [], weapon: [] };

  /** A pickup hovers and turns, and a dropped weapon lies still. */
  draw(info: MatchInfo, items: readonly Item[], seconds: number): void {
    for (const shape of this.object.children) shape.visible = false;
    const used = { medkit: 0, crate: 0, weapon: 0 };
    for (const item of items) {
      if (!item.position) continue;
      const kind = kindOf(info, item);
      const shape = this.pools[kind][used[kind]++] ?? this.add(kind);
      const { x, y, z } = item.position;
      shape.visible = true;
      shape.position.set(x, y + (item.pickup ? HOVER_METERS : LYING_METERS), z);
      const turn = item.pickup ? 2 * Math.PI * TURNS_PER_SECOND * seconds : x + z;
      shape.rotation.set(0, turn, item.pickup ? 0 : Math.PI / 2, "YXZ");
    }
  }

  private add(kind: Kind): Group {
    const shape = new Group();
    for (const [width, height, depth, y, color] of SHAPES[kind]) {
      const Material = color === CROSS_COLOR ? MeshBasicMaterial : MeshLambertMaterial;
      const part = new Mesh(BOX, new Material({ color }));
      part.scale.set(width, height, depth);
      part.position.y = y;
      shape.add(part);
    }
    this.pools[kind].push(shape);
    this.object.add(shape);
    return shape;
  }
}
