import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Handler, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

export interface ChatRequest {
  model: string;
  messages: { role: string; content: string }[];
}

const MODEL = 'llama3:8b';
const JSON_TYPE = { 'content-type': 'application/json' };
const SUBJECTS: [RegExp, string][] = [
  [/restaurant|trattoria|bakery/i, 'food-drink'],
  [/hotel/i, 'travel-lodging'],
  [/agency|design/i, 'marketing-design'],
  [/shop|cart/i, 'retail'],
  [/software|\bapp\b/i, 'software-it'],
];

export function chatError(status: number, message: string, headers: Record<string, string> = {}): Handler {
  const error = {
    message,
    type: status < 500 ? 'invalid_request_error' : 'api_error',
    param: null,
    code: null,
  };
  return send(status, JSON.stringify({ error }), { ...JSON_TYPE, ...headers });
}

export function completion(content: string): Handler {
  const choices = [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }];
  const created = Math.floor(Date.now() / 1000);
  return send(
    200,
    JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion', created, model: MODEL, choices }),
    JSON_TYPE,
  );
}

function byKeyword({ messages }: ChatRequest): Handler {
  const category = SUBJECTS.find(([words]) => words.test(messages.at(-1)?.content ?? ''))?.[1];
  const answer = category
    ? { siteType: 'BUSINESS', category, tags: category.split('-') }
    : { siteType: 'UNKNOWN', category: 'unknown', tags: [] };
  return completion(JSON.stringify(answer));
}

/** Speaks the chat completions protocol of OpenAI and Ollama. A few keywords stand in for the model. */
export class ModelServer {
  readonly requests: ChatRequest[] = [];
  /** Replace it for another answer, or a fault. */
  answer: (chat: ChatRequest) => Handler = byKeyword;
  key: string | null = null;
  #listener: Listener | undefined;

  static async start(): Promise<ModelServer> {
    const model = new ModelServer();
    const server = createServer((request, response) => {
      void model
        .#handlerFor(request)
        .catch(() => chatError(400, 'The body is not a chat request.'))
        .then((handler) => handler(request, response));
    });
    model.#listener = await listen(server);
    return model;
  }

  get environment(): Record<string, string> {
    return { BLUEFROG_CLASSIFY_URL: `http://${LOOPBACK}:${this.#listener?.port}/v1` };
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  async #handlerFor(request: IncomingMessage): Promise<Handler> {
    if (request.url !== '/v1/chat/completions') return send(404, '404 page not found');
    if (request.method !== 'POST') return send(405, '405 method not allowed');
    if (this.key !== null && request.headers.authorization !== `Bearer ${this.key}`)
      return chatError(401, 'Incorrect API key provided.');
    const chat = JSON.parse(await text(request)) as ChatRequest;
    if (chat.messages.length === 0) return chatError(400, 'messages is empty');
    if (chat.model !== MODEL) return chatError(404, `model "${chat.model}" not found`);
    this.requests.push(chat);
    return this.answer(chat);
  }
}
