// Measures what the viewer's players would see by two ways to one server. See docs/latency.md.
// Usage: node lag.mjs DIRECT LAGGED PLAYERS SECONDS, where the first two are HOST:PORT.
import process from "node:process";

import { fetchGround } from "./queries";
import { play, watch } from "./recording";
import { Tally, WARM_UP_SECONDS } from "./tally";
import { Truth } from "./truth";

const [direct, lagged, ...numbers] = process.argv.slice(2);
const [players, measuredSeconds] = numbers.map(Number);
if (!(players > 0 && measuredSeconds > 0)) throw new Error("give DIRECT LAGGED PLAYERS SECONDS");
const seconds = WARM_UP_SECONDS + measuredSeconds;

const ground = await fetchGround(direct);
const playAll = (address: string) =>
  Promise.all(Array.from({ length: players }, (_, seed) => play(address, ground, seed, seconds)));
const [messages, ...logs] = await Promise.all([
  watch(direct, seconds),
  playAll(direct),
  playAll(lagged),
]);

const truth = new Truth(messages, direct);
const report = { direct: new Tally(), lagged: new Tally() };
for (const log of logs[0]) await report.direct.add(log, ground, truth);
for (const log of logs[1]) await report.lagged.add(log, ground, truth);
console.log(JSON.stringify(report));
