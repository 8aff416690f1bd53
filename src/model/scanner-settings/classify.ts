import { isAbsolute } from 'node:path';
import { integer, matching, webUrl } from '../setting-types.ts';
import { optional, setting } from '../setting.ts';

/** Any other value of the setting is a folder. */
export function isHubName(model: string): boolean {
  return /^\w[\w.-]{0,95}\/\w[\w.-]{0,95}$/.test(model);
}

function nameOrFolder(text: string): string {
  if (isHubName(text) || isAbsolute(text) || /^\.\.?[/\\]/.test(text)) return text;
  throw new Error('a Hugging Face name such as owner/model, or a folder that starts with / or ./');
}

// prettier-ignore
export const CLASSIFY_SETTINGS = {
  url: optional('CLASSIFY_URL', webUrl, 'The base URL of an OpenAI-compatible API, such as `http://127.0.0.1:11434/v1` for Ollama. Page text is sent there. Without it, built-in rules classify.'),
  model: setting('CLASSIFY_MODEL', matching(/^\S{1,200}$/, "a model's name"), 'llama3:8b', 'The model to ask there.'),
  key: optional('CLASSIFY_KEY', matching(/^[!-~]+$/, 'printable ASCII without spaces'), 'Its API key, sent as a bearer token.'),
  concurrency: setting('CLASSIFY_CONCURRENCY', integer(1, 64), '2', 'Calls to the model at once, for each process.'),
  timeoutSeconds: setting('CLASSIFY_TIMEOUT_SECONDS', integer(1, 240), '90', 'How long one call may take.'),
  embeddingModel: optional('CLASSIFY_EMBEDDING_MODEL', nameOrFolder, 'An ONNX sentence embedding model that helps the built-in rules: a Hugging Face name, downloaded once into the data folder, or a folder that starts with `/` or `./`.'),
  hubUrl: Object.assign(setting('CLASSIFY_HUB_URL', webUrl, 'https://huggingface.co', 'Where that model is downloaded from. When this is not set, `HF_ENDPOINT` is honoured.'), { alias: 'HF_ENDPOINT' }),
};
