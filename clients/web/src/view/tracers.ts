// Draws shots. They age with the match's clock, so they hang in the air while it is paused.
import { Color, DoubleSide, PlaneGeometry, ShaderMaterial, type Mesh, type Vector2 } from "three";

import { distance, lerpPoint, raised, type Point } from "../math";
import { DRAW_ORDER } from "./draw_order";
import { Instances } from "./instances";
import tintFragment from "./tint_fragment.glsl";
import tracerVertex from "./tracer_vertex.glsl";

interface Tracer {
  readonly from: Point;
  readonly to: Point;
  readonly tick: number;
  readonly color: Color;
}

const LIFE_SECONDS = 0.25;
const MOST_TRACERS = 8192;
// Bullets start at the eye, but look right from the muzzle.
const MUZZLE_AHEAD_METERS = 0.9;
const MUZZLE_BELOW_METERS = 0.17;

export class Tracers {
  readonly object: Mesh;

  private readonly instances = new Instances(["start", "end", "look"]);
  private tracers: Tracer[] = [];

  constructor(screenSize: Vector2) {
    const material = new ShaderMaterial({
      vertexShader: tracerVertex,
      fragmentShader: tintFragment,
      uniforms: { screenSize: { value: screenSize } },
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
    this.object = this.instances.mesh(new PlaneGeometry(), material, DRAW_ORDER.tracers);
  }

  add(eye: Point, to: Point, tick: number, color: string): void {
    // A hidden page draws nothing, and so would never let go of any.
    if (this.tracers.length >= MOST_TRACERS) this.tracers.splice(0, MOST_TRACERS / 2);
    const share = Math.min(MUZZLE_AHEAD_METERS / distance(eye, to), 0.5);
    const from = raised(lerpPoint(eye, to, share), -MUZZLE_BELOW_METERS);
    this.tracers.push({ from, to, tick, color: new Color(color) });
  }

  clear(): void {
    this.tracers = [];
  }

  draw(shownTick: number, tickRate: number, hides: (point: Point) => boolean): void {
    const ageOf = (tracer: Tracer) => (shownTick - tracer.tick + 1) / tickRate / LIFE_SECONDS;
    this.tracers = this.tracers.filter((tracer) => ageOf(tracer) < 1);
    this.instances.begin(this.tracers.length);
    for (const tracer of this.tracers) {
      const { from, to, color } = tracer;
      if (ageOf(tracer) <= 0 || (hides(from) && hides(to))) continue;
      this.instances.put(from.x, from.y, from.z, ageOf(tracer));
      this.instances.put(to.x, to.y, to.z, 0);
      this.instances.put(color.r, color.g, color.b, 0);
    }
    this.instances.end();
  }
}
