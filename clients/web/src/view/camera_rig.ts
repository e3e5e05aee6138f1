// A spectator's camera. It looks at a point, from a distance and an angle, and eases to each change.
import { Vector3, type Box3, type PerspectiveCamera } from "three";

import {
  RADIANS_PER_DEGREE,
  ahead,
  clamp,
  easeShare,
  lerp,
  raised,
  turnDegrees,
  type Point,
} from "../math";

export type CameraKind = "orbit" | "top" | "follow";

export interface Viewpoint {
  target: Vector3;
  distance: number;
  /** As a soldier's. At 180, north is up. */
  facing: number;
  /** Degrees below the horizon. */
  tilt: number;
}

const FIELD_OF_VIEW = 36;
const EASE_SECONDS = 0.09;
const STRAIGHT_DOWN = 89.99;
const FOLLOW_METERS = 42;

export class CameraRig {
  kind: CameraKind = "orbit";
  readonly wanted: Viewpoint = { target: new Vector3(), distance: 100, facing: 165, tilt: 50 };

  private readonly shown: Viewpoint = { ...this.wanted, target: new Vector3() };
  private farthestMeters = 1000;

  constructor(private readonly camera: PerspectiveCamera) {}

  setKind(kind: CameraKind): void {
    if (kind === "follow") this.wanted.distance = Math.min(this.wanted.distance, FOLLOW_METERS);
    this.kind = kind;
  }

  /** Stands back until the whole box is in view. */
  frame(bounds: Box3): void {
    const size = bounds.getSize(new Vector3());
    const lengthwise = size.z > 1.2 * size.x && this.kind !== "top";
    const [across, away] = lengthwise ? [size.z, size.x] : [size.x, size.z];
    const span = Math.max((1.25 * across) / this.camera.aspect, 1.3 * away + size.y / 2, 20);
    bounds.getCenter(this.wanted.target).setY(bounds.min.y + size.y / 4);
    this.wanted.distance = span / 2 / Math.tan((FIELD_OF_VIEW / 2) * RADIANS_PER_DEGREE);
    this.wanted.facing = lengthwise ? 260 : 170;
    this.wanted.tilt = 52;
    // The near side looms larger, so the middle of the picture is nearer than that of the box.
    const nearer = this.kind === "top" ? 0 : -0.08 * away;
    this.wanted.target.copy(ahead(this.wanted.target, this.wanted.facing, nearer));
    this.farthestMeters = 4 * this.wanted.distance;
  }

  turn(facingDegrees: number, tiltDegrees: number): void {
    if (this.kind === "top") return;
    this.wanted.facing += facingDegrees;
    this.wanted.tilt = clamp(this.wanted.tilt + tiltDegrees, 5, 88);
  }

  /** By shares of the screen's height. */
  pan(right: number, forward: number): void {
    const { target, distance } = this.wanted;
    const meters = 2 * distance * Math.tan((FIELD_OF_VIEW / 2) * RADIANS_PER_DEGREE);
    const { facing, tilt } = this.shown;
    const foreshortening = Math.max(Math.sin(tilt * RADIANS_PER_DEGREE), 0.4);
    target.copy(ahead(target, facing, (forward * meters) / foreshortening));
    target.copy(ahead(target, facing - 90, right * meters));
  }

  zoom(factor: number): void {
    this.wanted.distance = clamp(this.wanted.distance * factor, 3, this.farthestMeters);
  }

  /** With Infinity for `seconds`, it arrives at once. */
  update(seconds: number, followed?: Point): void {
    const { shown, wanted, camera } = this;
    if (this.kind === "follow" && followed) wanted.target.copy(raised(followed, 1));
    const share = easeShare(seconds, EASE_SECONDS);
    const fromAbove = this.kind === "top";
    shown.target.lerp(wanted.target, share);
    shown.distance = lerp(shown.distance, wanted.distance, share);
    shown.facing += turnDegrees(shown.facing, fromAbove ? 180 : wanted.facing) * share;
    shown.tilt = lerp(shown.tilt, fromAbove ? STRAIGHT_DOWN : wanted.tilt, share);

    const tilt = shown.tilt * RADIANS_PER_DEGREE;
    const behind = ahead(shown.target, shown.facing, -shown.distance * Math.cos(tilt));
    camera.position.copy(raised(behind, shown.distance * Math.sin(tilt)));
    camera.lookAt(shown.target);
    camera.fov = FIELD_OF_VIEW;
    camera.near = shown.distance / 20;
    camera.far = shown.distance + 2 * this.farthestMeters;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
