// The server as docs/protocol.md describes it, to a client with no generated code.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { on, once } from "node:events";
import { get, request } from "node:http";
import { test } from "node:test";

import { WebSocket } from "ws";

import { PROGRAM, Server, scenarioFile } from "./server";

const RANGE = scenarioFile(`
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [0, 0, 0], radius: 0}]
spawns: [{name: target, faction: blue, archetype: dummy, at: [6, 0, 8]}]
`);
const server = await Server.start(RANGE);

async function connect(path: string, to = server) {
  const socket = new WebSocket(`ws://${to.http}${path}`);
  const messages = on(socket, "message");
  const closed = once(socket, "close").then(([code, reason]) => ({ code, reason: `${reason}` }));
  await once(socket, "open");
  return {
    socket,
    closed,
    send: (message: object) => socket.send(JSON.stringify(message)),
    next: async () => JSON.parse((await messages.next()).value[0]),
  };
}

function post(path: string, body: string, type = "application/json"): Promise<Response> {
  return fetch(server.url + path, { method: "POST", headers: { "Content-Type": type }, body });
}

await test("a player joins, moves, and shoots a target dead", async () => {
  const client = await connect("/v1/play");
  client.send({ join: { name: "plain", faction: "red" } });
  assert.equal((await client.next()).match.tick_rate, 30);

  const events = [];
  let sequence = 0;
  let me;
  while (!events.some((event) => event.killed)) {
    const { snapshot } = await client.next();
    events.push(...snapshot.events);
    me = snapshot.player.character.position;
    const target = snapshot.characters.find(({ name }) => name === "target").position;
    const facing = (Math.atan2(target.x - me.x, target.z - me.z) * 180) / Math.PI;
    const action = me.z < 2 ? { move_z: 1 } : { fire: true, aim: true, pitch: -3 };
    client.send({ ack: snapshot.sequence, inputs: [{ sequence: ++sequence, facing, ...action }] });
  }
  assert.ok(me.z >= 2);
  assert.ok(events.some(({ actor, shot }) => actor === "plain" && shot?.hit === "target"));
  assert.ok(events.some(({ actor, killed }) => actor === "target" && killed?.by === "plain"));
  client.socket.close();
  await client.closed;
});

await test("a bad frame ends its own stream, with a reason, and no other", async () => {
  const bystander = await connect("/v1/watch");
  bystander.send({ watch: {} });
  const faults: [string | Buffer, number, RegExp][] = [
    ["{", 4003, /not a JSON PlayRequest/],
    ['{"jion": {}}', 4003, /jion/],
    ["[".repeat(100_000), 4003, /not a JSON/],
    [Buffer.from([0xff, 0xff, 0xff]), 4003, /not a binary PlayRequest/],
    ['{"ack": 1}', 4003, /'join' must be in the first message/],
    ['{"join": {"faction": "rde"}}', 4003, /did you mean 'red'/],
    [JSON.stringify({ join: { match_id: "é".repeat(200) } }), 4005, /unknown match/],
    [" ".repeat(300_000), 1009, /^/],
  ];
  for (const [frame, code, reason] of faults) {
    const client = await connect("/v1/play");
    client.socket.send(frame);
    const closed = await client.closed;
    assert.equal(closed.code, code);
    assert.match(closed.reason, reason);
  }
  assert.equal(bystander.socket.readyState, WebSocket.OPEN);
  assert.ok((await bystander.next()).match);
  assert.ok((await bystander.next()).snapshot);
  bystander.socket.close();
});

await test("the level and its queries come over HTTP", async () => {
  const lines = await (await post("enfilade.v1.MatchService/GetLevel", "{}")).text();
  const parts = lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.ok(parts.flatMap((part) => part.polygons).length > 0);
  assert.equal(parts.flatMap((part) => part.spawns)[0].name, "target");

  const line = { from: { y: 1 }, to: { x: 3, y: 1, z: 4 } };
  assert.equal((await server.call("MatchService/FindPath", line)).path.status, "COMPLETE");
  const sight = await server.call("MatchService/CheckSight", { lines: [line] });
  assert.deepEqual(sight.answers, [{ clear: true }]);
});

await test("a long step gives up when its caller leaves", async () => {
  const match = { match_id: "long" };
  await server.call("ControlService/CreateMatch", { ...match, input: "demo", stepped: true });
  const tickNow = async () => {
    const { matches } = await server.call("ControlService/ListMatches");
    return matches.find(({ id }) => id === "long").tick;
  };
  const step = request(`${server.url}enfilade.v1.ControlService/StepMatch`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
  });
  const failed = once(step, "error");
  step.end(JSON.stringify({ ...match, ticks: 1_000_000 }));
  while ((await tickNow()) === 0);
  step.destroy();
  await failed;
  const { state } = await server.call("ControlService/StepMatch", match);
  assert.ok(state.summary.tick < 1_000_000);
  await server.call("ControlService/EndMatch", match);
});

await test("a bad call gets a status and a reason", async () => {
  const service = "enfilade.v1.MatchService";
  const faults: [Promise<Response>, number, RegExp][] = [
    [post(`${service}/GetMacth`, "{}"), 404, /did you mean .*GetMatch/],
    [post(`${service}/GetLevel`, '{"match_id": "other"}'), 404, /unknown match 'other'/],
    [post(`${service}/GetMatch`, "{"), 400, /not a JSON GetMatchRequest/],
    [post(`${service}/GetMatch`, "{}", "text/plain"), 400, /Content-Type must be/],
    [post(`${service}/GetMatch`, " ".repeat(300_000)), 429, /at most 262144 bytes/],
    [fetch(`${server.url}${service}/GetMatch`), 400, /takes POST/],
    [fetch(`${server.url}v1/play`), 400, /takes a WebSocket/],
  ];
  for (const [reply, status, reason] of faults) {
    const response = await reply;
    assert.equal(response.status, status);
    assert.match((await response.json()).message, reason);
  }
});

await test("a foreign page is refused, by Host and by Origin", async () => {
  for (const headers of [{ Host: "game.example" }, { Origin: "http://game.example" }]) {
    const [response] = await once(get(server.url, { headers }), "response");
    assert.equal(response.resume().statusCode, 403);
    const [error] = await once(new WebSocket(`ws://${server.http}/v1/watch`, { headers }), "error");
    assert.match(error.message, /403/);
  }
});

await test("--http refuses a port in use, and an open address without --insecure", () => {
  // With no such scenario, nothing would be served even if an address got through.
  const serve = (http: string) =>
    spawnSync(PROGRAM, ["serve", "missing.yaml", "--listen=127.0.0.1:0", `--http=${http}`]);
  const taken = serve(server.http);
  assert.equal(taken.status, 2);
  assert.match(`${taken.stderr}`, /--http: cannot listen on .*: the port is already in use/);
  const open = serve("0.0.0.0:0");
  assert.equal(open.status, 2);
  assert.match(`${open.stderr}`, /--http: .*--insecure/);
});

await test("stopping tells clients why, and does not wait for one that has stopped reading", async () => {
  const doomed = await Server.start(RANGE);
  const [polite, deaf] = [await connect("/v1/watch", doomed), await connect("/v1/watch", doomed)];
  for (const client of [polite, deaf]) {
    client.send({ watch: {} });
    await client.next();
  }
  deaf.socket.pause();
  assert.equal(await doomed.stop(), 0);
  deaf.socket.terminate();
  const { code, reason } = await polite.closed;
  assert.equal(code, 4014);
  assert.match(reason, /shutting down on SIGTERM/);
});

await server.stop();
