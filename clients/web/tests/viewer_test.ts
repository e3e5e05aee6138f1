// The page in a real browser, against a real server. Every wait is for a state, never for a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import process from "node:process";
import { test } from "node:test";

import { launchBrowser, openPage, openViewer, press, untilDrawn, untilLive } from "./browser";
import { FACTIONS, clickOn, findSides, show, untilShowing } from "./scenes";
import { PROGRAM, Server, scenarioFile, temporaryFile } from "./server";

// Nobody can die, so there are always targets to score.
const STANDOFF = scenarioFile(`
level: range
end_when: script
${FACTIONS}
archetypes:
  hardy: {extends: rifleman, health: 1000000}
  post: {extends: dummy, health: 1000000}
spawns:
  - {name: guard, faction: red, archetype: hardy, at: [0, 0, -12]}
  - {name: near, faction: blue, archetype: post, at: [-3, 0, 8]}
  - {name: far, faction: blue, archetype: post, at: [4, 0, 14]}
`);

const GALLERY = scenarioFile(`
level: range
end_when: script
${FACTIONS}
player_spawns: [{faction: red, at: [0, 0, 0], radius: 0, facing: 0, respawn_seconds: 600}]
spawns: [{name: <b>target</b>, faction: blue, archetype: dummy, at: [0, 0, 6]}]
`);

const PAIR = `
level: range
end_when: script
${FACTIONS}
spawns: [{name: pair, faction: red, at: [0, 0, 0], count: 2, radius: 2}]
`;

const browser = await launchBrowser();

await test("the battle draws and moves, and the page can pause and step it", async (context) => {
  const { server, page, errors } = await show(browser, context, "demo", 1);
  const before = await findSides(page);
  assert.ok(before.red.pixels > 20 && before.blue.pixels > 20, JSON.stringify(before));

  await server.call("ControlService/StepMatch", { ticks: 89 });
  await press(page, "Step");
  await untilShowing(page, 91);
  await untilDrawn(page);
  const later = await findSides(page);
  assert.ok(later.red.x > before.red.x + 10 && later.blue.x < before.blue.x - 10, "sides close in");

  await press(page, "Resume");
  await page.waitForFunction(() => viewer.session.timeline.shownTick > 100);
  await press(page, "Pause");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  const { matches } = await server.call("ControlService/ListMatches");
  assert.equal(matches[0].paused, true);
  assert.deepEqual(errors, []);
});

await test("a click shows Explain's target scores, and looking changes nothing", async (context) => {
  const { server, page, errors } = await show(browser, context, STANDOFF, 150);
  await clickOn(page, "guard");
  const entries = page.locator("details", { hasText: "Targets" }).locator(".entry");
  await entries.first().waitFor();
  const { explanation } = await server.call("ControlService/Explain", { name: "guard" });
  assert.equal(explanation.targets.length, 2);
  assert.deepEqual(
    await entries.locator(".name, .figure").allTextContents(),
    explanation.targets.flatMap(({ character, score }) => [character, score.toFixed(2)]),
  );

  await page.getByLabel("Navmesh").check();
  await page.mouse.click(400, 290);
  await page.locator(".coordinates", { hasText: /^\[[-\d.]+, 0, [-\d.]+\]$/ }).waitFor();

  await server.call("ControlService/StepMatch", { ticks: 75 });
  await page.locator(".summary dd", { hasText: /^225$/ }).waitFor();
  const { state } = await server.call("ControlService/StepMatch", {
    ticks: 75,
    query: { hash: true },
  });
  const unwatched = spawnSync(PROGRAM, ["run", STANDOFF, "--seconds=10", "--seed=1", "--json"]);
  assert.equal(state.hash, JSON.parse(`${unwatched.stdout}`).hash);
  assert.deepEqual(errors, []);
});

await test("a player joins, walks, kills and dies, and names stay text", async (context) => {
  const NAME = "<img src=x>";
  const { server, page, errors } = await show(browser, context, GALLERY, 1);
  await press(page, "Resume");
  await press(page, "Play");
  await page.getByLabel("Your name").fill("<b>target</b>");
  await press(page, "Join red");
  await page.locator(".join .problem", { hasText: "<b>target</b>" }).waitFor();
  await untilDrawn(page);
  await page.waitForFunction(() => !document.pointerLockElement);
  await page.getByLabel("Your name").fill(NAME);
  await press(page, "Join red");
  await page.locator(".hud .health", { hasText: "100" }).waitFor();

  // Backwards, so that however far it gets, the target is still straight ahead.
  await page.keyboard.down("s");
  await page.waitForFunction(
    () => viewer.session.timeline.latest.snapshot.player.character.position.z < -1,
  );
  await page.keyboard.up("s");
  await page.mouse.down({ button: "right" });
  await page.mouse.down();
  await page.locator(".event-feed", { hasText: `${NAME} killed <b>target</b>` }).waitFor();
  await page.mouse.up();
  await page.keyboard.press("f");
  await page.locator(".hud .grenades", { hasText: "2 frag · 0 smoke" }).waitFor();

  const commands = [{ set_health: { who: NAME, health: 0 } }];
  await server.call("ControlService/SendCommands", { commands });
  await page.locator(".hud .notice", { hasText: /You died\. Back in \d+ s/ }).waitFor();
  assert.equal(await page.locator("img, b b").count(), 0);
  assert.deepEqual(errors, []);
});

await test("the page follows a new round, another match and a restarted server", async (context) => {
  const { server, page, errors } = await show(browser, context, STANDOFF, 1);
  const untilRows = (count: number) =>
    page.waitForFunction((wanted) => viewer.session.timeline.latest?.rows.length === wanted, count);
  await server.call("ControlService/StepMatch", { commands: [{ end_match: { winner: "red" } }] });
  await page.getByRole("status").getByText("red wins").waitFor();
  await press(page, "New round");
  await page.getByText("Round 3 · seed 2").waitFor();

  await server.call("ControlService/CreateMatch", { match_id: "pair", scenario_yaml: PAIR });
  await page.getByLabel("Match").selectOption("pair");
  await untilRows(2);
  await page.getByLabel("Match").selectOption("default");
  await untilRows(3);
  await untilLive(page);
  assert.deepEqual(errors, []);

  await server.stop();
  await page.getByRole("status").getByText("Connection lost").waitFor();
  const reborn = await Server.start("duel", server.http);
  context.after(() => reborn.stop());
  await untilLive(page);
  await page.waitForFunction(() => viewer.session.level.message.spawns[0].count === 8);
  // The browser itself reports each attempt to reach a server that is not there.
  assert.deepEqual(
    errors.filter((error) => !/net::ERR_/.test(error)),
    [],
  );
});

await test("a mission shows its captions and takes signals and orders", async (context) => {
  const { page, errors } = await show(browser, context, "courtyard", 1);
  await press(page, "Resume");
  await press(page, "Play");
  await press(page, "Join blue");
  await page.locator(".captions", { hasText: "Wave 1 of 3 is coming" }).waitFor();
  await page.keyboard.press("z");
  await page.locator(".captions", { hasText: "Wave 1 of 3: 4 left" }).waitFor();
  await page.locator(".subtitles", { hasText: "Here they come" }).waitFor();

  await page.evaluate(() => document.exitPointerLock());
  await press(page, "Understand");
  await press(page, "Activate heavy");
  await page.waitForFunction(() =>
    viewer.session.timeline.latest?.rows.some(({ name }) => name === "heavy"),
  );
  assert.deepEqual(errors, []);
});

await test("a recording says why a victim stood where it stood, and branches", async (context) => {
  const file = `${scenarioFile("")}.rec`;
  spawnSync(PROGRAM, ["run", "duel", "--record", file]);
  const server = await Server.start(file);
  context.after(() => server.stop());
  const { page, errors } = await openViewer(browser, server.url, { width: 1000, height: 500 });
  context.after(() => page.close());
  const { timeline } = await server.call("ControlService/GetTimeline");
  const deaths = timeline.rounds[0].marks.filter((mark) => mark.killed);
  const explain = ({ actor, tick }) => {
    const flags = [`--explain=${actor}`, `--tick=${tick - 1}`];
    return JSON.parse(`${spawnSync(PROGRAM, ["replay", file, ...flags]).stdout}`);
  };
  // Some fall on their way somewhere, with no position to explain.
  const index = deaths.findIndex((mark) => explain(mark).positions.some(({ chosen }) => chosen));
  const death = deaths[index];

  await page
    .locator(".mark.death")
    .nth(deaths.length - 1)
    .waitFor();
  await page.locator(".mark.death").nth(index).dispatchEvent("click");
  await untilShowing(page, death.tick - 1);
  await page.locator(".inspector h1", { hasText: death.actor }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Click a soldier to see").waitFor();
  await untilDrawn(page);
  await clickOn(page, death.actor);
  const why = explain(death);
  await page.locator(".summary dd", { hasText: `${why.skill}: ${why.reason}` }).waitFor();
  const places = page.locator("details", { hasText: "Positions" }).locator(".entry .figure");
  const held = why.positions.find(({ chosen }) => chosen);
  assert.ok((await places.allTextContents()).includes(held.score.toFixed(2)));

  await page.getByLabel("Tick").fill("30");
  await untilShowing(page, 30);
  await page.getByLabel("A setting for the branch").fill("archetypes.rifleman.health=7");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => viewer.session.timeline.latest?.rows[0].health === 7);
  await untilShowing(page, 30);
  assert.deepEqual(errors, []);
});

await test("a recording of another simulation version plays, and says what it cannot do", async (context) => {
  const server = await Server.start(`${process.env.ENFILADE_FIXTURES}/older-simulation.rec`);
  context.after(() => server.stop());
  const { page, errors } = await openViewer(browser, server.url);
  context.after(() => page.close());
  await page.locator(".review", { hasText: "made by simulation version 0" }).waitFor();
  await server.call("ControlService/SeekMatch", { to: { tick: 5 } });
  await page.waitForFunction(() => viewer.session.timeline.shownTick > 20);
  await page.keyboard.press("n");
  await press(page, "Understand");
  await page.locator(".inspector .message", { hasText: "can be watched, but not" }).waitFor();
  assert.deepEqual(errors, []);
});

await test("a token in the address or the prompt gives the page its role", async (context) => {
  const tokens = temporaryFile("tokens", "player a+player/token==\nspectator a-spectator-token\n");
  const server = await Server.start(GALLERY, "127.0.0.1:0", [`--tokens=${tokens}`]);
  context.after(() => server.stop());

  const player = await openPage(browser, `${server.url}#token=a+player/token==`);
  await press(player.page, "Join red");
  await player.page.locator(".hud .health", { hasText: "100" }).waitFor();
  assert.equal(player.page.url(), server.url);
  assert.equal(await player.page.getByRole("button", { name: /Watch|Pause/ }).count(), 0);
  assert.deepEqual(player.errors, []);
  await player.page.close();

  const { page, errors } = await openPage(browser, server.url);
  context.after(() => page.close());
  await page.getByLabel("Token").fill("wrong");
  await press(page, "Enter");
  await page.getByText("does not know that token").waitFor();
  await page.getByLabel("Token").fill("a-spectator-token");
  await press(page, "Enter");
  await untilLive(page);
  assert.equal(await page.getByRole("button", { name: /Play|Pause/ }).count(), 0);
  assert.deepEqual(errors, []);
});

await browser.close();
