// What a player sees over the world: health, ammunition, the crosshair, hits and the wait to respawn.
import {
  Action,
  type MatchInfo,
  type PickedUp,
  type PlayerState,
  type Snapshot,
} from "@enfilade/proto";

import { contentsOf } from "../layers/pickups";
import { meter, setMeter } from "../ui/controls";
import { element, flash, setText } from "../ui/dom";
import { HeadingStrip } from "./heading_strip";
import type { Prompt } from "./prompts";
import type { Task } from "./tasks";
import { ThreatCompass } from "./threat_compass";

/** They send the scenario's player signals, in order. */
export const SIGNAL_KEYS = ["Z", "X", "V", "B"];

export interface Situation {
  readonly hasMouse: boolean;
  /** Whether any friend is on their feet. */
  readonly hasHelp: boolean;
  /** The friend through whose eyes a dead player looks on, or "". */
  readonly watched: string;
}

export class Hud {
  private readonly crosshair = element("div", "crosshair");
  private readonly hitMark = element("div", "hit-mark");
  private readonly taken = element("div", "taken");
  private readonly wound = element("div", "wound");
  private readonly health = element("strong", "health");
  private readonly healthBar = meter(1);
  private readonly weapon = element("span", "hint");
  private readonly loaded = element("strong", "loaded");
  private readonly reserve = element("span", "number");
  private readonly grenades = element("span", "hint grenades");
  private readonly notice = element("div", "notice panel");
  private readonly promptKey = element("kbd");
  private readonly promptText = element("span");
  private readonly prompt = element("div", "prompt panel", this.promptKey, this.promptText);
  private readonly taskText = element("span");
  private readonly taskBar = meter(0);
  private readonly task = element("div", "task panel", this.taskText, this.taskBar);
  private readonly lives = element("span", "hint");
  private readonly signals = element("span", "hint grenades");
  private killer = "";

  readonly compass = new ThreatCompass();
  readonly heading = new HeadingStrip();
  readonly element = element(
    "div",
    "hud",
    this.wound,
    this.compass.element,
    this.heading.element,
    this.crosshair,
    this.hitMark,
    this.taken,
    this.prompt,
    this.task,
    this.notice,
    element("div", "gauge vitals panel", this.lives, this.health, this.healthBar, this.signals),
    element("div", "gauge ammunition panel", this.weapon, this.loaded, this.reserve, this.grenades),
  );

  update(info: MatchInfo, state: PlayerState, snapshot: Snapshot, situation: Situation): void {
    const health = state.character?.health ?? 0;
    const full = info.archetypes[state.character?.archetypeIndex ?? 0]?.health ?? 1;
    setText(this.health, String(health));
    setText(this.lives, state.lives === undefined ? "health" : `health · lives: ${state.lives}`);
    const signals = info.playerSignals.slice(0, SIGNAL_KEYS.length);
    setText(this.signals, signals.map((name, i) => `${SIGNAL_KEYS[i] ?? ""}: ${name}`).join(" · "));
    setMeter(this.healthBar, health / full);
    this.healthBar.classList.toggle("low", health < full / 3);

    const rounds = state.ammunition[state.weaponSlot];
    const reloading = state.character?.action === Action.RELOAD;
    setText(this.weapon, reloading ? "reloading…" : (rounds?.weapon ?? "unarmed"));
    setText(this.loaded, rounds ? String(rounds.loaded) : "–");
    setText(this.reserve, rounds ? `/ ${rounds.reserve}` : "");
    const stocks = state.grenades.map(({ grenade, count }) => `${count} ${grenade}`);
    setText(this.grenades, stocks.join(" · "));

    this.element.classList.toggle("in-mode", snapshot.mode !== undefined);
    this.element.classList.toggle("ended", snapshot.ended);
    this.crosshair.hidden = health <= 0;
    const prompt = situation.hasMouse || !this.task.hidden ? "" : "Click to take the mouse";
    const notice = health > 0 ? prompt : this.deathNotice(info, state, snapshot, situation);
    setText(this.notice, notice);
    this.notice.hidden = !notice || snapshot.ended;
  }

  showPrompt(prompt: Prompt | undefined): void {
    this.prompt.hidden = !prompt;
    this.promptKey.hidden = !prompt?.key;
    setText(this.promptKey, prompt?.key ?? "");
    setText(this.promptText, prompt?.text ?? "");
  }

  showTask(task: Task | undefined): void {
    this.task.hidden = !task;
    this.taskBar.hidden = !task?.progress;
    setText(this.taskText, task?.text ?? "");
    setMeter(this.taskBar, task?.progress?.share ?? 0);
    this.taskBar.style.color = task?.progress?.color ?? "";
  }

  /** The crosshair's gap is as wide as the cone of the next shot. */
  showSpread(pixels: number): void {
    this.crosshair.style.setProperty("--gap", `${Math.max(pixels, 6).toFixed(0)}px`);
  }

  showPickup(info: MatchInfo, { pickup, weapon }: PickedUp): void {
    const taken = info.pickups.find(({ name }) => name === pickup);
    setText(this.taken, taken ? contentsOf(taken) : weapon);
    flash(this.taken, 2500);
  }

  showHit(killed: boolean, zone: string): void {
    this.hitMark.classList.toggle("head", zone === "head");
    this.hitMark.classList.toggle("kill", killed);
    flash(this.hitMark, killed ? 700 : 250);
  }

  showWound(): void {
    flash(this.wound, 500);
  }

  showDeath(killer: string): void {
    this.killer = killer;
  }

  private deathNotice(
    { tickRate }: MatchInfo,
    { respawnTick, bleedOutTick, character, lives }: PlayerState,
    { tick, mode }: Snapshot,
    { hasHelp, watched }: Situation,
  ): string {
    const until = (then: number) => `${Math.max(Math.ceil((then - tick) / tickRate), 1)} s`;
    if (character?.action === Action.DOWNED) {
      const left = bleedOutTick === undefined ? "" : `, with ${until(bleedOutTick)} to live`;
      const hope = hasHelp ? "A friend can revive you." : "No friend is up to revive you.";
      return `You are down${left}. ${hope}`;
    }
    const cause = this.killer ? `Killed by ${this.killer}.` : "You died.";
    if (respawnTick !== undefined) return `${cause} Back in ${until(respawnTick)}`;
    const comesBack = mode && lives !== 0;
    const out = comesBack ? "You are out until the next round." : "You are out for this round.";
    return watched ? `${out}\nWatching ${watched}. Space picks another friend.` : `${cause} ${out}`;
  }
}
