// One character in a compact snapshot.
import {
  CompactCharacters_Column as Column,
  CompactCharacters_ColumnSchema,
  Stance,
  type Action,
} from "@enfilade/proto";

const COLUMN_COUNT = CompactCharacters_ColumnSchema.values.length - 1;
const CROUCHING: number = Stance.CROUCHING;

/** Rows never change, so snapshots share those that did not differ. */
export class Row {
  constructor(
    readonly id: number,
    readonly name: string,
    /** Places in MatchInfo.parts. */
    readonly parts: readonly number[] = [],
    private readonly columns: readonly number[] = new Array<number>(COLUMN_COUNT).fill(0),
  ) {}

  /** Takes a difference for each bit of the mask, even for columns that a later server added. */
  plus(mask: number, nextDifference: () => number): Row {
    const columns = this.columns.slice();
    for (let bit = 0, rest = mask; rest !== 0; bit++, rest >>>= 1) {
      if ((rest & 1) === 0) continue;
      const difference = nextDifference();
      if (bit < COLUMN_COUNT) columns[bit] = ((columns[bit] ?? 0) + difference) | 0;
    }
    return new Row(this.id, this.name, this.parts, columns);
  }

  get x(): number {
    return this.at(Column.POSITION_X) / 100;
  }
  get y(): number {
    return this.at(Column.POSITION_Y) / 100;
  }
  get z(): number {
    return this.at(Column.POSITION_Z) / 100;
  }
  get velocityX(): number {
    return this.at(Column.VELOCITY_X) / 10;
  }
  get velocityZ(): number {
    return this.at(Column.VELOCITY_Z) / 10;
  }
  get facing(): number {
    return this.at(Column.FACING) / 4;
  }
  get pitch(): number {
    return this.at(Column.PITCH) / 4;
  }
  get action(): Action {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- enums are open
    return this.at(Column.ACTION);
  }
  get actionTick(): number {
    return this.at(Column.ACTION_TICK);
  }
  get health(): number {
    return this.at(Column.HEALTH);
  }
  get crouching(): boolean {
    return this.at(Column.STANCE) === CROUCHING;
  }
  get isPlayer(): boolean {
    return this.at(Column.IS_PLAYER) !== 0;
  }

  // Places in the tables of MatchInfo. The first two are -1 for none.

  get skill(): number {
    return this.at(Column.SKILL) - 1;
  }
  get weapon(): number {
    return this.at(Column.WEAPON) - 1;
  }
  get faction(): number {
    return this.at(Column.FACTION);
  }
  get archetype(): number {
    return this.at(Column.ARCHETYPE);
  }

  get animation(): number {
    return this.at(Column.ANIMATION);
  }

  private at(column: Column): number {
    return this.columns[column - 1] ?? 0;
  }
}
