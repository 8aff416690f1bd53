import { createServer } from 'node:http';
import { file, type Handler, htmlDocument, send } from './handlers.ts';
import { listen, LOOPBACK } from './loopback.ts';

const PATH = '/api/v3/greencheck/';

export interface GreenCheckServer {
  environment: Record<string, string>;
  /** Host names, with their green providers. */
  providers: Map<string, string>;
  faults: Map<string, Handler>;
  close(): Promise<void>;
}

function answer(url: string, provider: string | undefined): object {
  if (provider === undefined) return { url, green: false, data: false };
  return {
    url,
    green: true,
    hosted_by: provider,
    hosted_by_website: 'https://provider.test',
    hosted_by_id: 1,
    partner: null,
    modified: '2025-01-01T00:00:00',
    supporting_documents: [],
  };
}

/** The Green Web Foundation's greencheck. */
export async function startGreenCheck(greenHosts: string[] = []): Promise<GreenCheckServer> {
  const providers = new Map(greenHosts.map((host) => [host, 'Windmill Hosting']));
  const faults = new Map<string, Handler>();
  const handlerFor = (path: string): Handler => {
    if (!path.startsWith(PATH)) return send(404, htmlDocument('Not found'));
    const host = path.slice(PATH.length);
    return faults.get(host) ?? file('application/json', JSON.stringify(answer(host, providers.get(host))));
  };
  const listener = await listen(
    createServer((request, response) => handlerFor(request.url ?? '')(request, response)),
  );
  const environment = { BLUEFROG_GREENCHECK_URL: `http://${LOOPBACK}:${listener.port}${PATH}` };
  return { environment, providers, faults, close: () => listener.close() };
}
