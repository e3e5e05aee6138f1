// Orders, settings and a poor connection, in a real browser against a real server.
import assert from "node:assert/strict";
import { test } from "node:test";

import { launchBrowser, press, untilLive } from "./browser";
import { FACTIONS, command, show } from "./scenes";
import { Server, scenarioFile, temporaryFile } from "./server";

const SENTRY = scenarioFile(`
level: range
end_when: script
${FACTIONS}
spawns: [{name: sentry, faction: red, at: [0, 0, 0]}]
`);

const browser = await launchBrowser();

await test("settings are listed until their round ends, and the page follows new tokens", async (context) => {
  const SETTING = "archetypes.rifleman.health=7";
  const { server, page } = await show(browser, context, SENTRY, 1);
  const toast = (hasText: string) => page.locator(".toast", { hasText }).waitFor();
  await press(page, "Understand");
  const line = page.getByLabel("A setting or a command");
  await line.fill("archetypes.rifleman.helth=7");
  await line.press("Enter");
  await toast("did you mean");
  await line.fill(SETTING);
  await line.press("Enter");
  await toast("Sent for tick");
  await command(server);
  await page.locator(".settings:not(.lapsed)", { hasText: SETTING }).waitFor();
  await press(page, "New round");
  await toast("ended with their round");
  await press(page, "Apply again");
  await toast("Sent for tick");
  await command(server);
  await page.locator(".settings:not(.lapsed)").waitFor();
  await page.waitForFunction(() => viewer.session.timeline.latest.rows[0].health === 7);

  await page.getByLabel("Navmesh").check();
  await page.waitForFunction(() => document.activeElement === document.body);
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  assert.ok(await page.getByLabel("Navmesh").isChecked());

  await server.stop();
  const tokens = temporaryFile("tokens", "spectator a-spectator-token\n");
  const reborn = await Server.start(SENTRY, server.http, [`--tokens=${tokens}`]);
  context.after(() => reborn.stop());
  await page.getByText("This server needs a token").waitFor();
  await page.evaluate(() => (location.hash = "token=a-spectator-token"));
  await page.locator("body[data-role=spectator]").waitFor({ state: "attached" });
  await untilLive(page);
  assert.equal(page.url(), server.url);
  await press(page, "Understand");
  assert.ok(await page.getByLabel("Cones of sight").isHidden());
});

await browser.close();
