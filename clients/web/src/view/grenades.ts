// Draws grenades and rockets, their blasts and their smoke. Like tracers, they keep the match's time.
import type { MatchInfo, Snapshot } from "@enfilade/proto";
import { DoubleSide, Group, Mesh, MeshBasicMaterial, SphereGeometry } from "three";

import { lerpPoint, type Point } from "../math";
import { DRAW_ORDER } from "./draw_order";

interface Blast {
  readonly at: Point;
  readonly radius: number;
  readonly tick: number;
}

const BALL = new SphereGeometry(1, 24, 16);
/** Far larger than life, so that a spectator can follow it. */
const GRENADE_METERS = 0.16;
const BLAST_SECONDS = 0.45;
const TRAIL_PUFFS = 6;
const PUFF_METERS = 0.25;
const MOST_BLASTS = 256;
const GRENADE_COLOR = "#ffe14d";
const BLAST_COLOR = "#ff8a2a";
const SMOKE_COLOR = "#c9ced6";
/** Balls within balls, so that a cloud is thickest through its middle. */
const SMOKE_SHELLS = [1, 0.85, 0.65];

export class Grenades {
  readonly object = new Group();

  private readonly balls: Mesh<SphereGeometry, MeshBasicMaterial>[] = [];
  private used = 0;
  private blasts: Blast[] = [];

  addBlast(at: Point, radius: number, tick: number): void {
    if (radius > 0) this.blasts = [...this.blasts.slice(1 - MOST_BLASTS), { at, radius, tick }];
  }

  clear(): void {
    this.blasts = [];
  }

  /** `snapshot` is the first that is not yet behind `shownTick`. */
  draw(
    { grenades: kinds, tickRate }: MatchInfo,
    snapshot: Snapshot | undefined,
    shownTick: number,
  ): void {
    this.used = 0;
    const secondsEarly = Math.max((snapshot?.tick ?? 0) - shownTick, 0) / tickRate;
    for (const { grenade, position, velocity } of snapshot?.grenades ?? []) {
      if (!position || !velocity) continue;
      const { x, y, z } = position;
      const secondAgo = { x: x - velocity.x, y: y - velocity.y, z: z - velocity.z };
      this.put(lerpPoint(position, secondAgo, secondsEarly), GRENADE_METERS, GRENADE_COLOR, 1);
      if (!kinds.some(({ name, fired }) => fired && name === grenade)) continue;
      const speed = Math.hypot(velocity.x, velocity.y, velocity.z) || 1;
      for (let puff = 1; puff <= TRAIL_PUFFS; puff++) {
        const at = lerpPoint(position, secondAgo, secondsEarly + (puff * PUFF_METERS) / speed);
        this.put(at, GRENADE_METERS, BLAST_COLOR, 0.7 * (1 - puff / (TRAIL_PUFFS + 1)));
      }
    }
    for (const { center, radius, density } of snapshot?.smokeClouds ?? []) {
      if (!center) continue;
      const opacity = 1 - Math.exp((-density * radius) / 10);
      for (const share of SMOKE_SHELLS) this.put(center, share * radius, SMOKE_COLOR, opacity);
    }
    const ageOf = (blast: Blast) => (shownTick - blast.tick + 1) / tickRate / BLAST_SECONDS;
    this.blasts = this.blasts.filter((blast) => ageOf(blast) < 1);
    for (const blast of this.blasts) {
      const age = ageOf(blast);
      if (age > 0) this.put(blast.at, blast.radius * Math.sqrt(age), BLAST_COLOR, (1 - age) / 2);
    }
    this.balls.forEach((ball, index) => (ball.visible = index < this.used));
  }

  private put({ x, y, z }: Point, radius: number, color: string, opacity: number): void {
    const ball = this.balls[this.used++] ?? this.addBall();
    ball.position.set(x, y, z);
    ball.scale.setScalar(radius);
    ball.material.color.set(color);
    ball.material.opacity = opacity;
  }

  private addBall(): Mesh<SphereGeometry, MeshBasicMaterial> {
    const look = { transparent: true, depthWrite: false, side: DoubleSide };
    const ball = new Mesh(BALL, new MeshBasicMaterial(look));
    ball.renderOrder = DRAW_ORDER.haze;
    this.balls.push(ball);
    this.object.add(ball);
    return ball;
  }
}
