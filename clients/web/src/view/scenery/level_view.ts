// Draws a level's geometry: lit, outlined, two-sided and cut away.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshDepthMaterial,
  MeshLambertMaterial,
  type Raycaster,
  type Vector3,
} from "three";

import type { Level } from "../../level/level";
import { Cutaway } from "./cutaway";
import levelColor from "./level_color.glsl";
import levelVertex from "./level_vertex.glsl";

/** Finding the edges of more would hold the page up for seconds. */
const MOST_OUTLINED_TRIANGLES = 300_000;
const CREASE_DEGREES = 30;

export class LevelView {
  readonly object = new Group();
  readonly cutaway: Cutaway;

  private readonly mesh: Mesh;
  private readonly resources: { dispose(): void }[];

  constructor(level: Level) {
    this.cutaway = new Cutaway(level);
    const indexed = new BufferGeometry();
    indexed.setAttribute("position", new BufferAttribute(level.vertices, 3));
    indexed.setIndex(new BufferAttribute(level.triangles, 1));
    const geometry = indexed.toNonIndexed();
    geometry.computeVertexNormals();

    const surface = new MeshLambertMaterial({
      side: DoubleSide,
      // Back a little, so that the edges win.
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    });
    const shade = new MeshDepthMaterial();
    this.mesh = new Mesh(
      geometry,
      this.cutaway.apply(surface, "surface", { vertex: levelVertex, fragment: levelColor }),
    );
    this.mesh.customDepthMaterial = this.cutaway.apply(shade, "surface");
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.object.add(this.mesh);
    this.resources = [this.cutaway, geometry, surface, shade];

    if (level.triangles.length / 3 > MOST_OUTLINED_TRIANGLES) return;
    const edges = new EdgesGeometry(indexed, CREASE_DEGREES);
    const ink = new LineBasicMaterial({ color: "#0b0e13", transparent: true, opacity: 0.45 });
    this.object.add(new LineSegments(edges, this.cutaway.apply(ink, "line")));
    this.resources.push(edges, ink);
  }

  /** The first surface along the ray that has not been cut away. */
  pick(ray: Raycaster): Vector3 | undefined {
    return ray
      .intersectObject(this.mesh)
      .find(({ point, face }) => !this.cutaway.removes(point, Math.abs(face?.normal.y ?? 0)))
      ?.point;
  }

  dispose(): void {
    this.object.removeFromParent();
    for (const resource of this.resources) resource.dispose();
  }
}
