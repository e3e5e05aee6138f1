// What is drawn of a runner whose row is held, or whose snapshots are late.
import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";
import { SnapshotSchema } from "@enfilade/proto";

import { Timeline } from "../src/match/timeline";
import { Row } from "../src/net/row";

const TICK_RATE = 30;
const SPEED = 3;
const METERS_A_TICK = SPEED / TICK_RATE;
const METERS_A_FRAME = METERS_A_TICK / 2;

function rowAt(x: number, velocityX = 0): Row {
  const columns = [Math.round(100 * x), 10 * velocityX];
  return new Row(1, "ada").plus(0b101, () => columns.shift() ?? 0);
}

const running = (tick: number) => rowAt(tick * METERS_A_TICK, SPEED);

function assertNear(actual: number, expected: number, within: number): void {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not near ${expected}`);
}

/** Draws one character at 60 frames a second, and remembers where. */
class Screen {
  readonly timeline = new Timeline();
  readonly drawn: number[] = [];

  constructor(private readonly isPlayer = true) {
    this.timeline.restart(TICK_RATE);
  }

  get x(): number {
    return this.drawn[this.drawn.length - 1];
  }

  stepsFrom(frame: number): number[] {
    return this.drawn.slice(frame).map((x, i) => x - this.drawn[frame + i - 1]);
  }

  show(tick: number, row: Row, spawns = false): void {
    this.receive(tick, row, spawns);
    this.draw(2);
  }

  receive(tick: number, row: Row, spawns = false): void {
    const snapshot = create(SnapshotSchema, {
      tick,
      serverTime: tick / TICK_RATE,
      player: this.isPlayer ? {} : undefined,
      events: spawns ? [{ actor: row.name, kind: { case: "spawned", value: {} } }] : [],
    });
    this.timeline.add({ snapshot, rows: [row] });
  }

  draw(frames: number): void {
    for (let frame = 0; frame < frames; frame++) {
      this.timeline.advance(1 / 60);
      this.drawn.push(this.timeline.soldiers()[0].x);
    }
  }
}

/** Ticks 30 to 35 come together, and so do 90 to 95. */
function afterStalls(isPlayer: boolean): Screen {
  const screen = new Screen(isPlayer);
  for (let tick = 0, next = 0; tick < 120; tick++) {
    const isStalled = tick % 60 >= 30 && tick % 60 < 35;
    for (; !isStalled && next <= tick; next++) screen.receive(next, running(next));
    screen.draw(2);
  }
  return screen;
}

test("a held runner runs on", () => {
  const screen = new Screen();
  for (let tick = 0; tick < 90; tick++) screen.show(tick, running(tick - (tick % 20)));
  for (const step of screen.stepsFrom(30)) assertNear(step, METERS_A_FRAME, 0.005);
  assertNear(screen.x, screen.timeline.shownTick * METERS_A_TICK, 0.001);
});

test("a guess ends after a second", () => {
  const screen = new Screen();
  for (let tick = 0; tick < 120; tick++) screen.show(tick, running(0));
  assertNear(screen.x, SPEED, 0.001);
});

test("a wrong guess is eased away", () => {
  const screen = new Screen();
  for (let tick = 0; tick < 90; tick++) screen.show(tick, tick < 30 ? running(0) : rowAt(0.5));
  assertNear(Math.max(...screen.drawn), 2.9, 0.1);
  for (const step of screen.stepsFrom(1)) assertNear(step, 0, 0.3);
  assertNear(screen.x, 0.5, 0.001);
});

test("someone who is never held is drawn just as a spectator sees it", () => {
  const screens = [new Screen(true), new Screen(false)];
  for (let tick = 0; tick < 60; tick++) {
    for (const screen of screens) screen.show(tick, tick < 10 ? rowAt(0) : running(tick - 9));
  }
  screens[0].drawn.forEach((x, frame) => assertNear(x, screens[1].drawn[frame], 1e-6));
});

test("a teleport and a respawn are shown at once", () => {
  for (const { x, respawns } of [
    { x: 20, respawns: false },
    { x: 4, respawns: true },
  ]) {
    const screen = new Screen();
    for (let tick = 0; tick < 30; tick++)
      screen.show(tick, rowAt(tick < 10 ? 0 : x), respawns && tick === 10);
    assert.deepEqual([...new Set(screen.drawn)], [0, x]);
  }
});

test("a spectator is shown no guess", () => {
  const screen = new Screen(false);
  for (let tick = 0; tick < 30; tick++) screen.show(tick, running(0));
  assert.equal(Math.max(...screen.drawn), 0);
});

test("a player coasts through stalls after the first", () => {
  const screen = afterStalls(true);
  for (const step of screen.stepsFrom(120)) assertNear(step, METERS_A_FRAME, 0.01);
  assert.ok(Math.min(...screen.stepsFrom(50)) < METERS_A_FRAME / 2);
});

test("a pause ends on the latest tick, and only a player who has had stalls overshoots it", () => {
  const undisturbed = new Screen();
  for (let tick = 0; tick < 120; tick++) undisturbed.show(tick, running(tick));
  const stalled = afterStalls(true);
  for (const screen of [undisturbed, stalled, afterStalls(false)]) {
    screen.draw(120);
    assert.equal(screen.timeline.shownTick, 119);
    assertNear(screen.x, 119 * METERS_A_TICK, 1e-9);
    assert.equal(Math.max(...screen.drawn) > screen.x, screen === stalled);
  }
});
