// Draws the blockers and props that stand.
import type { BlockerInfo } from "@enfilade/proto";
import { BoxGeometry, Group, Mesh, MeshLambertMaterial } from "three";

import { ORIGIN, RADIANS_PER_DEGREE } from "../math";

const CUBE = new BoxGeometry().translate(0, 0.5, 0);
const DOOR = new MeshLambertMaterial({ color: "#6f86a8" });
const PROP = new MeshLambertMaterial({ color: "#b98a52" });
const GLASS = new MeshLambertMaterial({ color: "#9fdcf0", transparent: true, opacity: 0.3 });

export class Blockers {
  readonly object = new Group();

  setPlaces(places: readonly BlockerInfo[]): void {
    this.object.clear();
    for (const { at = ORIGIN, size = ORIGIN, facing, stopsSight, breakable } of places) {
      const solid = breakable ? PROP : DOOR;
      const box = new Mesh(CUBE, stopsSight ? solid : GLASS);
      box.position.set(at.x, at.y, at.z);
      box.scale.set(size.x, size.y, size.z);
      box.rotation.y = facing * RADIANS_PER_DEGREE;
      this.object.add(box);
    }
  }

  show(standing: readonly number[]): void {
    const shown = new Set(standing);
    this.object.children.forEach((box, index) => (box.visible = shown.has(index)));
  }
}
