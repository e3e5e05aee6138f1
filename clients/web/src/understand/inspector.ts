// The panel that shows the selected soldier's mind, or a commander's.
import {
  Action,
  type CommanderExplanation,
  type Explanation,
  type MemberOrder,
  type SquadPlan,
} from "@enfilade/proto";

import { jobTitle } from "../layers/commander";
import { factionColor } from "../match/palette";
import type { Session } from "../match/session";
import type { Row } from "../net/row";
import { meter, setMeter } from "../ui/controls";
import { element, setText } from "../ui/dom";
import { Sheet } from "./sheet";
import { COMMANDER_TABLES, TABLES } from "./tables";

function squadText({ leader, maneuver, reason }: SquadPlan): string {
  const plan = maneuver === "none" ? "no manoeuvre" : `${maneuver}: ${reason}`;
  return `led by ${leader}; ${plan}`;
}

function orderText(order: MemberOrder): string {
  return `${jobTitle(order)}${order.gathering ? ", gathering first" : ""}: ${order.reason}`;
}

function targetText({ target, targets, beliefs }: Explanation): string {
  if (target === 0) return "none";
  const belief = beliefs.find(({ track }) => track === target);
  const name = belief?.character ?? targets.find(({ track }) => track === target)?.character;
  const whose = name || `track ${target}`;
  return belief ? `${whose}, ${belief.visible ? "in sight" : "out of sight"}` : whose;
}

export class Inspector {
  private readonly name = element("h1");
  private readonly kind = element("span", "hint");
  private readonly look = element("span", "hint");
  private readonly health = meter(1);
  private readonly header = element("header", "", this.name, this.kind, this.look, this.health);
  private readonly message = element("p", "hint message");
  private readonly mind = new Sheet("mind", TABLES);
  private readonly command = new Sheet("command", COMMANDER_TABLES);

  readonly element = element(
    "aside",
    "inspector panel",
    this.header,
    this.message,
    this.mind.element,
    this.command.element,
  );

  constructor(private readonly session: Session) {}

  /** In place of a body. */
  showFaction(faction: string): void {
    const { info } = this.session;
    this.header.hidden = false;
    this.kind.hidden = this.look.hidden = this.health.hidden = true;
    setText(this.name, `${faction}'s commander`);
    if (info) this.name.style.color = factionColor(info, faction);
  }

  showBody(row: Row | undefined): void {
    const { info } = this.session;
    const archetype = row && info?.archetypes[row.archetype];
    this.header.hidden = !archetype;
    if (!archetype) return;
    this.kind.hidden = this.look.hidden = this.health.hidden = false;
    const weapon = info.weapons[row.weapon]?.name ?? "unarmed";
    setText(this.name, row.name);
    setText(
      this.kind,
      `${archetype.name} · ${weapon} · ${row.health} of ${archetype.health} health`,
    );
    const parts = row.parts.map((part) => info.parts[part]).join(", ");
    // The protocol's name for lying dead is "stunned".
    const animation = row.action === Action.STUNNED ? "dead" : info.animations[row.animation];
    setText(this.look, [animation, parts].filter(Boolean).join(" · "));
    setMeter(this.health, row.health / archetype.health);
    this.name.style.color = this.health.style.color = this.session.colorOf(row.name);
  }

  /** In place of a mind. */
  showMessage(text: string): void {
    setText(this.message, text);
    this.showOnly(this.message);
  }

  showMind(explanation: Explanation): void {
    if (explanation.commander) {
      this.showCommander(explanation.commander, explanation);
      return;
    }
    this.showOnly(this.mind.element);
    const { suppression, pinned, squad, order, task, sequence } = explanation;
    const facts = {
      Doing: `${explanation.skill}: ${explanation.reason}`,
      ...(explanation.suspended && { Suspended: explanation.suspended }),
      ...(order?.job && order.job !== "none" && { Order: orderText(order) }),
      Target: targetText(explanation),
      Trigger: explanation.trigger || "not aiming",
      Difficulty: explanation.difficulty,
      Route: explanation.route?.progress.replace("_", " ") ?? "",
      Eyes: explanation.sight?.awareness ?? "",
      Suppressed: `${Math.round(100 * suppression)}%${pinned ? ", pinned" : ""}`,
      ...(squad && { Squad: squadText(squad) }),
      ...(task && { Task: task }),
      ...(sequence && { Sequence: sequence }),
      Tick: String(explanation.tick),
    };
    this.mind.show(facts, explanation);
  }

  private showCommander(commander: CommanderExplanation, explanation: Explanation): void {
    this.showOnly(this.command.element);
    const facts = {
      Kind: commander.kind,
      Posture: commander.posture,
      Unseen: `about ${commander.unseenEnemies.toFixed(1)} enemies`,
      Tick: String(explanation.tick),
    };
    this.command.show(facts, explanation);
  }

  private showOnly(shown: HTMLElement): void {
    for (const part of [this.message, this.mind.element, this.command.element]) {
      part.hidden = part !== shown;
    }
  }
}
