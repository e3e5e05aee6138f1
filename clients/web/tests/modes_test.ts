// Playing and explaining a mode, in a real browser against a real server.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { launchBrowser, openPage, press } from "./browser";
import { FACTIONS, clickOn, show } from "./scenes";
import { PROGRAM, Server, scenarioFile, temporaryFile } from "./server";

// The one defender is unarmed.
const RAID = scenarioFile(`
level: range
${FACTIONS}
mode: {kind: demolition, warm_up: 0, params: {plant_time: 0.5, fuse_time: 600, round_time: 600}}
objectives:
  a: {kind: use, owner: blue, at: [0, 0, 1], radius: 3}
  b: {kind: use, owner: blue, at: [0, 0, -20]}
archetypes:
  sapper: {extends: player}
  post: {extends: dummy, health: 1000000}
spawns:
  - {name: mate, faction: red, at: [4, 0, -4]}
  - {name: guard, faction: blue, archetype: post, at: [0, 0, 20], facing: 180}
player_spawns: [{faction: red, at: [0, 0, 0], radius: 0, facing: 0}]
`);

const browser = await launchBrowser();

await test("a player with a ticket plants the bomb, changes ends, and is told why it is kicked", async (context) => {
  const key = `--ticket-key-file=${temporaryFile("key", "k".repeat(32))}`;
  const tokens = `--tokens=${temporaryFile("tokens", "director a-directors-token\n")}`;
  // Or the bot would plant first.
  const leftAlone = ["a", "b"].map((site) => `--set=objectives.${site}.weight=0`);
  const server = await Server.start(RAID, "127.0.0.1:0", [key, tokens, ...leftAlone]);
  server.token = "a-directors-token";
  context.after(() => server.stop());
  const ticket = `${spawnSync(PROGRAM, ["ticket", "<i>Ann</i>", "red", key]).stdout}`.trim();
  const { page, errors } = await openPage(browser, `${server.url}#token=${ticket}`);
  context.after(() => page.close());
  const send = (...commands: object[]) => server.call("ControlService/SendCommands", { commands });
  const see = (selector: string, hasText: string | RegExp) =>
    page.locator(selector, { hasText }).waitFor();

  await press(page, "Join red as <i>Ann</i>");
  await see(".aim", "plant the bomb");
  await see(".scores", /red \(you\)0 \/ 4.*Round 1\d+:\d\d/);
  await send({ teleport: { who: "<i>Ann</i>", to: {} } });
  await see(".waypoint", "BAttack · 20 m");
  await see(".hud .prompt", "Hold EPlant the bomb");
  await page.keyboard.down("e");
  await see(".countdown", "Bomb planted");
  await page.keyboard.up("e");

  await send({ offer_archetypes: { faction: "red", archetypes: ["player", "sapper"] } });
  await see(".archetypes [aria-pressed=true]", "player");
  await page.keyboard.press("k");
  await page.keyboard.press("t");
  await see(".call-outs", "mate With you");
  await page.keyboard.down("Tab");
  await see(".scoreboard .own", "<i>Ann</i>300");
  await page.keyboard.up("Tab");
  await see(".archetypes [aria-pressed=true]", "sapper");

  await send({ new_round: { change_ends: true } });
  await see(".notices", "Half time");
  await page.waitForFunction(() => {
    const { position, rotation } = viewer.world.stage.camera;
    // The camera looks along -Z, as the other base does, when it is not turned at all.
    return position.z > 15 && Math.cos(rotation.y) > 0.9;
  });

  await send({ add_score: { faction: "red", points: 4, reason: "a test" } });
  await see(".banner", /You won.*first to 4: a test.*red 4, blue 0/);
  assert.equal(await page.locator("i").count(), 0);
  assert.deepEqual(errors, []);
  await server.call("ControlService/KickPlayer", { name: "<i>Ann</i>", reason: "idling" });
  await see(".join .problem", /kicked/);
});

await test("a commander shows Explain's jobs, and a soldier its order", async (context) => {
  const { server, page, errors } = await show(browser, context, RAID, 15);
  await press(page, "Understand");
  await press(page, "red");
  const jobs = page.locator(".command details", { hasText: "Jobs" }).locator(".entry");
  await jobs.first().waitFor();
  const { commander } = (await server.call("ControlService/Explain", { name: "red" })).explanation;
  assert.deepEqual(
    await jobs.locator(".name, .figure").allTextContents(),
    commander.jobs.flatMap(({ job, objective, value }) => [
      `${job} ${objective.toUpperCase()}`.trim(),
      value.toFixed(2),
    ]),
  );
  await clickOn(page, "mate");
  const { order } = (await server.call("ControlService/Explain", { name: "mate" })).explanation;
  await page.locator(".mind dd", { hasText: order.reason }).waitFor();
  assert.deepEqual(errors, []);
});

await browser.close();
