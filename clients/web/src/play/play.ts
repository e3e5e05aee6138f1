// The Play mode: joins a side, sends an input each tick, and shows the match through its eyes.
import type { Event, PlayerInput, PlayerState } from "@enfilade/proto";

import { shutBlockedGround } from "../level/level";
import type { Doors } from "../match/doors";
import type { Session } from "../match/session";
import { areFriends } from "../match/sides";
import type { Soldier } from "../match/timeline";
import { ORIGIN, clamp } from "../math";
import { element } from "../ui/dom";
import type { Keyboard } from "../ui/keyboard";
import type { Picture, WorldView } from "../view/world_view";
import { DoorHand } from "./door_hand";
import { FirstPerson } from "./first_person";
import { Hud, SIGNAL_KEYS } from "./hud";
import { JoinForm } from "./join_form";
import { PlayerControls } from "./player_controls";
import { Prediction } from "./prediction";
import { promptFor } from "./prompts";
import { Signposts } from "./signposts";
import { MannedTurret } from "./turret";

/** Inputs have their own timer, so that slow drawing does not slow the player. */
const INPUT_POLL_MILLISECONDS = 4;
/** The server queues no more inputs than this. */
const CATCH_UP_MILLISECONDS = 250;
/** A match that is silent for this long is paused, and the body waits with it. */
const SILENCE_MILLISECONDS = 600;

export class Play {
  readonly element: HTMLElement;

  private readonly hud = new Hud();
  private readonly form: JoinForm;
  private readonly controls: PlayerControls;
  private readonly eyes: FirstPerson;
  private readonly hand: DoorHand;
  private readonly turret = new MannedTurret();
  private readonly signposts: Signposts;
  private state: PlayerState | undefined;
  private prediction: Prediction | undefined;
  private sequence = 0;
  private lastInputAt = 0;
  private lastHeardAt = 0;
  private timer: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly world: WorldView,
    doors: Doors,
    keyboard: Keyboard,
  ) {
    this.signposts = new Signposts(session);
    this.hand = new DoorHand(doors);
    this.controls = new PlayerControls(world.stage.canvas, keyboard);
    this.eyes = new FirstPerson(world.stage);
    this.form = new JoinForm((seat) => {
      session.connect(session.matchId, seat);
      this.controls.takeMouse();
    });
    this.element = element("div", "", this.form.element, this.hud.element);
    session.opened.on((info) => this.form.showSides(info));
    session.retuned.on(() => (this.prediction = undefined));
    keyboard.pressed.on((code) => {
      const signal =
        session.info?.playerSignals[SIGNAL_KEYS.map((key) => `Key${key}`).indexOf(code)];
      if (signal && this.controls.enabled) session.sendSignal(signal);
    });
    session.restarted.on(() => {
      this.state = this.prediction = undefined;
      this.hand.forget();
    });
    session.frameArrived.on(({ snapshot }) => {
      if (session.level) shutBlockedGround(session.level, snapshot.standingBlockers);
      this.receive(snapshot.player);
    });
    session.happened.on((event) => this.feel(event));
    session.statusChanged.on((status) => {
      if (status.state === "lost") document.exitPointerLock();
      if (status.state !== "refused" || !session.seat) return;
      this.form.showRefusal(status, session.seat);
      session.connect(session.matchId);
    });
  }

  setActive(active: boolean): void {
    this.element.hidden = !active;
    clearInterval(this.timer);
    if (active) {
      this.timer = setInterval(() => this.sendDueInputs(), INPUT_POLL_MILLISECONDS);
    } else if (this.session.seat) {
      this.session.connect(this.session.matchId);
    }
    this.showBody(false);
  }

  /** Gives no picture until the player has a body. */
  update(seconds: number, soldiers: readonly Soldier[]): Picture | undefined {
    const { state, prediction, controls, session } = this;
    const { info, level, seat, timeline } = session;
    const self = state?.character;
    const snapshot = timeline.latest?.snapshot;
    const embodied = seat && info && level && snapshot && self && prediction;
    this.showBody(Boolean(embodied));
    if (!embodied) return undefined;

    controls.lookWithArrows(seconds);
    controls.facing = this.turret.limit(controls.facing);
    const share = clamp(((performance.now() - this.lastInputAt) * info.tickRate) / 1000, 0, 1);
    const weapon = info.weapons.find(({ name }) => name === self.weapon);
    this.eyes.update(seconds, {
      feet: prediction.shownPosition(seconds, share),
      facing: controls.facing,
      pitch: controls.pitch,
      aiming: controls.aiming,
      crouching: prediction.body.crouching,
      action: self.action,
      archetype: prediction.rules.archetype,
      weapon,
      switching: state.switching > 0,
    });
    const spread = (weapon?.spread ?? 0) * (controls.aiming ? (weapon?.aimedSpreadFactor ?? 1) : 1);
    this.hud.showSpread(this.eyes.pixelsAcross(spread + state.bloom));
    this.world.setCutaway(false);

    const others = soldiers.filter(({ row }) => row.id !== self.id);
    const friends = others.filter(({ row }) =>
      areFriends(info, self.faction, info.factions[row.faction]?.name ?? ""),
    );
    const { facing, hasMouse } = controls;
    const hasHelp = friends.some(({ row }) => row.health > 0);
    this.hud.update(info, state, snapshot, { hasMouse, hasHelp });
    this.hud.compass.update(facing);

    const feet = prediction.body.at;
    const door = this.hand.doorAhead(level, feet, facing);
    const around = { level, feet, facing, friends, others, door, isAtTurret: this.turret.isManned };
    this.hud.showPrompt(self.health > 0 && !snapshot.ended ? promptFor(around) : undefined);
    const labels = snapshot.ended ? [] : this.signposts.around(feet, friends);
    this.hud.heading.update(
      feet,
      facing,
      labels.filter(({ isGoal }) => isGoal),
    );
    return { soldiers: others, selected: "", labels };
  }

  private showBody(embodied: boolean): void {
    this.form.element.hidden = this.session.seat !== undefined;
    this.hud.element.hidden = !embodied;
    this.controls.enabled = embodied;
    if (!embodied) this.eyes.hide();
    if (!this.session.seat && this.controls.hasMouse) document.exitPointerLock();
  }

  private receive(state: PlayerState | undefined): void {
    const { info, level } = this.session;
    const self = state?.character;
    const archetype = self && info?.archetypes[self.archetypeIndex];
    if (!info || !level || !self || !archetype) return;
    const wasAlive = (this.state?.character?.health ?? 0) > 0;
    if (!wasAlive && self.health > 0) {
      Object.assign(this.controls, { facing: self.facing, pitch: 0, weaponSlot: state.weaponSlot });
    }
    this.controls.weaponSlots = state.ammunition.length;
    this.state = state;
    // A body that is taken back has had inputs already.
    this.sequence = Math.max(this.sequence, state.lastInput);
    this.lastHeardAt = performance.now();
    const rules = { navmesh: level.navmesh, archetype, tickRate: info.tickRate };
    this.prediction ??= new Prediction(rules, state);
    this.prediction.reconcile(state);
    const { x, z } = self.velocity ?? ORIGIN;
    this.turret.follow(level, this.prediction.body.at, self.action, x !== 0 || z !== 0);
    if (self.health > 0) this.hand.noteApplied(state.lastInput);
    else this.hand.forget();
  }

  private sendDueInputs(): void {
    const { prediction } = this;
    const { level } = this.session;
    const now = performance.now();
    if (!prediction || !level || now - this.lastHeardAt > SILENCE_MILLISECONDS) {
      this.lastInputAt = now;
      return;
    }
    const tickMilliseconds = 1000 / prediction.rules.tickRate;
    const inputs: PlayerInput[] = [];
    this.controls.facing = this.turret.limit(this.controls.facing);
    this.lastInputAt = Math.max(this.lastInputAt, now - CATCH_UP_MILLISECONDS);
    for (; this.lastInputAt + tickMilliseconds <= now; this.lastInputAt += tickMilliseconds) {
      const input = this.controls.takeInput(++this.sequence, this.session.timeline.shownTick);
      prediction.apply(input);
      this.hand.noteInput(level, prediction.body.at, input);
      inputs.push(input);
    }
    if (inputs.length > 0) this.session.sendInputs(inputs);
  }

  private feel({ actor, kind }: Event): void {
    const name = this.state?.character?.name;
    if (kind.case === "shot" && actor === name) this.eyes.kick();
    if (kind.case === "threatened" && actor === name) this.hud.compass.add(kind.value);
    if (kind.case === "pickedUp" && actor === name && this.session.info) {
      this.hud.showPickup(this.session.info, kind.value);
    }
    if (kind.case !== "damaged" && kind.case !== "killed") return;
    const { by } = kind.value;
    if (by === name) this.hud.showHit(kind.case === "killed", kind.value.zone);
    if (actor !== name) return;
    this.hud.showWound();
    if (kind.case === "killed") this.hud.showDeath(by);
  }
}
