import { redirect } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { agency } from './agency.ts';
import { zone } from './kit/zone.ts';

const name = 'lanternfield-design.test';

/** The agency's old name, which redirects to its new one. */
export const formerName: Site = {
  name,
  handler: (request, response) =>
    redirect(`https://${agency.name}${request.url}`, 301, { server: 'nginx/1.26.3' })(request, response),
  records: zone(name, {
    host: 'steadydns.test',
    mail: ['in1.postroom.test'],
    txt: [`v=spf1 redirect=${agency.name}`],
  }),
};
