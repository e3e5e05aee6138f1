// Plays and watches over WebSockets, and notes what happened when. The judging comes afterwards,
// so that its work cannot delay a snapshot.
import { setTimeout as sleep } from "node:timers/promises";

import { create, toBinary } from "@bufbuild/protobuf";
import {
  Encoding,
  PlayRequestSchema,
  WatchAcknowledgedRequestSchema,
  type PlayerInput,
} from "@enfilade/proto";
import { WebSocket } from "ws";

import type { PlayMessage } from "../../src/net/stream";
import { Client, type Ground } from "./client";
import { Runner } from "./runner";

/** `at` is in seconds since 1970, as `server_time` is. Both are read from one machine's clock. */
export type Entry = { readonly at: number } & (
  | { readonly kind: "received"; readonly message: Uint8Array }
  | { readonly kind: "sent"; readonly input: PlayerInput }
  | { readonly kind: "drew"; readonly seconds: number }
);

/** As in the viewer. */
const INPUT_POLL_MILLISECONDS = 4;
const DRAWS_PER_SECOND = 60;

function now(): number {
  return (performance.timeOrigin + performance.now()) / 1000;
}

/** A stream that ends before it is closed from here spoils the run. */
function open(url: string): WebSocket {
  return new WebSocket(url).on("close", (code: number, reason: Buffer) => {
    throw new Error(`${url} ended with ${code}: ${reason}`);
  });
}

function close(socket: WebSocket): void {
  socket.removeAllListeners("close").removeAllListeners("message").terminate();
}

export async function play(
  address: string,
  ground: Ground,
  seed: number,
  seconds: number,
): Promise<Entry[]> {
  const log: Entry[] = [];
  const client = new Client(ground);
  const runner = new Runner(seed);
  const socket = open(`ws://${address}/v1/play`);
  const send = (message: PlayMessage) =>
    socket.send(toBinary(PlayRequestSchema, create(PlayRequestSchema, message)));
  socket.on("open", () => send({ join: { encoding: Encoding.COMPACT, chained: true } }));
  socket.on("message", (message: Uint8Array) => {
    log.push({ kind: "received", at: now(), message });
    const frame = client.receive(message);
    if (frame) send({ ack: frame.snapshot.sequence });
  });

  let inputAt = now();
  let drawnAt = now();
  let nextDrawAt = now();
  const timer = setInterval(() => {
    const { prediction, timeline } = client;
    const at = now();
    if (!prediction) {
      inputAt = drawnAt = nextDrawAt = at;
      return;
    }
    const { tickRate } = prediction.rules;
    for (; inputAt + 1 / tickRate <= at; inputAt += 1 / tickRate) {
      const input = runner.next(prediction.body.at, tickRate, timeline.shownTick);
      log.push({ kind: "sent", at, input });
      prediction.apply(input);
      send({ inputs: [input] });
    }
    if (at < nextDrawAt) return;
    log.push({ kind: "drew", at, seconds: at - drawnAt });
    timeline.advance(at - drawnAt);
    drawnAt = at;
    nextDrawAt = Math.max(nextDrawAt + 1 / DRAWS_PER_SECOND, at);
  }, INPUT_POLL_MILLISECONDS);
  await sleep(1000 * seconds);
  clearInterval(timer);
  close(socket);
  return log;
}

/** Gives a spectator's messages, unread. After the MatchInfo, each is one whole snapshot. */
export async function watch(address: string, seconds: number): Promise<Uint8Array[]> {
  const schema = WatchAcknowledgedRequestSchema;
  const messages: Uint8Array[] = [];
  const socket = open(`ws://${address}/v1/watch`);
  const request = create(schema, { watch: { encoding: Encoding.COMPACT } });
  socket.on("open", () => socket.send(toBinary(schema, request)));
  socket.on("message", (message: Uint8Array) => {
    const ack = messages.push(message) - 1;
    if (ack > 0) socket.send(toBinary(schema, create(schema, { ack })));
  });
  await sleep(1000 * seconds);
  close(socket);
  return messages;
}
