// @ts-check
// Both sides encode the same sentences, one at a time. Ours also splits them into pieces.
import { report } from "./chromium.js";

await report(async () => {
  const PASSES = 12;
  const [ort, lemmary] = await Promise.all(["/ort/ort.wasm.min.mjs", "/bench_in_browser.js"].map((path) => import(path)));
  /** @type {{ text: string, pieces: number[] }[]} */
  const sentences = await (await fetch("/encoder.json")).json();
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create("/encoder.onnx");
  await lemmary.default();
  const encoder = new lemmary.SentenceEncoder(new Uint8Array(await (await fetch("/encoder.bin")).arrayBuffer()));

  /** The tokens' vectors, end to end. @param {number[]} pieces @returns {Promise<Float32Array>} */
  async function theirTokens(pieces) {
    const tensor = (/** @type {(piece: number) => bigint} */ value) =>
      new ort.Tensor(BigInt64Array.from(pieces, value), [1, pieces.length]);
    const inputs = { input_ids: tensor(BigInt), attention_mask: tensor(() => 1n), token_type_ids: tensor(() => 0n) };
    return (await session.run(inputs)).last_hidden_state.data;
  }

  /** Between a unit vector and the mean of token vectors. @param {Float32Array} vector @param {Float32Array} tokens */
  function cosine(vector, tokens) {
    const sum = new Float32Array(vector.length);
    tokens.forEach((value, at) => (sum[at % sum.length] += value));
    return sum.reduce((dot, value, at) => dot + value * vector[at], 0) / Math.hypot(...sum);
  }

  // The sides take turns, and each sentence's best time counts.
  const [ours, theirs] = [sentences.map(() => Infinity), sentences.map(() => Infinity)];
  let leastCosine = 1;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [n, { text, pieces }] of sentences.entries()) {
      const start = performance.now();
      const vector = encoder.embed(text);
      const turn = performance.now();
      const tokens = await theirTokens(pieces);
      [ours[n], theirs[n]] = [Math.min(ours[n], turn - start), Math.min(theirs[n], performance.now() - turn)];
      leastCosine = Math.min(leastCosine, cosine(vector, tokens));
    }
  }
  const mean = (/** @type {number[]} */ times) => ({ seconds: times.reduce((a, b) => a + b) / times.length / 1000 });
  return { ours: mean(ours), theirs: mean(theirs), cosine: leastCosine };
});
