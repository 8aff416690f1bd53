import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { ServiceClient } from '../../datasources/net/service-client.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { isHubName } from '../../model/scanner-settings/classify.ts';

export interface ModelFiles {
  tokenizer: string;
  weights: string;
}

const TOKENIZER = ['tokenizer.json'];
/** Where publishers put them, smallest first. */
const WEIGHTS = ['onnx/model_quantized.onnx', 'onnx/model_quint8_avx2.onnx', 'onnx/model.onnx', 'model.onnx'];
const MAX_FILE_BYTES = 512 * 1024 * 1024;
const DOWNLOAD_SECONDS = 1800;

export function folderOf(model: string, dataDir: string): string {
  return isHubName(model) ? resolve(dataDir, 'models', model) : resolve(model);
}

async function firstIn(folder: string, names: string[]): Promise<string> {
  for (const name of names)
    if ((await stat(join(folder, name)).catch(() => null))?.isFile()) return join(folder, name);
  throw new Error(`It holds no ${names.join(' or ')}.`);
}

export async function filesIn(folder: string): Promise<ModelFiles> {
  return { tokenizer: await firstIn(folder, TOKENIZER), weights: await firstIn(folder, WEIGHTS) };
}

export function exists(path: string): Promise<boolean> {
  return stat(path).then(Boolean, () => false);
}

interface Download {
  model: string;
  hubUrl: URL;
  folder: string;
  client: ServiceClient;
  signal: AbortSignal;
  /** Throws if the files in this folder are no model. */
  check(folder: string): Promise<void>;
}

async function fetchFirst(
  { model, hubUrl, client, signal }: Download,
  names: string[],
  into: string,
): Promise<void> {
  const options = { signal, timeoutSeconds: DOWNLOAD_SECONDS, maxBytes: MAX_FILE_BYTES, isTrusted: true };
  for (const name of names) {
    const url = new URL(`${hubUrl.pathname.replace(/\/$/, '')}/${model}/resolve/main/${name}`, hubUrl);
    const { status, body } = await client.fetch(url, options);
    if (status === 404) continue;
    const answer = `${hubUrl.host} answered ${status} for ${name} of ${model}.`;
    if (status === 401 || status === 403)
      throw new ScanFailure('service-error', `${answer} The model is misspelt, private or gated.`);
    if (status !== 200) throw new ScanFailure('service-error', answer);
    await mkdir(dirname(join(into, name)), { recursive: true });
    return writeFile(join(into, name), body);
  }
  throw new ScanFailure('service-error', `${hubUrl.host} has no ${names.join(' or ')} for ${model}.`);
}

/** The folder appears only once it holds a model that runs, so a bad download is never kept. */
export async function download(job: Download): Promise<void> {
  const draft = `${job.folder}.${randomUUID()}.part`;
  try {
    await fetchFirst(job, TOKENIZER, draft);
    await fetchFirst(job, WEIGHTS, draft);
    await job.check(draft);
    await rename(draft, job.folder).catch(async (error: unknown) => {
      // Another process may have been quicker.
      if (!(await exists(job.folder))) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
