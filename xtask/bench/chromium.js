// @ts-check
// Runs a function in a page that can load the working folder's files, and onnxruntime-web from `ort/`.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { chromiumFlags, chromiumPath, root } from "../../tests/journeys/support.js";

/** @type {Record<string, string>} */
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };

/** Prints what the function returns, as JSON. @param {() => Promise<unknown>} race */
export async function report(race) {
  const server = createServer(({ url = "/" }, response) => {
    if (url === "/") return response.setHeader("Content-Type", "text/html").end();
    const folder = url.startsWith("/ort/") ? join(root, "node_modules/onnxruntime-web/dist") : ".";
    response.setHeader("Content-Type", TYPES[extname(url)] ?? "application/octet-stream");
    return createReadStream(join(folder, basename(url))).on("error", () => response.writeHead(404).end()).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: chromiumPath, channel: chromiumPath ? undefined : "chrome", args: chromiumFlags });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);
    console.log(JSON.stringify(await page.evaluate(race)));
  } finally {
    await browser.close();
    server.close();
  }
}
