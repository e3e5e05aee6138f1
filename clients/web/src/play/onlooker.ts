// A player who is dead, and will not respawn by itself, looks on through a living friend's eyes.
import { Action, type MatchInfo, type Snapshot } from "@enfilade/proto";

import type { Soldier } from "../match/timeline";
import type { Pose } from "./first_person";

/** Long enough to see what killed it. */
const WAIT_SECONDS = 2.5;

export class Onlooker {
  private watchedId = 0;
  private wantsAnother = false;

  next(): void {
    this.wantsAnother = true;
  }

  /** The friend whose eyes it has now, if any. */
  follow(info: MatchInfo, snapshot: Snapshot, friends: readonly Soldier[]): Soldier | undefined {
    const { character: self, respawnTick } = snapshot.player ?? {};
    const isOut = snapshot.mode && self?.action === Action.STUNNED && respawnTick === undefined;
    const hasWaited = isOut && snapshot.tick - self.actionTick >= WAIT_SECONDS * info.tickRate;
    const living = hasWaited ? friends.filter(({ row }) => row.health > 0) : [];
    const leastId = this.watchedId + Number(this.wantsAnother);
    const friend = living.find(({ row }) => row.id >= leastId) ?? living[0];
    this.watchedId = friend?.row.id ?? 0;
    this.wantsAnother = false;
    return friend;
  }
}

export function poseOf(info: MatchInfo, friend: Soldier, own: Pose): Pose {
  const { row, facing, pitch } = friend;
  return {
    feet: friend,
    facing,
    pitch,
    crouching: row.crouching,
    aiming: false,
    action: row.action,
    archetype: info.archetypes[row.archetype] ?? own.archetype,
    weapon: info.weapons[row.weapon],
    switching: false,
  };
}
