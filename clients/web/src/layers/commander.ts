// What a commander believes and orders: its map, its jobs, and where it sends each member.
import type { JobScore, MemberOrder } from "@enfilade/proto";

import { objectiveName } from "../match/objectives";
import { INK } from "../match/palette";
import { raised } from "../math";
import type { CommanderSubject, Layer, MindSubject } from "./layer";
import { circle, type Sketch } from "./sketch";

const DANGER_COLOR = "#ff7a3c";
/** An area with this many soldiers' worth is drawn at full strength. */
const STRONGEST = 4;
const MOST_OPACITY = 0.32;
const SQUAD_COLORS = [INK.accent, INK.cyan, INK.violet, INK.white, "#ff7fc4", "#b6e35f"];

/** Such as "attack B". */
export function jobTitle({ job, objective }: JobScore | MemberOrder): string {
  return objective ? `${job} ${objectiveName(objective)}` : job;
}

export function squadColor(squad: number): string {
  return SQUAD_COLORS[squad % SQUAD_COLORS.length] ?? INK.white;
}

function drawOrder(sketch: Sketch, order: MemberOrder): void {
  const { position, via, goal, squad, gathering, isPlayer } = order;
  if (!position || !goal) return;
  const color = squadColor(squad);
  if (isPlayer || gathering) sketch.dashes(position, via ?? goal, color);
  else sketch.line(position, via ?? goal, color);
  if (via) {
    sketch.line(via, goal, color);
    sketch.fill(circle(via, 0.7, 4), color, 1);
  }
  sketch.outline(circle(goal, 1, 20), color);
}

export const influence: Layer<CommanderSubject> = {
  title: "Influence and danger",
  color: DANGER_COLOR,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: true,

  draw(sketch, { commander }) {
    for (const { at, radius, friends, danger } of commander.areas) {
      if (!at) continue;
      const strength = Math.min(Math.abs(friends - danger) / STRONGEST, 1);
      const color = friends >= danger ? INK.mint : DANGER_COLOR;
      sketch.fill(circle(at, radius, 24), color, MOST_OPACITY * Math.sqrt(strength));
    }
  },
};

export const jobs: Layer<CommanderSubject> = {
  title: "Jobs",
  color: INK.white,
  shownAtFirst: true,
  linePixels: 2,
  throughWalls: true,

  draw(sketch, { commander }) {
    for (const job of commander.jobs) {
      const { at, value, soldiers } = job;
      if (!at) continue;
      const text = `${jobTitle(job)} · ${value.toFixed(2)} · ${soldiers} sent`;
      sketch.label(raised(at, -4), text, soldiers > 0 ? INK.white : INK.grey);
    }
  },
};

export const orders: Layer<CommanderSubject> = {
  title: "Orders",
  color: INK.accent,
  shownAtFirst: true,
  linePixels: 2,
  throughWalls: true,

  draw(sketch, { commander }) {
    for (const order of commander.orders) drawOrder(sketch, order);
  },
};

export const ownOrder: Layer<MindSubject> = {
  title: "Its order",
  color: INK.accent,
  shownAtFirst: true,
  linePixels: 1.5,
  throughWalls: true,

  draw(sketch, { explanation }) {
    if (explanation.order) drawOrder(sketch, explanation.order);
  },
};
