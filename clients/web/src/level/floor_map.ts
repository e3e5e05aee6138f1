// A plan of the level that says, for each cell, how high the nearest floor of the arena is. The
// cut-away follows it, so roofs and ceilings go wherever they are, and every floor stays.
import { clamp, type PlanPoint } from "../math";
import type { Level } from "./level";
import type { Polygon } from "./navmesh";
import { SLAB_TOLERANCE_METERS, type Triangle } from "./slabs";

const FINEST_CELL_METERS = 0.2;
const MOST_CELLS_A_SIDE = 1024;
const MARGIN_METERS = 4;
/** From the navmesh's edge, through a body's radius and a wall. */
const SKIRT_METERS = 0.8;
/** How far from the navmesh a floor is followed: under a bed, say, and through the wall behind it. */
const FURNITURE_METERS = 3.5;
/** The gap that is given to such ground, which is beside the walkable and not under foot. */
const FURNISHED_GAP_METERS = 0.3;

export class FloorMap {
  readonly corner: PlanPoint;
  readonly cellMeters: number;
  readonly width: number;
  readonly depth: number;
  /** The floor's height, row by row. */
  readonly heights: Float32Array;
  /** Metres on the plan to ground that can be walked on. */
  readonly gaps: Float32Array;

  /** Floors above `highestFloor` are left out, to show those below them. */
  constructor(level: Level, slabs: readonly Triangle[], highestFloor: number) {
    const { min, max } = level.arenaBounds;
    const spanX = max.x - min.x + 2 * MARGIN_METERS;
    const spanZ = max.z - min.z + 2 * MARGIN_METERS;
    this.corner = { x: min.x - MARGIN_METERS, z: min.z - MARGIN_METERS };
    this.cellMeters = Math.max(FINEST_CELL_METERS, Math.max(spanX, spanZ) / MOST_CELLS_A_SIDE);
    this.width = Math.ceil(spanX / this.cellMeters);
    this.depth = Math.ceil(spanZ / this.cellMeters);
    this.heights = new Float32Array(this.width * this.depth).fill(min.y);
    this.gaps = new Float32Array(this.width * this.depth).fill(1e6);
    for (const polygon of level.arena) this.paint(polygon, highestFloor);
    this.followSlabs(slabs.filter(([{ y }]) => y <= highestFloor));
    this.spread();
    this.raiseSkirts();
  }

  cellAt(point: PlanPoint): number {
    return this.rowAt(point.z) * this.width + this.columnAt(point.x);
  }

  private columnAt(x: number): number {
    return clamp(Math.floor((x - this.corner.x) / this.cellMeters), 0, this.width - 1);
  }

  private rowAt(z: number): number {
    return clamp(Math.floor((z - this.corner.z) / this.cellMeters), 0, this.depth - 1);
  }

  private paint(polygon: Polygon, highestFloor: number): void {
    const mark = (point: PlanPoint) => {
      const height = polygon.heightAt(point);
      const cell = this.cellAt(point);
      if (height > highestFloor) return;
      this.heights[cell] = Math.max(this.heights[cell] ?? height, height);
      this.gaps[cell] = 0;
    };
    // A sliver may hold no cell's centre.
    polygon.corners.forEach(mark);
    const { min, max } = polygon;
    for (let row = this.rowAt(min.z); row <= this.rowAt(max.z); row++) {
      const z = this.corner.z + (row + 0.5) * this.cellMeters;
      for (let column = this.columnAt(min.x); column <= this.columnAt(max.x); column++) {
        const center = { x: this.corner.x + (column + 0.5) * this.cellMeters, z };
        if (polygon.holds(center)) mark(center);
      }
    }
  }

  /** Without this, the floor below would show through a hole wherever furniture stands upstairs. */
  private followSlabs(slabs: readonly Triangle[]): void {
    if (slabs.length === 0) return;
    const { heights, gaps, width } = this;
    const tops = new Float32Array(heights.length).fill(-Infinity);
    for (const slab of slabs) this.paintSlab(slab, tops);
    const isOnTop = (cell: number, height: number) =>
      Math.abs((tops[cell] ?? Infinity) - height) <= SLAB_TOLERANCE_METERS;
    let front: number[] = [];
    heights.forEach((height, cell) => {
      if (isOnTop(cell, height)) front.push(cell);
    });
    for (let meters = 0; meters < FURNITURE_METERS; meters += this.cellMeters) {
      const next: number[] = [];
      for (const cell of front) {
        const height = heights[cell] ?? 0;
        for (const beside of [cell - 1, cell + 1, cell - width, cell + width]) {
          if (!isOnTop(beside, height) || (heights[beside] ?? 0) > height - 1) continue;
          heights[beside] = height;
          gaps[beside] = FURNISHED_GAP_METERS;
          next.push(beside);
        }
      }
      front = next;
    }
  }

  private paintSlab([a, b, c]: Triangle, tops: Float32Array): void {
    const lastRow = this.rowAt(Math.max(a.z, b.z, c.z));
    const firstColumn = this.columnAt(Math.min(a.x, b.x, c.x));
    const lastColumn = this.columnAt(Math.max(a.x, b.x, c.x));
    for (let row = this.rowAt(Math.min(a.z, b.z, c.z)); row <= lastRow; row++) {
      const z = this.corner.z + (row + 0.5) * this.cellMeters;
      for (let column = firstColumn; column <= lastColumn; column++) {
        const x = this.corner.x + (column + 0.5) * this.cellMeters;
        const isWithin = (from: PlanPoint, to: PlanPoint) =>
          (to.z - from.z) * (x - from.x) >= (to.x - from.x) * (z - from.z);
        if (!isWithin(a, b) || !isWithin(b, c) || !isWithin(c, a)) continue;
        const cell = row * this.width + column;
        tops[cell] = Math.max(tops[cell] ?? a.y, a.y);
      }
    }
  }

  /** Gives each bare cell its nearest floor: a distance transform, down the plan and back. */
  private spread(): void {
    const { width, depth, gaps, heights, cellMeters } = this;
    const inherit = (cell: number, from: number, meters: number) => {
      const gap = (gaps[from] ?? Infinity) + meters;
      if (gap >= (gaps[cell] ?? 0)) return;
      gaps[cell] = gap;
      heights[cell] = heights[from] ?? 0;
    };
    for (const way of [1, -1]) {
      for (let i = 0; i < width * depth; i++) {
        const cell = way > 0 ? i : width * depth - 1 - i;
        const along = i % width;
        if (along > 0) inherit(cell, cell - way, cellMeters);
        if (i < width) continue;
        inherit(cell, cell - way * width, cellMeters);
        if (along > 0) inherit(cell, cell - way * (width + 1), cellMeters * Math.SQRT2);
        if (along < width - 1) inherit(cell, cell - way * (width - 1), cellMeters * Math.SQRT2);
      }
    }
  }

  /** Widens the higher floors, so that the walls which carry them are not cut from under them. */
  private raiseSkirts(): void {
    const { heights, width } = this;
    const rounds = Math.ceil(SKIRT_METERS / 2 / this.cellMeters);
    for (let round = 0; round < rounds; round++) {
      for (const stride of [1, width]) {
        const before = heights.slice();
        for (let cell = stride; cell < heights.length - stride; cell++) {
          const beside = Math.max(before[cell - stride] ?? 0, before[cell + stride] ?? 0);
          heights[cell] = Math.max(before[cell] ?? 0, beside);
        }
      }
    }
  }
}
