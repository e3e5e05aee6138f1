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
import { ThreatCompass } from "./threat_compass";

/** They send the scenario's player signals, in order. */
export const SIGNAL_KEYS = ["Z", "X", "V", "B"];

export interface Situation {
  readonly hasMouse: boolean;
  /** Whether any friend is on their feet. */
  readonly hasHelp: boolean;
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
    this.notice,
    element("div", "gauge vitals panel", this.lives, this.health, this.healthBar, this.signals),
    element("div", "gauge ammunition panel", this.weapon, this.loaded, this.reserve, this.grenades),
  );

  update(
    info: MatchInfo,
    state: PlayerState,
    { tick, ended }: Snapshot,
    { hasMouse, hasHelp }: Situation,
  ): void {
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

    this.crosshair.hidden = health <= 0;
    const prompt = hasMouse ? "" : "Click to take the mouse";
    const notice = health > 0 ? prompt : this.deathNotice(state, tick, info.tickRate, hasHelp);
    setText(this.notice, notice);
    this.notice.hidden = !notice || ended;
  }

  showPrompt(prompt: Prompt | undefined): void {
    this.prompt.hidden = !prompt;
    this.promptKey.hidden = !prompt?.key;
    setText(this.promptKey, prompt?.key ?? "");
    setText(this.promptText, prompt?.text ?? "");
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
    { respawnTick, character }: PlayerState,
    tick: number,
    tickRate: number,
    hasHelp: boolean,
  ): string {
    if (character?.action === Action.DOWNED) {
      const seconds = Math.max(Math.floor((tick - character.actionTick) / tickRate), 0);
      const hope = hasHelp ? "A friend can revive you." : "No friend is up to revive you.";
      return `You have been down for ${seconds} s. ${hope}`;
    }
    const cause = this.killer ? `Killed by ${this.killer}.` : "You died.";
    if (respawnTick === undefined) return `${cause} You are out for this round.`;
    return `${cause} Back in ${Math.max(Math.ceil((respawnTick - tick) / tickRate), 1)} s`;
  }
}
