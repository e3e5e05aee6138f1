// The panel that shows the selected soldier's mind.
import { Action, type Explanation, type SquadPlan } from "@enfilade/proto";

import type { Session } from "../match/session";
import type { Row } from "../net/row";
import { meter, setMeter } from "../ui/controls";
import { element, setText } from "../ui/dom";
import { TABLES } from "./tables";

function squadText({ leader, maneuver, reason }: SquadPlan): string {
  const plan = maneuver === "none" ? "no manoeuvre" : `${maneuver}: ${reason}`;
  return `led by ${leader}; ${plan}`;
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
  private readonly summary = element("dl", "summary");
  private readonly tables = TABLES.map((table) => ({ table, body: element("div") }));
  private readonly mind = element("div", "mind", this.summary);

  readonly element = element("aside", "inspector panel", this.header, this.message, this.mind);

  constructor(private readonly session: Session) {
    for (const { table, body } of this.tables) {
      const details = element("details", "", element("summary", "", table.title), body);
      details.open = true;
      this.mind.append(details);
    }
  }

  showBody(row: Row | undefined): void {
    const { info } = this.session;
    const archetype = row && info?.archetypes[row.archetype];
    this.header.hidden = !archetype;
    if (!archetype) return;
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
    this.message.hidden = false;
    this.mind.hidden = true;
  }

  showMind(explanation: Explanation): void {
    this.message.hidden = true;
    this.mind.hidden = false;
    const { suppression, pinned, squad, task, sequence } = explanation;
    const facts = {
      Doing: `${explanation.skill}: ${explanation.reason}`,
      ...(explanation.suspended && { Suspended: explanation.suspended }),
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
    this.summary.replaceChildren(
      ...Object.entries(facts).flatMap(([term, fact]) => [
        element("dt", "", term),
        element("dd", "", fact),
      ]),
    );
    for (const { table, body } of this.tables) {
      const rows = table.rows(explanation);
      body.replaceChildren(...(rows.length > 0 ? rows : [element("p", "hint", table.empty)]));
    }
  }
}
