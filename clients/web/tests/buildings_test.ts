// Doors, regions and storeys, in a real browser against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { launchBrowser, press, untilDrawn } from "./browser";
import { FACTIONS, clickOn, command, findSides, join, show } from "./scenes";
import { scenarioFile } from "./server";

// The player stands before the villa's front door.
const VILLA = scenarioFile(`
level: compound
end_when: script
${FACTIONS}
doors:
  front: {at: [-13, 0, -4.15], size: [1.4, 2.2, 0.1], health: 1}
  side: {at: [-4.15, 0, -7], size: [1.4, 2.2, 0.1], facing: 90, locked: true}
player_spawns: [{faction: red, at: [-13, 0, -3], radius: 0, facing: 180}]
spawns: [{name: lodger, faction: blue, archetype: dummy, at: [-18, 3.2, -7]}]
`);

const browser = await launchBrowser();

async function untilDoors(page: Page, states: string): Promise<void> {
  await page.waitForFunction(
    (wanted) => viewer.doors.all.map(({ state }) => state).join() === wanted,
    states,
  );
}

await test("a spectator sees locks, doors that open, and the regions of one storey", async (context) => {
  const { server, page, errors } = await show(browser, context, VILLA, 1);
  await untilDoors(page, "shut,locked");
  await command(server, { set_door: { name: "front", open: true } });
  await untilDoors(page, "open,locked");
  await page.locator(".event-feed", { hasText: "The door “front” opened" }).waitFor();

  await press(page, "Understand");
  await page.getByLabel("Regions").check();
  await page.getByLabel("Floors").fill("4.5");
  await page
    .locator(".label", { hasText: /^room \d+$/ })
    .first()
    .waitFor();
  await untilDrawn(page);
  await page.getByLabel("Regions").uncheck();
  await untilDrawn(page);
  assert.ok((await findSides(page)).blue.pixels > 0, "the lodger is drawn");

  await page.getByLabel("Floors").fill("1.5");
  await untilDrawn(page);
  assert.equal((await findSides(page)).blue.pixels, 0, "the lodger goes with his floor");
  await clickOn(page, "lodger");
  assert.equal(await page.evaluate(() => viewer.spectator.selected), "");
  assert.deepEqual(errors, []);
});

await test("a player is prompted to open a door, finds it locked, and shoots it down", async (context) => {
  const { server, page, errors } = await show(browser, context, VILLA, 1);
  const prompt = (text: string) => page.locator(".hud .prompt", { hasText: text }).waitFor();
  await join(page, "red", "Ann");
  await prompt("Open the door");
  await page.keyboard.press("e");
  await prompt("Shut the door");
  await page.locator(".event-feed", { hasText: "Ann opened the door “front”" }).waitFor();

  const commands = [{ set_door: { name: "front", open: false, locked: true } }];
  await server.call("ControlService/SendCommands", { commands });
  await prompt("Open the door");
  await page.keyboard.press("e");
  await prompt("Locked. It can be broken down");

  await page.mouse.down();
  await page.locator(".event-feed", { hasText: "Ann broke down the door “front”" }).waitFor();
  await untilDoors(page, "broken,shut");
  await page.locator(".hud .prompt").waitFor({ state: "hidden" });
  assert.deepEqual(errors, []);
});

await browser.close();
