import assert from "node:assert/strict";
import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "node:test";
import { card } from "./fixture.js";
import { browser, drop, folder, open, root, samplePage, saved, visit } from "./support.js";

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

  // Firefox and Safari have no handles, and give a dropped folder as entries.
  await page.evaluate(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
  await drop(page, join(folder({ "log/1921/may.txt": "The tide turned at noon." }), "log"));
  await page.getByRole("listitem", { name: "log/1921/may.txt" }).getByText("1 sentence").waitFor();
});

test("the one-file app may contact nobody", async (t) => {
  const page = await open(t, samplePage, "", { offline: true });
  const violated = await page.evaluate(() => new Promise((done) => {
    document.addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
    fetch("http://127.0.0.1/").catch(() => {});
  }));
  assert.equal(violated, "connect-src");
});
