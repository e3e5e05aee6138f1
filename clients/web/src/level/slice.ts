// The level's walls at one height, to show how far a soldier can see along the ground.
import { RADIANS_PER_DEGREE, lerpPoint, pointAt, type Point } from "../math";
import type { Level } from "./level";

export class Slice {
  private readonly walls: [Point, Point][] = [];

  constructor(
    { vertices, triangles }: Level,
    private readonly eye: Point,
  ) {
    const isAbove = (corner: number) => (vertices[3 * (triangles[corner] ?? 0) + 1] ?? 0) > eye.y;
    for (let first = 0; first < triangles.length; first += 3) {
      const side = isAbove(first);
      if (isAbove(first + 1) === side && isAbove(first + 2) === side) continue;
      const crossings = [0, 1, 2].flatMap((i) => {
        const from = pointAt(vertices, triangles[first + i] ?? 0);
        const to = pointAt(vertices, triangles[first + ((i + 1) % 3)] ?? 0);
        const crosses = from.y > eye.y !== to.y > eye.y;
        return crosses ? [lerpPoint(from, to, (eye.y - from.y) / (to.y - from.y))] : [];
      });
      this.walls.push(crossings as [Point, Point]);
    }
  }

  /** Metres to the first wall along a facing, or `range`. */
  reach(facing: number, range: number): number {
    const x = Math.sin(facing * RADIANS_PER_DEGREE);
    const z = Math.cos(facing * RADIANS_PER_DEGREE);
    const { eye } = this;
    let nearest = range;
    for (const [from, to] of this.walls) {
      const fromSide = x * (from.z - eye.z) - z * (from.x - eye.x);
      const toSide = x * (to.z - eye.z) - z * (to.x - eye.x);
      if (fromSide > 0 === toSide > 0) continue;
      const hit = lerpPoint(from, to, fromSide / (fromSide - toSide));
      const along = x * (hit.x - eye.x) + z * (hit.z - eye.z);
      if (along > 0) nearest = Math.min(nearest, along);
    }
    return nearest;
  }
}
