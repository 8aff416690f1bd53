import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Handler, send } from './handlers.ts';
import type { Testnet } from './testnet.ts';

/** A site that keeps what is posted to it. */
export class WebhookReceiver {
  readonly url: string;
  readonly posts: { headers: IncomingHttpHeaders; body: string }[] = [];
  answer: Handler = send(200, 'ok');

  constructor(net: Testnet, name: string) {
    this.url = `https://${name}/hooks/T0P5ECRET`;
    const handler: Handler = (request, response) =>
      void text(request).then(
        (body) => {
          this.posts.push({ headers: request.headers, body });
          this.answer(request, response);
        },
        () => response.destroy(),
      );
    net.add({ name, handler });
  }
}
