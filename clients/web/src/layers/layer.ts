// A layer is something drawn over the level, with a switch of its own. To add one, write a file
// like spawns.ts and name it in all.ts.
import type { CommanderExplanation, Explanation, MatchInfo } from "@enfilade/proto";

import type { Level } from "../level/level";
import type { Soldier } from "../match/timeline";
import type { Sketch, SketchStyle } from "./sketch";

export interface LevelSubject {
  readonly info: MatchInfo;
  readonly level: Level;
}

export interface MindSubject extends LevelSubject {
  readonly soldier: Soldier;
  readonly explanation: Explanation;
}

export interface CommanderSubject {
  readonly commander: CommanderExplanation;
}

export interface Layer<Subject> extends SketchStyle {
  readonly title: string;
  /** Of its switch. */
  readonly color: string;
  readonly shownAtFirst: boolean;
  draw(sketch: Sketch, subject: Subject): void;
}
