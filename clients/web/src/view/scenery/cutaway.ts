// Takes off roofs, ceilings and the tops of walls, a little above whichever floor is there.
import { DataTexture, FloatType, RGFormat, Vector2, Vector4, type Material } from "three";

import { FloorMap } from "../../level/floor_map";
import type { Level } from "../../level/level";
import { upperSlabs, type Triangle } from "../../level/slabs";
import type { Point } from "../../math";
import cutawayShader from "./cutaway.glsl";

/** Not a round number, so that no surface lies exactly in the cut. */
const CUT_METERS = 2.87;
const HEADROOM_METERS = 1.77;
const UNDERFOOT_METERS = 0.25;
const UNCUT_METERS = 1e9;

export class Cutaway {
  private readonly slabs: readonly Triangle[];
  private readonly allFloors: FloorMap;
  private map: FloorMap;
  private highestFloor = Infinity;
  private readonly uniforms = {
    floorMap: { value: new DataTexture() },
    floorMapFrame: { value: new Vector4() },
    floorRange: { value: new Vector2() },
    cutHeight: { value: CUT_METERS },
    headroom: { value: HEADROOM_METERS },
    underfoot: { value: UNDERFOOT_METERS },
  };

  constructor(private readonly level: Level) {
    const { min, max } = level.arenaBounds;
    this.uniforms.floorRange.value.set(min.y, Math.max(max.y - min.y, 5));
    this.slabs = upperSlabs(level);
    this.allFloors = this.map = new FloorMap(level, this.slabs, Infinity);
    this.upload();
  }

  /** Returns whether anything changed. */
  set(enabled: boolean, highestFloor: number): boolean {
    const { cutHeight, headroom } = this.uniforms;
    const wasEnabled = cutHeight.value !== UNCUT_METERS;
    cutHeight.value = enabled ? CUT_METERS : UNCUT_METERS;
    headroom.value = enabled ? HEADROOM_METERS : UNCUT_METERS;
    if (highestFloor === this.highestFloor) return enabled !== wasEnabled;
    this.highestFloor = highestFloor;
    this.map =
      highestFloor === Infinity
        ? this.allFloors
        : new FloorMap(this.level, this.slabs, highestFloor);
    this.upload();
    return true;
  }

  hasFloorOver(feet: Point): boolean {
    return (this.allFloors.heights[this.allFloors.cellAt(feet)] ?? 0) > feet.y + HEADROOM_METERS;
  }

  /** Whether a floor that is drawn lies over the point. */
  covers(point: Point): boolean {
    return (this.map.heights[this.map.cellAt(point)] ?? 0) > point.y + HEADROOM_METERS;
  }

  /** Whether the point is on a floor that has been taken off, or above one. */
  hides(point: Point): boolean {
    return point.y > this.highestFloor && this.removes(point, 1);
  }

  /** `levelness` is 1 on a level surface and 0 on a wall. */
  removes(point: Point, levelness: number): boolean {
    const cell = this.map.cellAt(point);
    const isCeiling = levelness > 0.7 && (this.map.gaps[cell] ?? 0) < UNDERFOOT_METERS;
    const limit = isCeiling ? this.uniforms.headroom : this.uniforms.cutHeight;
    return point.y - (this.map.heights[cell] ?? 0) > limit.value;
  }

  /** Makes one of three.js's materials obey the cut, and adds code to its shaders. */
  apply<M extends Material>(
    material: M,
    shape: "surface" | "line",
    more = { vertex: "", fragment: "" },
  ): M {
    const levelness = shape === "surface" ? "abs(faceNormal().y)" : "1.0";
    material.customProgramCacheKey = () => shape + more.vertex + more.fragment;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec3 worldPoint;\n${shader.vertexShader}`.replace(
        "#include <project_vertex>",
        `$&\nworldPoint = position;\n${more.vertex}`,
      );
      shader.fragmentShader = `${cutawayShader}${shader.fragmentShader}`.replace(
        "#include <logdepthbuf_fragment>",
        `if (isCutAway(${levelness})) discard;\n${more.fragment}\n$&`,
      );
    };
    return material;
  }

  dispose(): void {
    this.uniforms.floorMap.value.dispose();
  }

  private upload(): void {
    const { map } = this;
    const { corner, width, depth, cellMeters } = map;
    const texels = new Float32Array(2 * width * depth);
    map.heights.forEach((height, cell) => {
      texels[2 * cell] = height;
      texels[2 * cell + 1] = map.gaps[cell] ?? 0;
    });
    this.dispose();
    this.uniforms.floorMap.value = new DataTexture(texels, width, depth, RGFormat, FloatType);
    this.uniforms.floorMap.value.needsUpdate = true;
    this.uniforms.floorMapFrame.value.set(
      corner.x,
      corner.z,
      width * cellMeters,
      depth * cellMeters,
    );
  }
}
