// The player's eyes, and the gun in front of them.
import { Action, type ArchetypeInfo, type WeaponInfo } from "@enfilade/proto";
import { BoxGeometry, Group, Mesh, MeshLambertMaterial, Vector3 } from "three";

import { RADIANS_PER_DEGREE, easeShare, lerp, raised, type Point } from "../math";
import type { Stage } from "../view/stage";

export interface Pose {
  readonly feet: Point;
  readonly facing: number;
  readonly pitch: number;
  readonly crouching: boolean;
  readonly aiming: boolean;
  readonly action: Action;
  readonly archetype: ArchetypeInfo;
  readonly weapon: WeaponInfo | undefined;
  readonly switching: boolean;
}

const FIELD_OF_VIEW = 68;
const AIMED_FIELD_OF_VIEW = 46;
const FALLEN_EYE_METERS = 0.35;
const EASE_SECONDS = 0.06;
// The gun is small and near, within the body's radius, so that it never pokes into a wall.
const AT_HIP = new Vector3(0.075, -0.066, -0.135);
const AT_EYE = new Vector3(0, -0.034, -0.09);
const LOWERED = [Action.RELOAD, Action.SPRINT, Action.ROLL];

export class FirstPerson {
  private readonly gun = new Group();
  private readonly barrel = new Group();
  private eyeMeters = 1.6;
  private aim = 0;
  private lowering = 0;
  private recoil = 0;

  constructor(private readonly stage: Stage) {
    const steel = new MeshLambertMaterial({ color: "#2c2a29" });
    const part = (width: number, height: number, length: number, y: number, z: number) =>
      new Mesh(new BoxGeometry(width, height, length).translate(0, y, z), steel);
    this.barrel.add(
      part(0.011, 0.012, 0.06, 0.002, -0.105),
      part(0.005, 0.005, 0.05, 0.003, -0.16),
      part(0.002, 0.01, 0.003, 0.01, -0.17),
      part(0.009, 0.036, 0.018, -0.024, -0.06),
    );
    this.gun.add(
      this.barrel,
      part(0.014, 0.018, 0.075, 0, -0.04),
      part(0.006, 0.004, 0.05, 0.011, -0.045),
      part(0.012, 0.022, 0.09, -0.006, 0.04),
      part(0.011, 0.04, 0.016, -0.026, -0.015),
    );
    this.hide();
    stage.scene.add(stage.camera.add(this.gun));
  }

  hide(): void {
    this.gun.visible = false;
  }

  kick(): void {
    this.recoil = 1;
  }

  /** How wide a cone of this angle looks on the screen. */
  pixelsAcross(degrees: number): number {
    const tangent = (angle: number) => Math.tan((angle / 2) * RADIANS_PER_DEGREE);
    return (this.stage.size.y * tangent(degrees)) / tangent(this.stage.camera.fov);
  }

  update(seconds: number, pose: Pose): void {
    const { archetype } = pose;
    const share = easeShare(seconds, EASE_SECONDS);
    const fallen = pose.action === Action.STUNNED || pose.action === Action.DOWNED;
    const height = pose.crouching ? archetype.crouchHeight : archetype.height;
    const eye = fallen ? FALLEN_EYE_METERS : height * archetype.eyeShare;
    this.eyeMeters = lerp(this.eyeMeters, eye, share);
    this.aim = lerp(this.aim, Number(pose.aiming && !fallen), share);
    this.lowering = lerp(
      this.lowering,
      Number(pose.switching || LOWERED.includes(pose.action)),
      share,
    );
    this.recoil = lerp(this.recoil, 0, share);

    const { camera } = this.stage;
    camera.position.copy(raised(pose.feet, this.eyeMeters));
    const yaw = (pose.facing + 180) * RADIANS_PER_DEGREE;
    camera.rotation.set(pose.pitch * RADIANS_PER_DEGREE, yaw, 0, "YXZ");
    camera.fov = lerp(FIELD_OF_VIEW, AIMED_FIELD_OF_VIEW, this.aim);
    camera.near = 0.05;
    camera.far = 2000;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();

    this.gun.visible = !fallen && pose.weapon !== undefined;
    this.barrel.visible = pose.weapon?.automatic === true || (pose.weapon?.pellets ?? 1) > 1;
    this.gun.position.lerpVectors(AT_HIP, AT_EYE, this.aim).z += 0.008 * this.recoil;
    this.gun.rotation.set(0.05 * this.recoil - 0.35 * this.lowering, 0.6 * this.lowering, 0);
  }
}
