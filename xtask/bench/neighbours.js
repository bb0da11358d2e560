// @ts-check
// Both sides find the ten nearest rows for 200 of the rows. onnxruntime-web's answers are exact.
import { report } from "./chromium.js";

await report(async () => {
  const [DIMS, TOP, QUERIES] = [128, 10, 200];
  const [ort, lemmary] = await Promise.all(["/ort/ort.wasm.min.mjs", "/bench_in_browser.js"].map((path) => import(path)));
  const vectors = new Float32Array(await (await fetch("/vectors.f32")).arrayBuffer());
  const step = Math.floor(vectors.length / DIMS / QUERIES) * DIMS;
  const queries = Array.from({ length: QUERIES }, (_, n) => vectors.slice(n * step, n * step + DIMS));

  /** The best of five passes, the first of which warms the compiler. @param {(query: Float32Array) => any} search */
  async function timed(search) {
    let seconds = Infinity;
    const found = [];
    for (let pass = 0; pass < 5; pass++) {
      const start = performance.now();
      for (const [n, query] of queries.entries()) found[n] = await search(query);
      seconds = Math.min(seconds, (performance.now() - start) / 1000 / QUERIES);
    }
    return { seconds, found: found.map((rows) => Array.from(rows, Number)) };
  }

  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create("/neighbours.onnx");
  const theirs = await timed(async (query) => (await session.run({ query: new ort.Tensor(query, [1, DIMS]) })).rows.data);
  await lemmary.default();
  const matrix = new lemmary.Neighbours(vectors, DIMS);
  const ours = await timed((query) => matrix.nearest(query, TOP));
  const right = ours.found.flatMap((rows, n) => rows.filter((row) => theirs.found[n].includes(row)));
  return { ours: { seconds: ours.seconds }, theirs: { seconds: theirs.seconds }, recall: right.length / (QUERIES * TOP) };
});
