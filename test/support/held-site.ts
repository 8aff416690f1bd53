import { canonical, page, routes } from '../../testnet/handlers.ts';
import type { Testnet } from '../../testnet/testnet.ts';

/** A site whose home page does not answer until it is released, for catching a scan in the middle. */
export function heldSite(net: Testnet, name: string) {
  const [asked, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const site = { homeRequests: 0, asked: asked.promise, release: released.resolve };
  const home = (request, response) => {
    if (request.method === 'GET') site.homeRequests++;
    asked.resolve();
    void released.promise.then(() => page('Held')(request, response));
  };
  net.add({ name, handler: canonical(`https://${name}`, routes({ '/': home })) });
  return site;
}
