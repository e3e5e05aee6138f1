// Draws the blockers and props that stand. Doors have a file of their own.
import type { BlockerInfo } from "@enfilade/proto";
import { BoxGeometry, Group, Mesh, MeshLambertMaterial } from "three";

import { ORIGIN, RADIANS_PER_DEGREE, type Point } from "../../math";

const CUBE = new BoxGeometry().translate(0, 0.5, 0);
const BLOCKER = new MeshLambertMaterial({ color: "#6f86a8" });
const PROP = new MeshLambertMaterial({ color: "#b98a52" });
const GLASS = new MeshLambertMaterial({ color: "#9fdcf0", transparent: true, opacity: 0.3 });

export class Blockers {
  readonly object = new Group();

  /** By place among the level's blockers. */
  private readonly boxes = new Map<number, Mesh>();

  setPlaces(places: readonly BlockerInfo[]): void {
    this.object.clear();
    this.boxes.clear();
    for (const [index, place] of places.entries()) {
      const { at = ORIGIN, size = ORIGIN, facing, stopsSight, breakable, door } = place;
      if (door) continue;
      const solid = breakable ? PROP : BLOCKER;
      const box = new Mesh(CUBE, stopsSight ? solid : GLASS);
      box.position.set(at.x, at.y, at.z);
      box.scale.set(size.x, size.y, size.z);
      box.rotation.y = facing * RADIANS_PER_DEGREE;
      this.object.add(box);
      this.boxes.set(index, box);
    }
  }

  show(standing: readonly number[], hides: (point: Point) => boolean): void {
    const shown = new Set(standing);
    for (const [index, box] of this.boxes) box.visible = shown.has(index) && !hides(box.position);
  }
}
