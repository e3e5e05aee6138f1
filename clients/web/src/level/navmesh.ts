// The ground that a body can stand on, and how a step slides along it. It follows the server's
// rule step by step, as docs/levels.md gives it, and docs/movement_vectors.json holds it to that.
import type { NavPolygon } from "@enfilade/proto";

import { clamp, pointsOf, type PlanPoint, type Point } from "../math";

export interface NavPoint extends Point {
  readonly polygon: number;
}

interface Edge {
  readonly from: Point;
  readonly to: Point;
  /** -1 for a wall. */
  readonly neighbor: number;
}

const LONGEST_SLIDE_METERS = 0.4;
const GRAZE_METERS = 0.005;
const OVERSTEP_METERS = 0.001;

export class Polygon {
  readonly corners: readonly Point[];
  readonly edges: readonly Edge[];
  readonly island: number;
  /** Three corners for each triangle of its floor. Empty if it is level. */
  readonly heightCorners: readonly Point[];
  readonly min: PlanPoint;
  readonly max: PlanPoint;

  constructor(message: NavPolygon) {
    this.corners = pointsOf(message.corners);
    this.edges = this.corners.map((from, i) => ({
      from,
      to: this.corners[(i + 1) % this.corners.length] ?? from,
      neighbor: message.neighbors[i] ?? -1,
    }));
    this.island = message.island;
    this.heightCorners = pointsOf(message.heightTriangles);
    const xs = this.corners.map(({ x }) => x);
    const zs = this.corners.map(({ z }) => z);
    this.min = { x: Math.min(...xs), z: Math.min(...zs) };
    this.max = { x: Math.max(...xs), z: Math.max(...zs) };
  }

  holds(point: PlanPoint): boolean {
    const { min, max } = this;
    if (point.x < min.x || point.x > max.x || point.z < min.z || point.z > max.z) return false;
    return this.edges.every(({ from, to }) => cross(from, to, point) >= 0);
  }

  nearestOnOutline(point: PlanPoint): PlanPoint {
    return this.edges
      .map((edge) => nearestOnEdge(edge, point))
      .reduce((best, offer) => (apart(offer, point) < apart(best, point) ? offer : best));
  }

  heightAt(point: PlanPoint): number {
    let height = this.corners[0]?.y ?? 0;
    let bestMargin = -Infinity;
    for (let i = 0; i < this.heightCorners.length && bestMargin < 0; i += 3) {
      const [a, b, c] = this.heightCorners.slice(i, i + 3) as [Point, Point, Point];
      const weights = [cross(point, b, c), cross(point, c, a), cross(point, a, b)] as const;
      const area = weights[0] + weights[1] + weights[2];
      const margin = Math.min(...weights) / area;
      if (area <= 0 || margin <= bestMargin) continue;
      bestMargin = margin;
      const [wa = 0, wb = 0, wc = 0] = weights.map((weight) => Math.max(weight, 0));
      height = (wa * a.y + wb * b.y + wc * c.y) / (wa + wb + wc);
    }
    return height;
  }
}

export class Navmesh {
  readonly polygons: readonly Polygon[];
  /** The polygons under standing blockers, which can be left but not entered. */
  shut: ReadonlySet<number> = new Set();

  constructor(polygons: readonly NavPolygon[]) {
    this.polygons = polygons.map((message) => new Polygon(message));
  }

  /** It tries every polygon, so it is not for every frame. */
  polygonUnder(point: Point, withinMeters: number): Polygon | undefined {
    return this.polygons.find(
      (polygon) =>
        polygon.holds(point) && Math.abs(polygon.heightAt(point) - point.y) <= withinMeters,
    );
  }

  /** As near to the step's end as the ground allows. */
  slide(from: NavPoint, step: PlanPoint): NavPoint {
    const parts = Math.ceil(Math.hypot(step.x, step.z) / LONGEST_SLIDE_METERS);
    let at = from;
    for (let i = 0; i < parts; i++) {
      at = this.slideOnce(at, { x: step.x / parts, z: step.z / parts });
    }
    return at;
  }

  private slideOnce(from: NavPoint, step: PlanPoint): NavPoint {
    const length = Math.hypot(step.x, step.z);
    const target = { x: from.x + step.x, z: from.z + step.z };
    const middle = { x: from.x + step.x / 2, z: from.z + step.z / 2 };
    let best = from;
    let bestGap = Infinity;
    // A Set hands out what is added while it is read, in order and once each: it is the queue.
    const queue = new Set([from.polygon]);
    for (const index of queue) {
      const polygon = this.polygons[index];
      if (!polygon) continue;
      if (polygon.holds(target)) return { ...target, y: polygon.heightAt(target), polygon: index };
      const offer = polygon.nearestOnOutline(target);
      if (apart(offer, target) < bestGap && apart(offer, from) <= length + OVERSTEP_METERS) {
        best = { ...offer, y: polygon.heightAt(offer), polygon: index };
        bestGap = apart(offer, target);
      }
      for (const edge of polygon.edges) {
        const near = apart(nearestOnEdge(edge, middle), middle) <= length / 2 + GRAZE_METERS;
        if (near && edge.neighbor >= 0 && !this.shut.has(edge.neighbor)) queue.add(edge.neighbor);
      }
    }
    return best;
  }
}

function apart(a: PlanPoint, b: PlanPoint): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

/** Twice the signed area of a triangle on the plan. */
function cross(origin: PlanPoint, a: PlanPoint, b: PlanPoint): number {
  return (a.x - origin.x) * (b.z - origin.z) - (a.z - origin.z) * (b.x - origin.x);
}

function nearestOnEdge({ from, to }: Edge, point: PlanPoint): PlanPoint {
  const x = to.x - from.x;
  const z = to.z - from.z;
  const along = (point.x - from.x) * x + (point.z - from.z) * z;
  const share = along > 0 ? clamp(along / (x * x + z * z), 0, 1) : 0;
  return { x: from.x + x * share, z: from.z + z * share };
}
