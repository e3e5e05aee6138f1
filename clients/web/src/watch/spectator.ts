// What Watch and Understand share: a free camera, the cut-away, and one selected soldier.
import type { Vector3 } from "three";

import type { Doors } from "../match/doors";
import type { Session } from "../match/session";
import type { Soldier } from "../match/timeline";
import { raised } from "../math";
import { access } from "../net/access";
import { Signal } from "../signal";
import { Choice } from "../ui/controls";
import { section } from "../ui/dom";
import type { Keyboard } from "../ui/keyboard";
import type { LegendEntry } from "../ui/legend";
import { CameraInput } from "../view/camera_input";
import { CameraRig, type CameraKind } from "../view/camera_rig";
import type { Label } from "../view/labels";
import type { Picture, WorldView } from "../view/world_view";
import { CutawayControls } from "./cutaway_controls";
import { LockSurvey } from "./lock_survey";

export const SPECTATOR_KEYS: readonly LegendEntry[] = [
  ["click", "select"],
  ["drag", "orbit"],
  ["W,A,S,D", "pan"],
  ["wheel", "zoom"],
  ["O,T,F", "camera"],
  ["H", "whole level"],
  ["N", "next soldier"],
  ["X", "cut-away"],
];

export const DIRECTOR_KEYS: readonly LegendEntry[] = [
  ...SPECTATOR_KEYS,
  ["Space", "pause"],
  [".", "step"],
];

const CAMERAS: Record<CameraKind, string> = { orbit: "Orbit", top: "Top", follow: "Follow" };

export class Spectator {
  readonly element: HTMLElement;
  readonly rig: CameraRig;
  /** A name, since that lasts through rounds and restarts; or "". */
  selected = "";
  readonly soldierClicked = new Signal();
  readonly groundClicked = new Signal<Vector3>();

  private readonly input: CameraInput;
  private readonly locks: LockSurvey;
  private readonly cutaway = new CutawayControls();
  private readonly cameras = new Choice(CAMERAS, (kind) => this.setCamera(kind));

  constructor(
    private readonly session: Session,
    private readonly world: WorldView,
    doors: Doors,
    keyboard: Keyboard,
  ) {
    this.locks = new LockSurvey(session, doors);
    this.rig = new CameraRig(world.stage.camera);
    this.input = new CameraInput(world.stage.canvas, keyboard, this.rig, (pixel) => {
      const soldier = world.soldierAt(pixel);
      const ground = soldier ? undefined : world.groundAt(pixel);
      if (ground) this.groundClicked.emit(ground);
      if (!soldier) return;
      this.selected = soldier.row.name;
      this.soldierClicked.emit();
    });
    this.element = section("View", this.cameras.element, this.cutaway.element);
    this.setCamera("orbit");
    keyboard.pressed.on((code) => {
      if (this.input.enabled) this.press(code);
    });
    session.levelLoaded.on(({ level, isNew }) => {
      if (!isNew) return;
      this.cutaway.reset(level.arenaBounds);
      this.rig.frame(level.arenaBounds);
      this.rig.update(Infinity);
    });
  }

  setActive(active: boolean): void {
    this.input.enabled = active;
    this.element.hidden = !active;
  }

  setCamera(kind: CameraKind): void {
    if (kind === "follow" && !this.selected) this.selectNext();
    this.rig.setKind(kind);
    this.cameras.show(kind);
  }

  /** Selects a soldier, and brings the camera to it. */
  visit(name: string): void {
    this.selected = name;
    this.setCamera("follow");
  }

  update(seconds: number, soldiers: readonly Soldier[]): Picture {
    const selected = soldiers.find(({ row }) => row.name === this.selected);
    if (access.role !== "player" && !this.session.seat) this.locks.update();
    this.input.update(seconds);
    this.rig.update(seconds, selected);
    const isCovered = this.rig.kind === "follow" && selected && this.world.hasFloorOver(selected);
    this.world.setCutaway(
      this.cutaway.enabled,
      this.cutaway.highestFloor(isCovered ? selected : undefined),
    );
    const players = soldiers.filter(({ row }) => row.isPlayer && row.health > 0);
    const named = (selected ? [selected, ...players] : players).filter(
      (one) => !this.world.hides(one),
    );
    return { soldiers, selected: this.selected, labels: named.map((one) => this.labelOf(one)) };
  }

  private labelOf(soldier: Soldier): Label {
    const { name, skill, isPlayer, health } = soldier.row;
    const doing = isPlayer || health <= 0 ? undefined : this.session.info?.skills[skill];
    const text = doing ? `${name} · ${doing}` : name;
    return { text, at: raised(soldier, 2.4), color: this.session.colorOf(name) };
  }

  private selectNext(): void {
    const rows = this.session.timeline.latest?.rows ?? [];
    const after = rows.findIndex(({ name }) => name === this.selected) + 1;
    const inTurn = [...rows.slice(after), ...rows.slice(0, after)];
    this.selected = inTurn.find(({ health }) => health > 0)?.name ?? this.selected;
  }

  private press(code: string): void {
    if (code === "KeyO") this.setCamera("orbit");
    if (code === "KeyT") this.setCamera("top");
    if (code === "KeyF") this.setCamera("follow");
    if (code === "KeyN") this.selectNext();
    if (code === "KeyX") this.cutaway.toggle();
    if (code === "Escape") this.selected = "";
    if (code === "KeyH" && this.session.level) {
      if (this.rig.kind === "follow") this.setCamera("orbit");
      this.rig.frame(this.session.level.arenaBounds);
    }
  }
}
