// Turns the keyboard and the mouse into inputs.
import { create } from "@bufbuild/protobuf";
import { PlayerInputSchema, type PlayerInput } from "@enfilade/proto";

import { ORIGIN, ahead, clamp } from "../math";
import type { Keyboard } from "../ui/keyboard";
import type { LegendEntry } from "../ui/legend";

export const PLAYER_KEYS: readonly LegendEntry[] = [
  ["W,A,S,D", "move"],
  ["mouse,arrows", "look"],
  ["left", "fire"],
  ["right", "aim"],
  ["Shift", "sprint"],
  ["C", "crouch"],
  ["Space", "roll"],
  ["E", "use, vault, revive"],
  ["Q", "strike"],
  ["R", "reload"],
  ["G,F", "grenade, smoke"],
  ["1,2,3,4", "weapon"],
  ["Esc", "free mouse"],
];

const DEGREES_PER_PIXEL = 0.11;
const AIMED_SENSITIVITY = 0.6;
const ARROW_DEGREES_PER_SECOND = 110;
const STEEPEST_PITCH = 89;
const FIRE = "Mouse0";
const AIM = "Mouse2";

export class PlayerControls {
  enabled = false;
  facing = 0;
  pitch = 0;
  weaponSlot = 0;
  weaponSlots = 1;

  private readonly buttons = new Set<string>();
  /** Since the last input, so that a tap shorter than a tick still counts. */
  private readonly taps = new Set<string>();

  constructor(
    private readonly canvas: HTMLElement,
    private readonly keyboard: Keyboard,
  ) {
    keyboard.pressed.on((code) => this.press(code));
    canvas.addEventListener("mousedown", ({ button }) => {
      if (!this.enabled) return;
      if (!this.hasMouse) this.takeMouse();
      this.buttons.add(`Mouse${button}`);
      this.press(`Mouse${button}`);
    });
    addEventListener("mouseup", ({ button }) => this.buttons.delete(`Mouse${button}`));
    addEventListener("blur", () => this.buttons.clear());
    addEventListener("mousemove", ({ movementX, movementY }) => {
      const degrees = DEGREES_PER_PIXEL * (this.aiming ? AIMED_SENSITIVITY : 1);
      if (this.hasMouse) this.look(movementX * degrees, -movementY * degrees);
    });
  }

  get hasMouse(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  get aiming(): boolean {
    return this.buttons.has(AIM);
  }

  /** The browser refuses just after Esc. The next click tries again, and arrows work meanwhile. */
  takeMouse(): void {
    Promise.resolve(this.canvas.requestPointerLock()).catch(() => undefined);
  }

  lookWithArrows(seconds: number): void {
    const degrees = ARROW_DEGREES_PER_SECOND * seconds;
    const right = this.keyboard.axis("ArrowLeft", "ArrowRight");
    this.look(right * degrees, (this.keyboard.axis("ArrowDown", "ArrowUp") * degrees) / 2);
  }

  /** Looks the way that a new life begins. */
  begin(facing: number, weaponSlot: number): void {
    Object.assign(this, { facing, pitch: 0, weaponSlot });
  }

  takeInput(sequence: number, shownTick: number): PlayerInput {
    const on = (code: string) =>
      this.taps.has(code) || this.buttons.has(code) || this.keyboard.isDown(code);
    const forward = ahead(ORIGIN, this.facing, Number(on("KeyW")) - Number(on("KeyS")));
    const move = ahead(forward, this.facing - 90, Number(on("KeyD")) - Number(on("KeyA")));
    const input = create(PlayerInputSchema, {
      sequence,
      shownTick,
      moveX: move.x,
      moveZ: move.z,
      facing: this.facing,
      pitch: this.pitch,
      weaponSlot: this.weaponSlot,
      fire: on(FIRE),
      aim: on(AIM),
      sprint: (on("ShiftLeft") || on("ShiftRight")) && !on(FIRE),
      crouch: on("KeyC"),
      roll: this.taps.has("Space"),
      use: on("KeyE"),
      melee: on("KeyQ"),
      reload: this.taps.has("KeyR"),
      throwGrenade: on("KeyG") || on("KeyF"),
      grenadeSlot: on("KeyF") ? 1 : 0,
    });
    this.taps.clear();
    return input;
  }

  private look(rightDegrees: number, upDegrees: number): void {
    this.facing = (this.facing - rightDegrees) % 360;
    this.pitch = clamp(this.pitch + upDegrees, -STEEPEST_PITCH, STEEPEST_PITCH);
  }

  private press(code: string): void {
    if (!this.enabled) return;
    this.taps.add(code);
    const slot = Number(/^Digit([1-9])$/.exec(code)?.[1]) - 1;
    if (slot < this.weaponSlots) this.weaponSlot = slot;
  }
}
