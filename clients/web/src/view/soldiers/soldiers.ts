// Draws all the soldiers in four calls, however many there are.
import { Action, type MatchInfo } from "@enfilade/proto";
import {
  Color,
  GreaterDepth,
  Group,
  PlaneGeometry,
  ShaderMaterial,
  type Mesh,
  type ShaderMaterialParameters,
  type Vector2,
} from "three";

import { factionColors } from "../../match/palette";
import type { Soldier } from "../../match/timeline";
import { RADIANS_PER_DEGREE, ahead, clamp } from "../../math";
import { DRAW_ORDER } from "../draw_order";
import { Instances } from "../instances";
import tintFragment from "../tint_fragment.glsl";
import healthFragment from "./health_fragment.glsl";
import healthVertex from "./health_vertex.glsl";
import markerFragment from "./marker_fragment.glsl";
import markerVertex from "./marker_vertex.glsl";
import soldierCommon from "./soldier_common.glsl";
import { soldierShape } from "./soldier_shape";
import soldierVertex from "./soldier_vertex.glsl";

const SHAPE_HEIGHT_METERS = 1.8;
const FALL_SECONDS = 0.45;
const STRIDE_RADIANS_PER_SECOND = 9.5;
const LOWERED_GUN_RADIANS = -0.55;
const GUN_DOWN = [
  Action.IDLE,
  Action.WALK,
  Action.SPRINT,
  Action.RELOAD,
  Action.STUNNED,
  Action.DOWNED,
  Action.PLAY,
  Action.REVIVE,
];
const SWING_SECONDS = 0.5;
const LUNGE_METERS = 0.5;

export class Soldiers {
  readonly object = new Group();

  private readonly instances = new Instances(["place", "pose", "state", "look"]);
  private readonly magnify = { value: 1 };
  private readonly ghosts: Mesh;
  private readonly markers: Mesh;

  constructor(screenSize: Vector2) {
    const material = (vertex: string, fragment: string, rest: ShaderMaterialParameters) =>
      new ShaderMaterial({
        vertexShader: soldierCommon + vertex,
        fragmentShader: fragment,
        transparent: true,
        depthWrite: false,
        ...rest,
        uniforms: {
          screenSize: { value: screenSize },
          magnify: this.magnify,
          ghostly: { value: Number(rest.depthFunc === GreaterDepth) },
        },
      });
    const body = soldierShape();
    const square = new PlaneGeometry(2, 2);
    const ghost = material(soldierVertex, tintFragment, { depthFunc: GreaterDepth });
    const solid = material(soldierVertex, tintFragment, { depthWrite: true });
    const marker = material(markerVertex, markerFragment, {});
    const health = material(healthVertex, healthFragment, {});
    this.ghosts = this.instances.mesh(body, ghost, DRAW_ORDER.ghosts);
    this.markers = this.instances.mesh(square, marker, DRAW_ORDER.markers);
    this.object.add(
      this.ghosts,
      this.markers,
      this.instances.mesh(body, solid, DRAW_ORDER.soldiers),
      this.instances.mesh(square, health, DRAW_ORDER.healthBars),
    );
  }

  /** A spectator sees through walls. A player sees soldiers as they are. */
  setSpectating(spectating: boolean): void {
    this.ghosts.visible = this.markers.visible = spectating;
    this.magnify.value = Number(spectating);
  }

  draw(info: MatchInfo, soldiers: readonly Soldier[], tick: number, selected: string): void {
    const colors = factionColors(info).map((color) => new Color(color));
    const gunLengths = info.weapons.map(({ automatic, pellets, projectile }) => {
      if (automatic || projectile !== undefined) return 1;
      return pellets > 1 ? 0.8 : 0.45;
    });
    const { instances } = this;
    instances.begin(soldiers.length);
    for (const soldier of soldiers) {
      const { row } = soldier;
      const archetype = info.archetypes[row.archetype];
      const color = colors[row.faction];
      if (!archetype || !color) continue;
      const actionTicks = Math.max(tick - row.actionTick, 0);
      const dead = row.health <= 0;
      const fall = dead ? clamp(actionTicks / info.tickRate / FALL_SECONDS, 0, 1) ** 2 : 0;
      const roll = row.action === Action.ROLL ? clamp(actionTicks / archetype.rollTicks, 0, 1) : 0;
      const pace = dead ? 0 : Math.hypot(row.velocityX, row.velocityZ) / archetype.runSpeed;
      const stride = Math.sin((tick / info.tickRate) * STRIDE_RADIANS_PER_SECOND + row.id);
      const gunPitch = GUN_DOWN.includes(row.action)
        ? LOWERED_GUN_RADIANS - fall
        : soldier.pitch * RADIANS_PER_DEGREE;
      const swing = 0.7 * stride * Math.min(pace, 1.2);
      // It draws back, and then lunges.
      const blow =
        row.action === Action.MELEE ? clamp(actionTicks / info.tickRate / SWING_SECONDS, 0, 1) : 0;
      const feet = ahead(soldier, soldier.facing, LUNGE_METERS * blow * (3 * blow ** 4 - 2));
      instances.put(feet.x, feet.y, feet.z, soldier.facing * RADIANS_PER_DEGREE);
      instances.put(soldier.crouch * (1 - fall), swing, gunPitch, gunLengths[row.weapon] ?? 0);
      instances.put(fall, roll, row.health / archetype.health, Number(row.name === selected));
      instances.put(color.r, color.g, color.b, archetype.height / SHAPE_HEIGHT_METERS);
    }
    instances.end();
  }
}
