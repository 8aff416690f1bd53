import { integer, matching, webUrl } from '../setting-types.ts';
import { optional, setting } from '../setting.ts';

// prettier-ignore
export const CLASSIFY_SETTINGS = {
  url: optional('CLASSIFY_URL', webUrl, 'The base URL of an OpenAI-compatible API, such as `http://127.0.0.1:11434/v1` for Ollama. Page text is sent there. Without it, built-in rules classify.'),
  model: setting('CLASSIFY_MODEL', matching(/^\S{1,200}$/, "a model's name"), 'llama3:8b', 'The model to ask there.'),
  key: optional('CLASSIFY_KEY', matching(/^[!-~]+$/, 'printable ASCII without spaces'), 'Its API key, sent as a bearer token.'),
  concurrency: setting('CLASSIFY_CONCURRENCY', integer(1, 64), '2', 'Calls to the model at once, for each process.'),
  timeoutSeconds: setting('CLASSIFY_TIMEOUT_SECONDS', integer(1, 240), '90', 'How long one call may take.'),
};
