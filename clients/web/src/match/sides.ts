// How factions stand to each other, and to the player.
import type { MatchInfo, Snapshot } from "@enfilade/proto";

export function areFriends({ factions }: MatchInfo, one: string, other: string): boolean {
  const allies = factions.find(({ name }) => name === one)?.alliedWith ?? [];
  return one === other || allies.includes(other);
}

/** Whose screen this is. A spectator has no name, and neither friends nor enemies. */
export class Viewpoint {
  readonly name: string;
  readonly faction: string;

  constructor(
    readonly info: MatchInfo,
    readonly snapshot: Snapshot,
  ) {
    this.name = snapshot.player?.character?.name ?? "";
    this.faction = snapshot.player?.character?.faction ?? "";
  }

  get isPlayer(): boolean {
    return this.faction !== "";
  }

  isSelf(name: string): boolean {
    return name !== "" && name === this.name;
  }

  isOurs(faction: string): boolean {
    return this.isPlayer && areFriends(this.info, this.faction, faction);
  }

  isTheirs(faction: string): boolean {
    return this.isPlayer && faction !== "" && !this.isOurs(faction);
  }
}
