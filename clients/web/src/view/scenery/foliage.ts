// Draws the boxes of foliage.
import type { FoliageInfo } from "@enfilade/proto";
import { BoxGeometry, DoubleSide, Group, Mesh, MeshLambertMaterial } from "three";

import { ORIGIN, RADIANS_PER_DEGREE } from "../../math";
import { DRAW_ORDER } from "../draw_order";

const CUBE = new BoxGeometry().translate(0, 0.5, 0);
const LEAVES = new MeshLambertMaterial({
  color: "#4fae55",
  transparent: true,
  opacity: 0.4,
  depthWrite: false,
  side: DoubleSide,
});

export class Foliage {
  readonly object = new Group();

  setBoxes(boxes: readonly FoliageInfo[]): void {
    this.object.clear();
    for (const { at = ORIGIN, size = ORIGIN, facing } of boxes) {
      const box = new Mesh(CUBE, LEAVES);
      box.position.set(at.x, at.y, at.z);
      box.scale.set(size.x, size.y, size.z);
      box.rotation.y = facing * RADIANS_PER_DEGREE;
      box.renderOrder = DRAW_ORDER.haze;
      this.object.add(box);
    }
  }
}
