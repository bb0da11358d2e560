import assert from "node:assert/strict";
import { once } from "node:events";
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "node:test";
import { card } from "./fixture.js";
import { browser, goTo, open, root, samplePage, saved, visit } from "./support.js";

const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

test("the site works under any path, and without a network after one visit", async (t) => {
  const server = createServer((request, response) => {
    const file = join(root, "dist", request.url.replace("/some/where/", "") || "index.html");
    if (!request.url.startsWith("/some/where/") || !existsSync(file)) return response.writeHead(404).end();
    createReadStream(file).pipe(response.writeHead(200, { "content-type": TYPES[file.split(".").pop()] ?? "application/octet-stream" }));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const page = await visit(await browser(t), `http://127.0.0.1:${server.address().port}/some/where/`);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  server.close();
  server.closeAllConnections();
  await page.reload();
  await card(page).waitFor();
  await page.keyboard.press("1");
  await saved(page, 1);
});

test("the one-file app may contact nobody", async (t) => {
  const page = await open(t, samplePage, "", { offline: true });
  const violated = await page.evaluate(() => new Promise((done) => {
    document.addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
    fetch("http://127.0.0.1/").catch(() => {});
  }));
  assert.equal(violated, "connect-src");
});

for (const colorScheme of ["light", "dark"]) {
  test(`no screen has a serious accessibility fault (${colorScheme})`, async (t) => {
    const page = await open(t, samplePage, "", { colorScheme, viewport: { width: 1024, height: 768 } });
    await page.evaluate(readFileSync(join(root, "node_modules/axe-core/axe.min.js"), "utf8"));
    const faults = [];
    const scan = async (name, ready) => {
      await ready.first().waitFor();
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      faults.push(...serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`));
    };
    await card(page).waitFor();
    await page.keyboard.press("1");
    await scan("Senses", page.getByText("Last decisions"));
    await page.keyboard.press("?");
    await scan("Help", page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    for (const [screen, role] of [["Synonyms", "article"], ["Hierarchy", "article"], ["Project", "button"], ["Team", "table"]]) {
      await goTo(page, screen);
      await scan(screen, page.getByRole("main").getByRole(role));
    }
    await page.getByRole("link", { name: "Hand out" }).click();
    await scan("Hand out", page.getByText("The whole dictionary"));
    await page.evaluate(() => { location.hash = "#/words/tax"; });
    await scan("Words", page.getByRole("main").locator("mark"));
    assert.deepEqual(faults, []);
  });
}
