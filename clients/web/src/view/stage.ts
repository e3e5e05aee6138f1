// The canvas, the camera and the light.
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  PCFShadowMap,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Box3,
} from "three";

import type { Point } from "../math";

const BACKDROP = new Color("#12161d");
const SKY = new Color("#8ea6c2");
const TOWARDS_SUN = new Vector3(-0.45, 0.8, 0.4).normalize();
const SHADOW_MAP_SIZE = 2048;

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera();
  /** In CSS pixels. Materials share this very object. */
  readonly size = new Vector2(1, 1);

  private readonly renderer = new WebGLRenderer({ antialias: true });
  private readonly sun = new DirectionalLight("#fff3e0", 1.7);
  private readonly projected = new Vector3();

  constructor() {
    // Only the level casts shadows, so they are drawn when it changes and not each frame.
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.renderer.shadowMap.type = PCFShadowMap;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
    this.sun.shadow.radius = 1.5;
    const fill = new DirectionalLight("#b9cdf0", 0.45);
    fill.position.set(0.8, 0.1, 0.25);
    const ambient = new HemisphereLight("#dfe9ff", "#8b8580", 1.35);
    this.scene.add(this.sun, this.sun.target, fill, ambient);
    this.canvas.addEventListener("webglcontextrestored", () => this.redrawShadows());
    addEventListener("resize", () => this.resize());
    this.resize();
    this.showSky(false);
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.domElement;
  }

  showSky(shown: boolean): void {
    this.scene.background = shown ? SKY : BACKDROP;
  }

  aimSunAt(bounds: Box3): void {
    const { center, radius } = bounds.clone().expandByScalar(3).getBoundingSphere(new Sphere());
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(TOWARDS_SUN, 2 * radius);
    const { shadow } = this.sun;
    Object.assign(shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius });
    shadow.camera.far = 4 * radius;
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (4 * radius) / SHADOW_MAP_SIZE;
    this.redrawShadows();
  }

  redrawShadows(): void {
    this.renderer.shadowMap.needsUpdate = true;
  }

  /** In CSS pixels, or nothing for a point behind the camera. */
  toScreen(point: Point): Vector2 | undefined {
    const { x, y, z } = this.projected.copy(point).project(this.camera);
    if (Math.abs(z) > 1) return undefined;
    return new Vector2(x + 1, 1 - y).multiply(this.size).divideScalar(2);
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  private resize(): void {
    this.size.set(innerWidth, innerHeight);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
