// Sends commands to the match: to the selected soldier, to inactive spawns, and as typed.
import { create, fromJson, type JsonValue, type MessageInitShape } from "@bufbuild/protobuf";
import { CommandSchema, ControlService } from "@enfilade/proto";

import type { Level } from "../level/level";
import type { Session } from "../match/session";
import type { Point } from "../math";
import { call, messageOf } from "../net/calls";
import { sentence } from "../ui/banner";
import { button } from "../ui/controls";
import { element, section, setText } from "../ui/dom";

type Order = MessageInitShape<typeof CommandSchema>["kind"];

export class Director {
  /** The character that the buttons act on, or "". */
  selected = "";
  /** Where the ground was last clicked. */
  point: Point | undefined;

  private readonly spawns = element("div", "orders");
  private readonly problem = element("p", "problem");
  private readonly line = Object.assign(element("input"), {
    type: "text",
    placeholder: "KEY=VALUE, or a command as JSON",
    ariaLabel: "A setting or a command",
  });

  readonly element: HTMLElement;

  constructor(private readonly session: Session) {
    const orders = element(
      "div",
      "orders",
      this.toPoint("Move to", (who, to) => ({ case: "moveTo", value: { who, to } })),
      this.toPoint("Advance to", (who, to) => ({ case: "advanceTo", value: { who, to } })),
      this.toPoint("Teleport", (who, to) => ({ case: "teleport", value: { who, to } })),
      this.toSoldier("Take over", (who) => ({ case: "takeOver", value: { who } })),
      this.toSoldier("Release", (who) => ({ case: "release", value: { who } })),
      this.toSoldier("Kill", (who) => ({ case: "setHealth", value: { who, health: 0 } })),
    );
    const form = element("form", "", this.line);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.sendLine();
    });
    this.element = section("Direct", orders, this.spawns, form, this.problem);
    this.element.className = "director";
    session.levelLoaded.on(({ level }) => this.showSpawns(level));
  }

  private showSpawns(level: Level): void {
    const inactive = level.message.spawns.filter((spawn) => spawn.inactive);
    this.spawns.replaceChildren(
      ...inactive.map(({ name }) =>
        button(
          `Activate ${name}`,
          () => void this.send({ case: "activate", value: { spawn: name } }),
        ),
      ),
    );
  }

  private toSoldier(title: string, order: (who: string) => Order): HTMLElement {
    return button(title, () => {
      if (this.selected) void this.send(order(this.selected));
      else setText(this.problem, "Click a soldier first.");
    });
  }

  private toPoint(title: string, order: (who: string, to: Point) => Order): HTMLElement {
    return button(title, () => {
      if (this.selected && this.point) void this.send(order(this.selected, this.point));
      else setText(this.problem, "Click a soldier and the ground first.");
    });
  }

  private sendLine(): void {
    const text = this.line.value.trim();
    if (!text.startsWith("{")) {
      void this.send({ case: "patch", value: { sets: [text] } });
      return;
    }
    try {
      void this.send(fromJson(CommandSchema, JSON.parse(text) as JsonValue).kind);
    } catch (error) {
      setText(this.problem, sentence(messageOf(error)));
    }
  }

  private async send(kind: Order): Promise<void> {
    const commands = [create(CommandSchema, kind ? { kind } : {})];
    const request = { matchId: this.session.matchId, commands };
    const problem = await call(ControlService.method.sendCommands, request).then(
      () => "",
      (error: unknown) => sentence(messageOf(error)),
    );
    setText(this.problem, problem);
  }
}
