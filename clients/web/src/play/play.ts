// The Play mode: joins a side, sends an input each tick, and shows the match through its eyes.
import type { Event, PlayerInput, PlayerState, Snapshot } from "@enfilade/proto";

import { shutBlockedGround, type Level } from "../level/level";
import type { Doors } from "../match/doors";
import { signsFor } from "../match/objective_signs";
import type { Session } from "../match/session";
import type { Viewpoint } from "../match/sides";
import type { Soldier } from "../match/timeline";
import { ORIGIN, clamp, type Point } from "../math";
import { element } from "../ui/dom";
import type { Keyboard } from "../ui/keyboard";
import type { Picture, WorldView } from "../view/world_view";
import { ArchetypeChoice } from "./archetype_choice";
import { DoorHand } from "./door_hand";
import { FirstPerson, type Pose } from "./first_person";
import { Hud, SIGNAL_KEYS } from "./hud";
import { JoinForm } from "./join_form";
import { facingAfterMove } from "./new_life";
import { Onlooker, poseOf } from "./onlooker";
import { PlayerControls } from "./player_controls";
import { Prediction } from "./prediction";
import { promptFor } from "./prompts";
import { Requests } from "./requests";
import { Signposts } from "./signposts";
import { taskAt } from "./tasks";
import { MannedTurret } from "./turret";

/** Inputs have their own timer, so that slow drawing does not slow the player. */
const INPUT_POLL_MILLISECONDS = 4;
/** The server queues no more inputs than this. */
const CATCH_UP_MILLISECONDS = 250;
/** A match that is silent for this long is paused, and the body waits with it. */
const SILENCE_MILLISECONDS = 600;

export class Play {
  readonly element: HTMLElement;
  readonly requests: Requests;

  private readonly hud = new Hud();
  private readonly form: JoinForm;
  private readonly controls: PlayerControls;
  private readonly eyes: FirstPerson;
  private readonly hand: DoorHand;
  private readonly turret = new MannedTurret();
  private readonly signposts: Signposts;
  private readonly archetypes: ArchetypeChoice;
  private readonly onlooker = new Onlooker();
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
    this.requests = new Requests(session, world);
    this.archetypes = new ArchetypeChoice(session);
    this.hud.element.append(this.archetypes.element);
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
      if (this.controls.enabled) this.press(code);
    });
    session.restarted.on(() => {
      this.state = this.prediction = undefined;
      this.hand.forget();
    });
    session.frameArrived.on(({ snapshot }) => {
      if (session.level) shutBlockedGround(session.level, snapshot.standingBlockers);
      this.receive(snapshot);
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
    const { level, seat, viewpoint: view } = session;
    const self = state?.character;
    const embodied = seat && level && view && self && prediction;
    this.showBody(Boolean(embodied));
    if (!embodied) return undefined;
    const { info, snapshot } = view;
    const others = soldiers.filter(({ row }) => row.id !== self.id);
    const friends = others.filter(({ row }) => view.isOurs(info.factions[row.faction]?.name ?? ""));

    controls.lookWithArrows(seconds);
    controls.facing = this.turret.limit(controls.facing);
    const share = clamp(((performance.now() - this.lastInputAt) * info.tickRate) / 1000, 0, 1);
    const weapon = info.weapons.find(({ name }) => name === self.weapon);
    const own: Pose = {
      feet: prediction.shownPosition(seconds, share),
      facing: controls.facing,
      pitch: controls.pitch,
      aiming: controls.aiming,
      crouching: prediction.body.crouching,
      action: self.action,
      archetype: prediction.rules.archetype,
      weapon,
      switching: state.switching > 0,
    };
    const watched = this.onlooker.follow(info, snapshot, friends);
    const pose = watched ? poseOf(info, watched, own) : own;
    this.eyes.update(seconds, pose);
    const spread = (weapon?.spread ?? 0) * (controls.aiming ? (weapon?.aimedSpreadFactor ?? 1) : 1);
    this.hud.showSpread(this.eyes.pixelsAcross(spread + state.bloom));
    this.world.setCutaway(false);

    this.showWhatIsAtHand(view, level, prediction.body.at, friends, others);
    this.hud.update(info, state, snapshot, {
      hasMouse: controls.hasMouse,
      hasHelp: friends.some(({ row }) => row.health > 0),
      watched: watched?.row.name ?? "",
    });
    this.hud.compass.update(controls.facing);
    this.archetypes.update();

    const labels = snapshot.ended ? [] : this.signposts.around(pose.feet, friends);
    const goals = [...labels.filter(({ isGoal }) => isGoal), ...signsFor(view)];
    this.hud.heading.update(pose.feet, pose.facing, goals);
    const drawn = others.filter((other) => other !== watched);
    return { soldiers: drawn, selected: "", labels, standpoint: pose };
  }

  /** What E would do, and what the player is doing about an objective. */
  private showWhatIsAtHand(
    view: Viewpoint,
    level: Level,
    feet: Point,
    friends: readonly Soldier[],
    others: readonly Soldier[],
  ): void {
    const { facing } = this.controls;
    const { ended, mode } = view.snapshot;
    const canAct = (this.state?.character?.health ?? 0) > 0 && !ended;
    const door = this.hand.doorAhead(level, feet, facing);
    const isAtTurret = this.turret.isManned;
    const around = { view, level, feet, facing, friends, others, door, isAtTurret };
    this.hud.showPrompt(canAct ? promptFor(around) : undefined);
    this.hud.showTask(canAct && mode?.phase !== "warm_up" ? taskAt(view, feet) : undefined);
  }

  private press(code: string): void {
    const place = SIGNAL_KEYS.findIndex((key) => code === `Key${key}`);
    const signal = this.session.info?.playerSignals[place];
    if (signal) this.session.send({ signals: [signal] });
    if (code === "Space") this.onlooker.next();
    this.requests.press(code);
    this.archetypes.press(code);
  }

  private showBody(embodied: boolean): void {
    this.form.element.hidden = this.session.seat !== undefined;
    this.hud.element.hidden = !embodied;
    this.controls.enabled = embodied;
    if (!embodied) this.eyes.hide();
    if (!this.session.seat && this.controls.hasMouse) document.exitPointerLock();
  }

  private receive({ player: state, events, tick }: Snapshot): void {
    const { info, level } = this.session;
    const self = state?.character;
    const archetype = self && info?.archetypes[self.archetypeIndex];
    if (!info || !level || !self || !archetype) return;
    const wasAlive = (this.state?.character?.health ?? 0) > 0;
    // A new round, or half time, gives a new life even to the living.
    const isReborn = events.some(
      ({ actor, kind }) => kind.case === "spawned" && actor === self.name,
    );
    if (!wasAlive && self.health > 0) {
      this.controls.begin(self.facing, state.weaponSlot);
    } else if (isReborn && this.prediction) {
      this.controls.begin(facingAfterMove(level, this.prediction, state), state.weaponSlot);
    }
    if (this.prediction?.rules.archetype !== archetype) this.prediction = undefined;
    this.controls.weaponSlots = state.ammunition.length;
    this.state = state;
    // A body that is taken back has had inputs already.
    this.sequence = Math.max(this.sequence, state.lastInput);
    this.lastHeardAt = performance.now();
    const rules = { navmesh: level.navmesh, archetype, tickRate: info.tickRate };
    this.prediction ??= new Prediction(rules, state);
    this.prediction.reconcile(state, tick);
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
    if (inputs.length > 0) this.session.send({ inputs });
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
