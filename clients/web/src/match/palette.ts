// The colours of factions, and of what the viewer draws over a level.
import type { MatchInfo } from "@enfilade/proto";

export const INK = {
  accent: "#ffc857",
  white: "#f2f5f9",
  mint: "#5fe3b1",
  cyan: "#58d5f2",
  violet: "#d39bff",
  grey: "#98a2b3",
} as const;

/** A faction that is named after a colour gets it. The others take the rest, in this order. */
const FACTION_COLORS = new Map([
  ["red", "#ff5a4d"],
  ["blue", "#3fa2ff"],
  ["green", "#55d66b"],
  ["yellow", "#f5d63d"],
  ["purple", "#b57bff"],
  ["orange", "#ff9a3c"],
  ["cyan", "#3fe0dc"],
  ["pink", "#ff7fc4"],
]);

/** By place in MatchInfo.factions. */
export function factionColors(info: MatchInfo): string[] {
  const names = info.factions.map(({ name }) => name.toLowerCase());
  const spare = [...FACTION_COLORS].filter(([name]) => !names.includes(name));
  return names.map(
    (name, i) => FACTION_COLORS.get(name) ?? spare.shift()?.[1] ?? `hsl(${i * 47}, 70%, 65%)`,
  );
}

export function factionColor(info: MatchInfo, faction: string): string {
  return factionColors(info)[info.factions.findIndex(({ name }) => name === faction)] ?? INK.grey;
}

/** From dark violet at 0 to yellow at 1. It brightens all the way, so it reads without its hues. */
export function heatColor(share: number): string {
  const hue = Math.round(265 + 150 * share) % 360;
  return `hsl(${hue}, ${Math.round(55 + 45 * share)}%, ${Math.round(34 + 30 * share)}%)`;
}
