import type { Digest } from '../../analysis/classify/model-chat.ts';
import type { Clue } from '../../analysis/classify/scores.ts';
import { siblingModule, Thread } from '../../datasources/threads.ts';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import type { Verdict } from '../../model/classification.ts';
import { messageOf } from '../../model/errors.ts';
import { Postponement, ScanFailure } from '../../model/outcome.ts';
import { isHubName } from '../../model/scanner-settings/classify.ts';
import type { Settings } from '../../model/settings.ts';
import type { Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { download, exists, folderOf } from './embedding-files.ts';
import type { EmbeddingCalls } from './embedding-thread.ts';
import { Turns } from './turns.ts';

const ENTRY = siblingModule(import.meta.url, './embedding-thread');
const DEADLINE_MS = 120_000;
const IDLE_MS = 5 * 60_000;
const RETRY_MS = 5 * 60_000;
const POSTPONEMENT_MS = 60_000;
/** Scans that wait here hold places in the light lane. */
const MAX_WAITING = 16;

type Parts = Pick<Services, 'settings' | 'clock' | 'serviceClient'> & { shutdown: AbortController };
type Caller = Pick<Visit, 'signal' | 'isRequested'>;

function bounded<T>(signal: AbortSignal, call: () => Promise<T>): Promise<T> {
  const overdue = (): Error => new Error(`It took over ${DEADLINE_MS / 1000} s.`);
  return withDeadline(signal, DEADLINE_MS, overdue, (deadline) => untilAborted(call(), deadline));
}

function checkFolder(folder: string, signal: AbortSignal): Promise<void> {
  const thread = new Thread<EmbeddingCalls>(ENTRY);
  return bounded(signal, () => thread.call('check', folder)).finally(() => thread.stop());
}

function unusable(folder: string, error: unknown): ScanFailure {
  const cause = messageOf(error).slice(0, 300);
  return new ScanFailure('data-file', `The embedding model in ${folder} cannot be used. ${cause}`);
}

/** Fetches the model when first needed, and runs it on a thread of its own that ends when idle. */
export class EmbeddingModel {
  readonly name: string;
  readonly #parts: Parts;
  readonly #folder: string;
  readonly #thread = new Thread<EmbeddingCalls>(ENTRY);
  readonly #turns = new Turns(1);
  #download: Promise<void> | null = null;
  #failure: { error: ScanFailure; until: number } | null = null;
  #waiting = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(name: string, parts: Parts) {
    this.name = name;
    this.#parts = parts;
    this.#folder = folderOf(name, parts.settings.dataDir);
    parts.shutdown.signal.addEventListener('abort', () => void this.#thread.stop());
  }

  async classify(caller: Caller, digest: Digest, clues: Clue[]): Promise<Verdict> {
    if (this.#waiting >= MAX_WAITING && !caller.isRequested())
      throw new Postponement('The embedding model is busy.', POSTPONEMENT_MS * (1 + 9 * Math.random()));
    this.#waiting++;
    clearTimeout(this.#idleTimer);
    try {
      return await this.#turns.take(caller.signal, async () => {
        if (this.#failure && this.#parts.clock.now() < this.#failure.until) throw this.#failure.error;
        if (isHubName(this.name) && !this.#thread.isRunning) {
          this.#download ??= this.#fetch().finally(() => (this.#download = null));
          await untilAborted(this.#download, caller.signal);
        }
        return untilAborted(this.#judge(digest, clues), caller.signal);
      });
    } finally {
      if (--this.#waiting === 0)
        this.#idleTimer = setTimeout(() => void this.#thread.stop(), IDLE_MS).unref();
    }
  }

  /** Goes on past the deadline of the scan that began it. */
  async #fetch(): Promise<void> {
    if (await exists(this.#folder)) return;
    const { settings, serviceClient: client, shutdown } = this.#parts;
    const { hubUrl } = settings.classify;
    const { signal } = shutdown;
    const check = (draft: string): Promise<void> =>
      checkFolder(draft, signal).catch((error: unknown) => {
        const cause = messageOf(error).slice(0, 300);
        throw new ScanFailure(
          'service-nonsense',
          `What ${hubUrl.host} sent for ${this.name} does not run. ${cause}`,
        );
      });
    await download({ model: this.name, hubUrl, folder: this.#folder, client, signal, check }).catch(
      (error: unknown) => this.#fail(error),
    );
  }

  async #judge(digest: Digest, clues: Clue[]): Promise<Verdict> {
    try {
      return await bounded(this.#parts.shutdown.signal, () =>
        this.#thread.call('judge', this.#folder, digest, clues),
      );
    } catch (error) {
      await this.#thread.stop();
      return this.#fail(error);
    }
  }

  /** Remembered for a while, or every scan would download or load it again. */
  #fail(cause: unknown): never {
    const error = cause instanceof ScanFailure ? cause : unusable(this.#folder, cause);
    this.#failure = { error, until: this.#parts.clock.now() + RETRY_MS };
    throw error;
  }
}

/** For `visit.once`. Null when the operator has named no model. */
export function embeddingModel(services: Services): EmbeddingModel | null {
  const name = services.settings.classify.embeddingModel;
  return name === null ? null : new EmbeddingModel(name, services);
}

export async function verifyClassifier({ classify, dataDir }: Settings): Promise<string> {
  const name = classify.embeddingModel;
  if (classify.url) return `The language model ${classify.model}${name ? `, in place of ${name}` : ''}`;
  if (name === null) return 'Built-in rules';
  const folder = folderOf(name, dataDir);
  if (isHubName(name) && !(await exists(folder)))
    return `Built-in rules and ${name}, which the first scan downloads`;
  await checkFolder(folder, new AbortController().signal).catch((error: unknown) => {
    throw unusable(folder, error);
  });
  return `Built-in rules and the embedding model in ${folder}`;
}
