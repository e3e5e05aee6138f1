// How factions stand to each other.
import type { MatchInfo } from "@enfilade/proto";

export function areFriends({ factions }: MatchInfo, one: string, other: string): boolean {
  const allies = factions.find(({ name }) => name === one)?.alliedWith ?? [];
  return one === other || allies.includes(other);
}
