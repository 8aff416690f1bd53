import { createServer } from 'node:http';
import { file, type Handler, redirect, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

function hubError(status: number, code: string, error: string): Handler {
  return send(status, JSON.stringify({ error }), {
    'content-type': 'application/json',
    'x-error-code': code,
  });
}

/** Serves models' files as the Hugging Face hub does: by a redirect to where they are kept. */
export class ModelHub {
  /** Each model's files, by path. A handler stands for a fault. */
  readonly models = new Map<string, Record<string, Uint8Array | Handler>>();
  readonly requests: string[] = [];
  #listener: Listener | undefined;

  static async start(): Promise<ModelHub> {
    const hub = new ModelHub();
    hub.#listener = await listen(
      createServer((request, response) => hub.#handlerFor(request.url ?? '')(request, response)),
    );
    return hub;
  }

  get environment(): Record<string, string> {
    return { HF_ENDPOINT: `http://${LOOPBACK}:${this.#listener?.port}` };
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  #handlerFor(url: string): Handler {
    this.requests.push(url);
    const [, kept, name = '', path = ''] = /^(\/kept)?\/([^/]+\/[^/]+)\/resolve\/main\/(.+)$/.exec(url) ?? [];
    const files = this.models.get(name);
    // Without a token, the hub does not tell a missing model from a private one.
    if (!files) return hubError(401, 'RepoNotFound', 'Invalid username or password.');
    const content = files[path];
    if (!content) return hubError(404, 'EntryNotFound', 'Entry not found');
    if (!kept) return redirect(`/kept${url}`, 302);
    return content instanceof Uint8Array ? file('application/octet-stream', content) : content;
  }
}
