import { readFile } from 'node:fs/promises';
import * as tokenizers from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import type { Embed } from '../../analysis/classify/likeness.ts';
import type { ModelFiles } from './embedding-files.ts';

// The package's own declarations do not resolve under Node's module rules.
const { Tokenizer } = tokenizers as unknown as {
  Tokenizer: new (definition: unknown, config: object) => { encode(text: string): { ids: number[] } };
};

/** What small sentence models are trained on. */
const MAX_TOKENS = 128;

/** The mean of the tokens' vectors, scaled to length 1. */
function pooled(output: Tensor | undefined): Float32Array {
  const width = output?.dims[2];
  if (!width || !(output.data instanceof Float32Array)) throw new Error('It gives no vector for each token.');
  const sum = new Float32Array(width);
  output.data.forEach((value, at) => (sum[at % width] = (sum[at % width] ?? 0) + value));
  const length = Math.hypot(...sum);
  if (!Number.isFinite(length)) throw new Error('It gives values that are not numbers.');
  return sum.map((value) => value / (length || 1));
}

/** Runs on the calling thread, and blocks it. */
export async function loadEncoder(files: ModelFiles): Promise<Embed> {
  env.wasm.numThreads = 1;
  const tokenizer = new Tokenizer(JSON.parse(await readFile(files.tokenizer, 'utf8')), {});
  const session = await InferenceSession.create(await readFile(files.weights), { logSeverityLevel: 4 });
  return async (text) => {
    const { ids: all } = tokenizer.encode(text);
    // The last token marks the end.
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const tensor = (values: number[]): Tensor =>
      new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
    const inputs = Object.entries({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      token_type_ids: tensor(ids.map(() => 0)),
    }).filter(([name]) => session.inputNames.includes(name));
    const outputs = await session.run(Object.fromEntries(inputs));
    return pooled(Object.values(outputs).find(({ dims }) => dims.length === 3));
  };
}
