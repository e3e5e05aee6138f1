// The parts of the viewer that decide where a player sees everyone, put together without a page.
import { fromBinary } from "@bufbuild/protobuf";
import { PlayResponseSchema } from "@enfilade/proto";

import { shutBlockedGround, type Level } from "../../src/level/level";
import { Timeline } from "../../src/match/timeline";
import { distance } from "../../src/math";
import { SnapshotReader, type Frame } from "../../src/net/snapshot_reader";
import { Prediction } from "../../src/play/prediction";

export type Ground = Pick<Level, "navmesh" | "message">;

export class Client {
  readonly reader = new SnapshotReader();
  readonly timeline = new Timeline();
  prediction: Prediction | undefined;
  /** How far the latest snapshot moved the predicted body. Unset if it was or is dead. */
  correctionMeters: number | undefined;
  private wasAlive = false;

  constructor(private readonly ground: Ground) {}

  /** Gives the frame that the message completes, if it does. */
  receive(message: Uint8Array): Frame | undefined {
    const { kind } = fromBinary(PlayResponseSchema, message);
    if (kind.case === "match") {
      this.reader.info = kind.value;
      this.timeline.restart(kind.value.tickRate);
    }
    const frame = kind.case === "snapshot" ? this.reader.add(kind.value) : undefined;
    const { info } = this.reader;
    const state = frame?.snapshot.player;
    const archetype = state?.character && info?.archetypes[state.character.archetypeIndex];
    if (!frame || !info || !state || !archetype) return frame;

    this.timeline.add(frame);
    shutBlockedGround(this.ground, frame.snapshot.standingBlockers);
    const rules = { navmesh: this.ground.navmesh, archetype, tickRate: info.tickRate };
    this.prediction ??= new Prediction(rules, state);
    const guess = this.prediction.body.at;
    this.prediction.reconcile(state, frame.snapshot.tick);
    const isAlive = (state.character?.health ?? 0) > 0;
    const meters = distance(guess, this.prediction.body.at);
    this.correctionMeters = isAlive && this.wasAlive ? meters : undefined;
    this.wasAlive = isAlive;
    return frame;
  }
}
