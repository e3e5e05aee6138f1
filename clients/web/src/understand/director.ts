// Sends commands to the match: to the selected soldier, to inactive spawns, and as typed.
import { create, fromJson, type JsonValue, type MessageInitShape } from "@bufbuild/protobuf";
import { CommandSchema, ControlService, type Event } from "@enfilade/proto";

import type { Level } from "../level/level";
import type { Session } from "../match/session";
import type { Point } from "../math";
import { call, messageOf } from "../net/calls";
import { button } from "../ui/controls";
import { element, section } from "../ui/dom";
import type { Toast } from "../ui/toast";
import { sentence } from "../words";
import { Tuning } from "./tuning";

type Order = MessageInitShape<typeof CommandSchema>["kind"];

export class Director {
  /** The character that the buttons act on, or "". */
  selected = "";
  /** Where the ground was last clicked. */
  point: Point | undefined;

  private readonly spawns = element("div", "orders");
  /** Those who were sent somewhere from here, and have yet to get there or give up. */
  private readonly travellers = new Set<string>();
  private readonly line = Object.assign(element("input"), {
    type: "text",
    placeholder: "KEY=VALUE, or a command as JSON",
    ariaLabel: "A setting or a command",
  });

  readonly element: HTMLElement;
  readonly tuning: Tuning;

  constructor(
    private readonly session: Session,
    private readonly toast: Toast,
  ) {
    this.tuning = new Tuning(toast, (sets) => this.patch(sets));
    const orders = element(
      "div",
      "orders",
      this.toPoint("Move to", (who, to) => ({ case: "moveTo", value: { who, to } })),
      this.toPoint("Advance to", (who, to) => ({ case: "advanceTo", value: { who, to } })),
      this.toPoint("Teleport", (who, to) => ({ case: "teleport", value: { who, to } })),
      this.toSoldier("Take over", (who) => ({ case: "takeOver", value: { who } })),
      this.toSoldier("Release", (who) => ({ case: "release", value: { who } })),
      this.toSoldier("Kill", (who) => ({ case: "setHealth", value: { who, health: 0 } })),
      button("Kick", () => void this.kick()),
    );
    const form = element("form", "", this.line);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.sendLine();
    });
    this.element = section("Direct", form, orders, this.spawns);
    this.element.className = "director";
    session.levelLoaded.on(({ level }) => this.showSpawns(level));
    session.restarted.on(() => this.travellers.clear());
    session.happened.on((event) => this.report(event));
  }

  private report({ actor, kind }: Event): void {
    if (!this.travellers.has(actor)) return;
    if (kind.case === "arrived") this.toast.say(`${actor} has arrived.`);
    else if (kind.case === "blocked") this.toast.warn(`${actor} knows of no way there.`);
    else if (kind.case === "taskFailed") this.toast.warn(`${actor} gave up: ${kind.value.reason}.`);
    else if (kind.case !== "killed") return;
    this.travellers.delete(actor);
  }

  private showSpawns(level: Level): void {
    const inactive = level.message.spawns.filter((spawn) => spawn.inactive);
    this.spawns.replaceChildren(
      ...inactive.map(({ name }) =>
        button(
          `Activate ${name}`,
          () => void this.send({ case: "activate", value: { spawn: name } }, `Activate ${name}`),
        ),
      ),
    );
  }

  private toSoldier(title: string, order: (who: string) => Order): HTMLElement {
    return button(title, () => {
      if (this.selected) void this.send(order(this.selected), `${title} ${this.selected}`);
      else this.toast.warn("Click a soldier first.");
    });
  }

  private toPoint(title: string, order: (who: string, to: Point) => Order): HTMLElement {
    return button(title, () => {
      const { selected, point } = this;
      if (selected && point) void this.send(order(selected, point), `${title}, for ${selected}`);
      else this.toast.warn("Click a soldier and the ground first.");
    });
  }

  private async kick(): Promise<void> {
    const { matchId, timeline } = this.session;
    const name = this.selected;
    if (!timeline.latest?.rows.some((row) => row.name === name && row.isPlayer)) {
      this.toast.warn("Click a player first.");
      return;
    }
    try {
      await call(ControlService.method.kickPlayer, { matchId, name });
      this.toast.say(`${name} was kicked, and is barred from this match.`);
    } catch (error) {
      this.toast.warn(sentence(messageOf(error)));
    }
  }

  private sendLine(): void {
    const text = this.line.value.trim();
    if (!text) return;
    if (!text.startsWith("{")) {
      this.patch([text]);
      return;
    }
    try {
      void this.send(fromJson(CommandSchema, JSON.parse(text) as JsonValue).kind, text);
    } catch (error) {
      this.toast.warn(sentence(messageOf(error)));
    }
  }

  private patch(sets: readonly string[]): void {
    void this.send({ case: "patch", value: { sets: [...sets] } }, sets.join(", "));
  }

  private async send(order: Order, title: string): Promise<void> {
    const command = create(CommandSchema, order ? { kind: order } : {});
    const { kind } = command;
    const matchId = this.session.info?.id ?? "";
    // Before the reply, since the event of a failure may overtake it.
    const who = kind.case === "moveTo" || kind.case === "advanceTo" ? kind.value.who : undefined;
    if (who) this.travellers.add(who);
    try {
      const request = { matchId, commands: [command] };
      const { tick } = await call(ControlService.method.sendCommands, request);
      if (!who || this.travellers.has(who)) this.toast.say(`Sent for tick ${tick}: ${title}`);
    } catch (error) {
      if (who) this.travellers.delete(who);
      this.toast.warn(sentence(messageOf(error)));
    }
  }
}
