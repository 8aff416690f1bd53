import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { TLSSocket } from 'node:tls';

export type Handler = (request: IncomingMessage, response: ServerResponse) => void;

export function send(status: number, body: string | Uint8Array, headers: OutgoingHttpHeaders = {}): Handler {
  return (_, response) =>
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
}

export function file(type: string, body: string | Uint8Array, headers: OutgoingHttpHeaders = {}): Handler {
  return send(200, body, { 'content-type': type, ...headers });
}

export function redirect(location: string, status = 301, headers: OutgoingHttpHeaders = {}): Handler {
  return send(status, '', { location, ...headers });
}

export function htmlDocument(title: string, body = '', head = '', language = 'en'): string {
  const viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">';
  return `<!doctype html>\n<html lang="${language}"><head><meta charset="utf-8">${viewport}<title>${title}</title>${head}</head>\n<body>${body}</body></html>`;
}

export function page(title: string, body = `<h1>${title}</h1>`, head = ''): Handler {
  return send(200, htmlDocument(title, body, head));
}

/** Serves each path by its handler, and the rest by `fallback`. */
export function routes(
  paths: Record<string, Handler>,
  fallback = send(404, htmlDocument('Not found')),
): Handler {
  const byPath = new Map(Object.entries(paths));
  return (request, response) => (byPath.get(request.url?.split('?')[0] ?? '') ?? fallback)(request, response);
}

export function withHeaders(headers: Record<string, string | string[]>, handler: Handler): Handler {
  return (request, response) => handler(request, response.setHeaders(new Map(Object.entries(headers))));
}

export function delayed(ms: number, handler: Handler): Handler {
  return (request, response) => {
    const timer = setTimeout(handler, ms, request, response);
    response.on('close', () => clearTimeout(timer));
  };
}

export function originOf(request: IncomingMessage): string {
  return `${request.socket instanceof TLSSocket ? 'https' : 'http'}://${request.headers.host}`;
}

/** Redirects every other scheme and host to `origin`, as most sites do. */
export function canonical(origin: string, handler: Handler): Handler {
  return (request, response) =>
    (originOf(request) === origin ? handler : redirect(origin + request.url))(request, response);
}

/** Accepts the request and never answers. */
export const silence: Handler = () => undefined;

/** Sends `start`, then `chunk` for ever: as fast as it is read, or every `everyMs`. */
export function endless(start: string, chunk: string, everyMs = 0): Handler {
  return (_, response) => {
    const more = (): void => {
      if (response.destroyed) return;
      if (response.write(chunk)) setTimeout(more, everyMs);
      else response.once('drain', more);
    };
    response.writeHead(200, { 'content-type': 'text/html' }).write(start);
    more();
  };
}

/** Writes these bytes in place of an HTTP reply, which Node's own server would refuse to malform. */
export function raw(bytes: string): Handler {
  return (request) => request.socket.end(Buffer.from(bytes, 'latin1'));
}
