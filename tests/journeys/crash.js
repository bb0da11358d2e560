// Kills a browser during fast labelling. The journeys do it a few times, and the benchmark a hundred.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";
import { card } from "./fixture.js";
import { chromiumFlags, chromiumPath, folder, visit } from "./support.js";

async function inDoomedBrowser(profile, path, address, work) {
  const flags = ["--headless", ...chromiumFlags, "--remote-debugging-port=0", `--user-data-dir=${profile}`];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const child = spawn(chromiumPath, flags, { detached: true, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const endpoint = new Promise((found) => child.stderr.on("data", (text) => /ws:\/\/\S+/.exec(text)?.forEach(found)));
  try {
    return await work(await visit((await chromium.connectOverCDP(await endpoint)).contexts()[0], path, address));
  } finally {
    process.kill(-child.pid, "SIGKILL");
    await exited;
  }
}

const count = async (page) => Number.parseInt((await page.getByRole("status").textContent()).replaceAll(",", ""), 10);

/** Returns, for each kill, how many decisions were shown as saved and how many were there afterwards. */
export async function killRepeatedly(path, headwords, kills, random) {
  const [profile, rounds] = [folder(), []];
  for (let round = 0; round <= kills; round++) {
    await inDoomedBrowser(profile, path, `#/senses/${headwords[round % headwords.length]}`, async (page) => {
      if (round > 0) rounds.at(-1).found = await count(page);
      if (round === kills) return;
      await card(page).or(page.getByText("is done")).waitFor();
      // The page presses keys on its own, so that the kill falls at any point of a write.
      await page.evaluate(() => setInterval(() => {
        const key = document.querySelector("article") ? "2" : "l";
        dispatchEvent(new KeyboardEvent("keydown", { key, code: key === "2" ? "Digit2" : "KeyL" }));
      }, 15));
      const before = await count(page);
      while (await count(page) === before);
      await page.waitForTimeout(random() * 250);
      rounds.push({ shown: await count(page) });
    });
  }
  return rounds;
}

/** Numbers from 0 to 1 that are the same in every run. */
export const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;
