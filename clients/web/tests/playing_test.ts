// What a player meets, in a real browser against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";

import { launchBrowser, press } from "./browser";
import { FACTIONS, command, join, show } from "./scenes";
import { scenarioFile } from "./server";

const OUTPOST = scenarioFile(`
level: range
end_when: script
start_when_players: 1
${FACTIONS}
archetypes:
  medic: {extends: dummy, downed_time: 600, revive_time: 0.2}
  player: {downed_time: 600}
triggers: {supply_crate: {at: [0, 0, 20], usable: true}}
spawns: [{name: doc, faction: red, archetype: medic, at: [0, 0, 1.5]}]
player_spawns: [{faction: red, at: [0, 0, 0], radius: 0, facing: 0, lives: 2}]
`);

const browser = await launchBrowser();

await test("a player sees its gun, its friends and its goal, and keeps its body through a reload", async (context) => {
  const { server, page, errors } = await show(browser, context, OUTPOST, 9000);
  const send = (...commands: object[]) => server.call("ControlService/SendCommands", { commands });
  const see = (selector: string, hasText: string | RegExp) =>
    page.locator(selector, { hasText }).waitFor();
  const self = () =>
    page.evaluate(() => {
      const { character, lives } = viewer.session.timeline.latest.snapshot.player;
      return { id: character.id, name: character.name, weapon: character.weapon, lives };
    });
  await join(page, "red", "A\u200bnn");
  await see(".faction-table .clock", /^0:/);
  const before = await self();
  assert.deepEqual([before.name, before.weapon], ["Ann", "assault-rifle-b"]);

  await send({ set_caption: { name: "goal", text: "Reach the supply crate" } });
  await send({ damage: { who: "doc", amount: 1000000 } });
  await see(".label", "supply crate · 20 m");
  await see(".label", "doc is down");
  await see(".hud .prompt", "Revive doc");
  await page.keyboard.down("e");
  await see(".event-feed", "Ann revived doc");
  await page.keyboard.up("e");

  await send({ damage: { who: "Ann", amount: 1000000 } });
  await see(".hud .notice", /You are down, with \d+ s to live/);
  await send({ set_health: { who: "Ann", health: 100 } });

  await page.reload();
  await page.locator(".hud").waitFor();
  assert.deepEqual(await self(), before);

  await press(page, "Pause");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  const outcome = { set_caption: { name: "outcome", text: "The crate is safe" } };
  await command(server, outcome, { end_match: { winner: "red" } });
  await see(".banner", /You won.*The crate is safe/);
  assert.equal(await page.locator(".caption").count(), 0);
  assert.deepEqual(errors, []);
});

await browser.close();
