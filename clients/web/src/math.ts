// Small numeric helpers. Angles in the protocol are degrees; facing 0 looks along +Z and 90 along +X.

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A point or a direction on the plan. */
export interface PlanPoint {
  readonly x: number;
  readonly z: number;
}

export const ORIGIN: Point = { x: 0, y: 0, z: 0 };
export const RADIANS_PER_DEGREE = Math.PI / 180;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function lerpPoint(from: Point, to: Point, share: number): Point {
  return {
    x: lerp(from.x, to.x, share),
    y: lerp(from.y, to.y, share),
    z: lerp(from.z, to.z, share),
  };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

export function raised(point: Point, meters: number): Point {
  return { x: point.x, y: point.y + meters, z: point.z };
}

/** The shorter way round, from -180 to 180. */
export function turnDegrees(from: number, to: number): number {
  return ((((to - from) % 360) + 540) % 360) - 180;
}

/** The point that lies `meters` along a facing, at the same height. */
export function ahead(from: Point, facing: number, meters: number): Point {
  const radians = facing * RADIANS_PER_DEGREE;
  return {
    x: from.x + Math.sin(radians) * meters,
    y: from.y,
    z: from.z + Math.cos(radians) * meters,
  };
}

/** The facing that looks from one point to another. */
export function facingTowards(from: PlanPoint, to: PlanPoint): number {
  return Math.atan2(to.x - from.x, to.z - from.z) / RADIANS_PER_DEGREE;
}

/** A point as seen from something that stands at `base`: Z lies along its facing, and X across. */
export function inFrameOf(base: Point, facing: number, point: Point): Point {
  const sine = Math.sin(facing * RADIANS_PER_DEGREE);
  const cosine = Math.cos(facing * RADIANS_PER_DEGREE);
  const x = point.x - base.x;
  const z = point.z - base.z;
  return { x: x * cosine - z * sine, y: point.y - base.y, z: x * sine + z * cosine };
}

/** The share of a gap that closes in `seconds`, so that easing looks alike at any frame rate. */
export function easeShare(seconds: number, timeConstant: number): number {
  return 1 - Math.exp(-seconds / timeConstant);
}

/** Reads X, Y and Z from a flat list. */
export function pointAt(coordinates: ArrayLike<number>, index: number): Point {
  return {
    x: coordinates[3 * index] ?? 0,
    y: coordinates[3 * index + 1] ?? 0,
    z: coordinates[3 * index + 2] ?? 0,
  };
}

export function pointsOf(coordinates: ArrayLike<number>): Point[] {
  return Array.from({ length: coordinates.length / 3 }, (_, i) => pointAt(coordinates, i));
}
