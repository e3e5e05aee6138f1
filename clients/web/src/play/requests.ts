// The keys with which a player asks things of the bots nearby.
import type { Event } from "@enfilade/proto";

import type { Session } from "../match/session";
import { Signal } from "../signal";
import type { LegendEntry } from "../ui/legend";
import type { WorldView } from "../view/world_view";
import { sentence } from "../words";

const REQUESTS = [
  { key: "T", request: "follow", legend: "bots: follow", call: "Follow me" },
  { key: "H", request: "hold", legend: "hold", call: "Hold here" },
  { key: "Y", request: "go_to", legend: "go to my aim", call: "Go there" },
  { key: "N", request: "dismiss", legend: "dismiss", call: "Carry on without me" },
] as const;

export const REQUEST_KEYS = REQUESTS.map(({ key, legend }): LegendEntry => [key, legend]);

export class Requests {
  /** With the player's words. */
  readonly asked = new Signal<string>();
  /** With the reason. */
  readonly refused = new Signal<string>();

  constructor(
    private readonly session: Session,
    private readonly world: WorldView,
  ) {
    session.happened.on((event) => this.hear(event));
  }

  press(code: string): void {
    const { session, world } = this;
    const chosen = REQUESTS.find(({ key }) => code === `Key${key}`);
    const isAlive = (session.timeline.latest?.snapshot.player?.character?.health ?? 0) > 0;
    if (!chosen || !isAlive || !session.hasCommanders) return;
    const { request, call } = chosen;
    if (request === "go_to") {
      const to = world.groundAt(world.stage.size.clone().divideScalar(2));
      if (!to) {
        this.refused.emit("Look at the ground where they should go.");
        return;
      }
      session.send({ ask: { request, to: { x: to.x, y: to.y, z: to.z } } });
    } else {
      session.send({ ask: { request } });
    }
    this.asked.emit(call);
  }

  private hear({ kind }: Event): void {
    if (kind.case !== "commandRejected" || !this.session.seat) return;
    // The reason begins with the names of the command and of its field.
    this.refused.emit(sentence(kind.value.reason.replace(/^([\w.]+: )+/, "")));
  }
}
