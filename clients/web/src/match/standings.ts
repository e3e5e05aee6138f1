// The sides of a mode, and their scores.
import { factionColor } from "./palette";
import type { Viewpoint } from "./sides";

export interface Standing {
  readonly faction: string;
  readonly color: string;
  readonly score: number;
  readonly alive: number;
  readonly isOwn: boolean;
}

/** The player's own side comes first. */
export function standingsFor({ info, snapshot, faction: own }: Viewpoint): Standing[] {
  return snapshot.scores
    .filter(({ faction }) => snapshot.mode?.sides.includes(faction))
    .map(({ faction, score, alive }) => {
      return { faction, score, alive, color: factionColor(info, faction), isOwn: faction === own };
    })
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
}
