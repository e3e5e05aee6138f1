// The Understand mode: layers over the level, and the mind of the selected soldier or commander.
import { Action, ControlService, type Explanation } from "@enfilade/proto";

import { COMMANDER_LAYERS, LEVEL_LAYERS, MIND_LAYERS } from "../layers/all";
import type { LevelSubject } from "../layers/layer";
import { LayerSet } from "../layers/layer_set";
import type { Session } from "../match/session";
import type { Soldier } from "../match/timeline";
import { access } from "../net/access";
import { Refusal, call } from "../net/calls";
import { element, section } from "../ui/dom";
import type { Toast } from "../ui/toast";
import type { Picture, WorldView } from "../view/world_view";
import type { Spectator } from "../watch/spectator";
import { sentence } from "../words";
import { CommanderPicker } from "./commander_picker";
import { Coordinates } from "./coordinates";
import { Director } from "./director";
import { Inspector } from "./inspector";

/** The server steps a copy of the whole match for each explanation. */
const ASK_MILLISECONDS = 250;

export class Understand {
  readonly element: HTMLElement;
  readonly inspector: Inspector;
  readonly director: Director;

  private readonly levelLayers: LayerSet<LevelSubject>;
  private readonly mindLayers = new LayerSet(MIND_LAYERS);
  private readonly commanderLayers = new LayerSet(COMMANDER_LAYERS);
  private readonly commanders: CommanderPicker;
  private readonly coordinates = new Coordinates();
  private asked = { name: "", tick: -1 };
  private askAgainAt = 0;
  private answer: Explanation | undefined;
  private drawn: { answer?: Explanation; tick: number } = { tick: -1 };

  constructor(
    private readonly session: Session,
    private readonly world: WorldView,
    spectator: Spectator,
    toast: Toast,
  ) {
    this.levelLayers = new LayerSet(LEVEL_LAYERS, world.hides);
    this.inspector = new Inspector(session);
    this.director = new Director(session, toast);
    this.mindLayers.switches.classList.add("minds");
    const layers = section("Layers", this.mindLayers.switches, this.levelLayers.switches);
    this.commanders = new CommanderPicker(session, this.commanderLayers.switches);
    this.commanders.clicked.on(() => (spectator.selected = ""));
    const { director, coordinates } = this;
    const sections = [director.element, director.tuning.element, coordinates.element, layers];
    this.element = element("div", "", this.commanders.element, ...sections);
    world.stage.scene.add(
      this.levelLayers.object,
      this.mindLayers.object,
      this.commanderLayers.object,
    );
    spectator.groundClicked.on(({ x, y, z }) => {
      this.director.point = { x, y, z };
      this.coordinates.show(this.director.point, session.info?.origin);
    });
    session.levelLoaded.on((subject) => this.levelLayers.show(subject));
    world.cutChanged.on(() => this.levelLayers.redrawAll());
    session.restarted.on(() => (this.asked = { name: "", tick: -1 }));
  }

  setActive(active: boolean): void {
    this.element.hidden = this.inspector.element.hidden = !active;
    for (const { object } of [this.levelLayers, this.mindLayers, this.commanderLayers]) {
      object.visible = active;
    }
  }

  /** Adds its labels to a spectator's picture. */
  update(picture: Picture): Picture {
    const soldier = picture.soldiers.find(({ row }) => row.name === picture.selected);
    if (picture.selected) this.commanders.picked = "";
    this.commanders.update();
    const faction = this.commanders.picked;
    this.commanderLayers.switches.hidden = !faction;
    if (faction) this.inspector.showFaction(faction);
    else this.inspector.showBody(soldier?.row);
    this.director.selected = picture.selected;
    if (access.role !== "director") {
      this.forget("A soldier's mind is shown only with a director's token.");
    } else if (faction) {
      this.keepAsking(faction);
    } else if (!soldier) {
      this.forget("Click a soldier to see what it knows, and why it does what it does.");
    } else if (soldier.row.isPlayer) {
      this.forget("A player's mind is its own.");
    } else if (soldier.row.health <= 0) {
      this.forget(soldier.row.action === Action.DOWNED ? "It is downed." : "It is dead.");
    } else {
      this.keepAsking(soldier.row.name);
      this.drawMind(soldier);
    }
    const sources = [picture, this.coordinates, this.mindLayers, this.commanderLayers];
    const labels = sources.flatMap((source) => source.labels);
    // The name of something downstairs would seem to belong to the floor over it.
    const inView = this.levelLayers.labels.filter(({ at }) => !this.world.covers(at));
    return { ...picture, labels: [...labels, ...inView] };
  }

  private forget(message: string): void {
    this.inspector.showMessage(message);
    if (this.answer) {
      this.mindLayers.show(undefined);
      this.commanderLayers.show(undefined);
    }
    this.answer = undefined;
    this.asked = { name: "", tick: -1 };
  }

  private keepAsking(name: string): void {
    const tick = this.session.timeline.latest?.snapshot.tick ?? 0;
    if (name !== this.asked.name) this.forget("Asking…");
    else if (tick === this.asked.tick || performance.now() < this.askAgainAt) return;
    if (this.session.status.state === "live") void this.ask(name, tick);
  }

  private async ask(name: string, tick: number): Promise<void> {
    const asked = (this.asked = { name, tick });
    const began = performance.now();
    this.askAgainAt = Infinity;
    const request = { matchId: this.session.matchId, name };
    const reply = await call(ControlService.method.explain, request).catch((error: unknown) => ({
      error,
    }));
    if (this.asked !== asked) return;
    // In a large match, asking takes at most a fifth of the server's time.
    this.askAgainAt = began + Math.max(ASK_MILLISECONDS, 5 * (performance.now() - began));
    if (!("error" in reply)) {
      this.answer = reply.explanation;
      if (this.answer) this.inspector.showMind(this.answer);
      const commander = this.answer?.commander;
      if (commander) this.commanderLayers.show({ commander });
    } else if (reply.error instanceof Refusal) {
      this.forget(sentence(reply.error.message));
      this.asked = asked;
    }
  }

  /** Again with each tick, so that the cones stay on the soldier between answers. */
  private drawMind(soldier: Soldier): void {
    const { info, level, timeline } = this.session;
    const tick = Math.floor(timeline.shownTick);
    const { answer } = this;
    if (!info || !level || !answer) return;
    if (answer === this.drawn.answer && tick === this.drawn.tick) return;
    this.drawn = { answer, tick };
    this.mindLayers.show({ info, level, soldier, explanation: answer });
  }
}
