// Everything in three dimensions that all modes show: the level, objectives, soldiers and shots.
import type { Event } from "@enfilade/proto";
import { Raycaster, type Vector2, type Vector3 } from "three";

import type { Doors } from "../match/doors";
import { signsFor } from "../match/objective_signs";
import type { Session } from "../match/session";
import type { Soldier } from "../match/timeline";
import { raised, type Point } from "../math";
import { Signal } from "../signal";
import { Grenades } from "./grenades";
import { Items } from "./items";
import { Labels, type Label } from "./labels";
import { Objectives } from "./objectives";
import { Blockers } from "./scenery/blockers";
import { DoorsView } from "./scenery/doors";
import { Fixtures } from "./scenery/fixtures";
import { Foliage } from "./scenery/foliage";
import { LevelView } from "./scenery/level_view";
import { Soldiers } from "./soldiers/soldiers";
import { Stage } from "./stage";
import { Tracers } from "./tracers";
import { Waypoints, type Standpoint } from "./waypoints";

/** What a mode wants drawn in one frame. */
export interface Picture {
  readonly soldiers: readonly Soldier[];
  readonly selected: string;
  readonly labels: readonly Label[];
  /** Where a player stands. Unset for a spectator. */
  readonly standpoint?: Standpoint;
}

const PICK_PIXELS = 22;

export class WorldView {
  readonly stage = new Stage();
  readonly labels = new Labels();
  readonly waypoints = new Waypoints();
  /** Other floors are hidden now. */
  readonly cutChanged = new Signal();
  /** Whether the point is on a hidden floor. What is there is not drawn, and cannot be clicked. */
  readonly hides = (point: Point): boolean => this.level?.cutaway.hides(point) ?? false;

  private readonly soldiers = new Soldiers(this.stage.size);
  private readonly tracers = new Tracers(this.stage.size);
  private readonly blockers = new Blockers();
  private readonly doorsView = new DoorsView();
  private readonly grenades = new Grenades();
  private readonly items = new Items();
  private readonly foliage = new Foliage();
  private readonly fixtures = new Fixtures();
  private readonly objectives = new Objectives(this.stage.camera.position);
  private level: LevelView | undefined;
  private drawn: readonly Soldier[] = [];

  constructor(
    private readonly session: Session,
    private readonly doors: Doors,
  ) {
    this.stage.scene.add(this.soldiers.object, this.tracers.object, this.blockers.object);
    session.restarted.on(() => this.tracers.clear());
    session.happened.on((event) => this.showShot(event));
    this.stage.scene.add(this.grenades.object, this.foliage.object, this.fixtures.object);
    this.stage.scene.add(this.items.object, this.doorsView.object, this.objectives.object);
    session.restarted.on(() => this.grenades.clear());
    session.happened.on((event) => this.showBlast(event));
    session.levelLoaded.on(({ level }) => {
      this.level?.dispose();
      this.level = new LevelView(level);
      this.stage.scene.add(this.level.object);
      this.blockers.setPlaces(level.message.blockers);
      this.foliage.setBoxes(level.message.foliage);
      this.fixtures.setLevel(level.message);
      this.stage.aimSunAt(level.arenaBounds);
    });
  }

  setFirstPerson(firstPerson: boolean): void {
    this.soldiers.setSpectating(!firstPerson);
    this.stage.showSky(firstPerson);
  }

  setCutaway(enabled: boolean, highestFloor = Infinity): void {
    if (!this.level?.cutaway.set(enabled, highestFloor)) return;
    this.stage.redrawShadows();
    this.cutChanged.emit();
  }

  /** Whether a floor that is drawn lies over the point. */
  covers(point: Point): boolean {
    return this.level?.cutaway.covers(point) ?? false;
  }

  hasFloorOver(feet: Point): boolean {
    return this.level?.cutaway.hasFloorOver(feet) ?? false;
  }

  /** The nearest on the screen, and the living before the dead. */
  soldierAt(pixel: Vector2): Soldier | undefined {
    let best: Soldier | undefined;
    let bestGap = PICK_PIXELS;
    for (const soldier of this.drawn) {
      const feet = this.stage.toScreen(soldier);
      const chest = this.stage.toScreen(raised(soldier, 1));
      if (!feet || !chest) continue;
      const gap = chest.distanceTo(pixel) - chest.distanceTo(feet) / 2;
      const handicap = soldier.row.health > 0 ? 0 : PICK_PIXELS / 2;
      if (gap + handicap < bestGap) [best, bestGap] = [soldier, gap + handicap];
    }
    return best;
  }

  groundAt(pixel: Vector2): Vector3 | undefined {
    const ray = new Raycaster();
    const point = pixel.clone().divide(this.stage.size).multiplyScalar(2).subScalar(1);
    ray.setFromCamera(point.setY(-point.y), this.stage.camera);
    return this.level?.pick(ray);
  }

  draw({ soldiers, selected, labels, standpoint }: Picture): void {
    const { info, timeline, viewpoint } = this.session;
    if (!info) return;
    const { hides } = this;
    const { items = [], standingBlockers = [] } = timeline.latest?.snapshot ?? {};
    this.drawn = soldiers.filter((soldier) => !hides(soldier));
    const tick = timeline.shownTick + timeline.overtimeSeconds * info.tickRate;
    this.soldiers.draw(info, this.drawn, tick, selected);
    this.tracers.draw(tick, info.tickRate, hides);
    this.grenades.draw(info, timeline.coming?.snapshot, tick);
    const shownItems = items.filter(({ position }) => position && !hides(position));
    this.items.draw(info, shownItems, tick / info.tickRate);
    this.blockers.show(standingBlockers, hides);
    this.doorsView.draw(this.doors.all, hides);
    this.fixtures.show(hides);
    this.objectives.draw(viewpoint, soldiers, tick / info.tickRate, hides);
    const signs = viewpoint && !viewpoint.snapshot.ended ? signsFor(viewpoint) : [];
    this.waypoints.draw(this.stage, signs, standpoint);
    this.labels.draw(this.stage, labels);
    this.stage.render();
  }

  private showBlast({ kind, tick }: Event): void {
    if (kind.case !== "grenadeBurst" || !kind.value.at) return;
    const grenade = this.session.info?.grenades.find(({ name }) => name === kind.value.grenade);
    this.grenades.addBlast(kind.value.at, grenade?.blastRadius ?? 0, tick);
  }

  private showShot({ kind, actor, tick }: Event): void {
    if (kind.case !== "shot" || !kind.value.from || !kind.value.to) return;
    this.tracers.add(kind.value.from, kind.value.to, tick, this.session.colorOf(actor));
  }
}
