// The level's own surfaces at the heights of its upper floors. They go on under furniture and into
// corners, where the navmesh does not.
import { pointAt, type Point } from "../math";
import type { Level } from "./level";

export type Triangle = readonly [Point, Point, Point];

/** The navmesh lies about this near to the surface that carries it. */
export const SLAB_TOLERANCE_METERS = 0.2;
const LOWEST_STOREY_METERS = 2;
const FLAT_METERS = 0.01;

export function upperSlabs({ vertices, triangles, arena, arenaBounds }: Level): Triangle[] {
  const stepOf = (height: number) => Math.round(height / SLAB_TOLERANCE_METERS);
  const storeys = new Set<number>();
  for (const { corners, heightCorners } of arena) {
    const height = corners[0]?.y ?? -Infinity;
    if (heightCorners.length > 0 || height < arenaBounds.min.y + LOWEST_STOREY_METERS) continue;
    for (const off of [-1, 0, 1]) storeys.add(stepOf(height) + off);
  }
  const slabs: Triangle[] = [];
  if (storeys.size === 0) return slabs;
  const corner = (index: number) => pointAt(vertices, triangles[index] ?? 0);
  for (let first = 0; first < triangles.length; first += 3) {
    const a = corner(first);
    if (!storeys.has(stepOf(a.y))) continue;
    const [b, c] = [corner(first + 1), corner(first + 2)];
    const isFlat = Math.abs(b.y - a.y) + Math.abs(c.y - a.y) < FLAT_METERS;
    const facesUp = (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z);
    if (isFlat && facesUp) slabs.push([a, b, c]);
  }
  return slabs;
}
