// What a layer draws with: lines, fills and labels, gathered into one draw call each.
import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

import { ahead, distance, lerpPoint, type Point } from "../math";
import { DRAW_ORDER } from "../view/draw_order";
import type { Label } from "../view/labels";

/** Keeps what lies on a floor from flickering in it. */
const LIFT_METERS = 0.05;
const DASH_METERS = 0.35;

export interface SketchStyle {
  readonly linePixels: number;
  /** Whether it shows through the level. */
  readonly throughWalls: boolean;
}

export function circle(center: Point, radius: number, corners = 40): Point[] {
  return Array.from({ length: corners }, (_, i) => ahead(center, (360 * i) / corners, radius));
}

export class Sketch {
  readonly object = new Group();
  labels: Label[] = [];

  private readonly fills: Mesh;
  private readonly lines: LineSegments2;
  private pending = { fills: new Vertices(), lines: new Vertices() };
  private hides: (point: Point) => boolean = () => false;

  constructor({ linePixels, throughWalls }: SketchStyle) {
    const common = {
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      depthTest: !throughWalls,
    };
    const wash = new MeshBasicMaterial({ ...common, side: DoubleSide, forceSinglePass: true });
    const pen = new LineMaterial({ ...common, linewidth: linePixels });
    this.fills = new Mesh(new BufferGeometry(), wash);
    this.lines = new LineSegments2(new LineSegmentsGeometry(), pen);
    this.fills.renderOrder = DRAW_ORDER.fills;
    this.lines.renderOrder = DRAW_ORDER.lines;
    this.object.add(this.fills, this.lines);
  }

  line(from: Point, to: Point, color: string): void {
    if (this.hides(from) && this.hides(to)) return;
    this.pending.lines.add([from, to], color, []);
  }

  dashes(from: Point, to: Point, color: string): void {
    const parts = 2 * Math.round(distance(from, to) / DASH_METERS / 2) + 1;
    for (let i = 0; i < parts; i += 2) {
      this.line(lerpPoint(from, to, i / parts), lerpPoint(from, to, (i + 1) / parts), color);
    }
  }

  path(points: readonly Point[], color: string): void {
    points.slice(1).forEach((to, i) => this.line(points[i] ?? to, to, color));
  }

  outline(corners: readonly Point[], color: string): void {
    this.path([...corners, ...corners.slice(0, 1)], color);
  }

  /** A fan from the first corner, which must be in sight of all the others. */
  fill(corners: readonly Point[], color: string, opacity: number): void {
    if (2 * corners.filter(this.hides).length > corners.length) return;
    const fan = corners.slice(2).flatMap((corner, i) => [corners[0], corners[i + 1], corner]);
    this.pending.fills.add(fan as Point[], color, [opacity]);
  }

  label(at: Point, text: string, color: string): void {
    if (!this.hides(at)) this.labels.push({ at, text, color });
  }

  /** Replaces all that was drawn before. It leaves out what lies mostly where `hides` says. */
  redraw(draw: () => void, hides: (point: Point) => boolean): void {
    this.hides = hides;
    this.labels = [];
    draw();
    const { fills, lines } = this.pending;
    this.pending = { fills: new Vertices(), lines: new Vertices() };
    this.fills.geometry.dispose();
    this.fills.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(fills.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(fills.colors, 4));
    this.lines.geometry.dispose();
    this.lines.geometry = new LineSegmentsGeometry()
      .setPositions(lines.positions)
      .setColors(lines.colors);
    this.fills.visible = fills.positions.length > 0;
    this.lines.visible = lines.positions.length > 0;
  }
}

class Vertices {
  readonly positions: number[] = [];
  readonly colors: number[] = [];

  add(points: readonly Point[], color: string, opacity: [number] | []): void {
    const { r, g, b } = new Color(color);
    for (const { x, y, z } of points) {
      this.positions.push(x, y + LIFT_METERS, z);
      this.colors.push(r, g, b, ...opacity);
    }
  }
}
