// Playwright drives only its own Firefox, so the installed one is driven through WebDriver BiDi.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { table, village } from "./fixture.js";
import { folder, lemmary, onPath, samplePage } from "./support.js";

const executablePath = process.env.FIREFOX ?? onPath("firefox", "firefox-esr");
const skip = !executablePath && !process.env.CI && "Firefox is not installed";

async function firefox(t, path, address = "") {
  const downloads = folder();
  const extraPrefsFirefox = { "browser.download.dir": downloads, "browser.download.folderList": 2, "browser.download.always_ask_before_handling_new_types": false };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport: { width: 1280, height: 800 } });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href + address, { timeout: 90_000 });
  const until = async (found, what) => {
    for (let tries = 0; tries < 1200; tries++, await setTimeout(50)) if (await found()) return;
    assert.fail(`never saw ${what}`);
  };
  const see = (text) => until(() => page.evaluate((text) => document.getElementById("app").innerText.includes(text), text), text);
  const click = (text) => until(() => page.evaluate((text) => {
    const control = [...document.querySelectorAll("#app :is(a, button)")].find((control) => control.textContent.startsWith(text));
    control?.click();
    return Boolean(control);
  }, text), text);
  const save = async (text, extension) => {
    await click(text);
    const names = () => readdirSync(downloads);
    const done = () => !names().some((name) => name.endsWith(".part")) && names().find((name) => name.endsWith(extension) && readFileSync(join(downloads, name)).length);
    await until(done, extension);
    return join(downloads, done());
  };
  const label = async (keys, of) => {
    for (const [done, key] of keys.entries()) {
      await see(`${done} of ${of} decided`);
      await page.keyboard.press(key);
    }
    await see(`${keys.length} decisions saved`);
  };
  return { page, see, click, save, label };
}

test("Firefox: the sample opens from disk, and decisions outlast a reload and can be undone", { skip }, async (t) => {
  const { page, see, click, label } = await firefox(t, samplePage);
  await label(["1", "2"], 20);
  await click("Synonyms");
  await page.waitForSelector("article[aria-label='Current candidate']");
  await page.keyboard.press("1");
  await see("3 decisions saved");
  await page.reload({ timeout: 90_000 });
  await see("3 decisions saved");
  await page.keyboard.press("z");
  await see("2 decisions saved");
});

test("Firefox: a task is handed out, labelled blind, merged, adjudicated and exported", { skip }, async (t) => {
  const project = village();
  const lead = await firefox(t, project, "#/senses/bank");
  await lead.label(["1", "1"], 20);
  await lead.click("Team");
  await lead.click("Hand out");
  await (await lead.page.waitForSelector("textarea")).type("bank");
  await lead.click("Freeze the task");
  await lead.see("Nobody’s answers");
  const colleague = await firefox(t, await lead.save("Save as one file", ".html"));
  await colleague.label(["1", "2"], 20);
  await colleague.click("Team");
  const returned = await colleague.save("Download the journal", ".jsonl");
  await lead.click("People");
  await (await lead.page.waitForSelector("input[type=file][multiple]")).uploadFile(returned);
  await lead.see("4 decisions saved");
  await lead.click("Adjudicate");
  await lead.see("1 open disagreement");
  await lead.page.keyboard.press("a");
  await lead.see("No disagreement is open");
  await lead.click("People");
  const journal = await lead.save("Download the whole journal", ".jsonl");
  lemmary(dirname(project), "export", "project.lemmary", "labels", "--journal", journal, "-o", "labels.tsv");
  assert.deepEqual(table(readFileSync(join(dirname(project), "labels.tsv"), "utf8")).map((row) => row.state), ["settled", "adjudicated"]);
});
