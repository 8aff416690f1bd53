import { expect, onTestFinished, test } from 'vitest';
import { page, send, silence } from '../../testnet/handlers.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { addWebhook, ask, deliveriesOf, mutate, NO_OUTSIDE_SERVICES } from '../support/alerts.ts';
import { ADMIN_TOKEN, Api } from '../support/api.ts';
import { startServer } from '../support/command.ts';
import { freshStore, onEachStore } from '../support/stores.ts';
import { NO_BROWSER } from '../support/world.ts';

onEachStore('a site that breaks and recovers', (kind) => {
  test('raises one alert and one recovery, though the server is killed while it sends the first', async () => {
    const net = await Testnet.start();
    onTestFinished(() => net.close());
    const settings = {
      ...{ ...net.environment, ...freshStore(kind), ...NO_BROWSER, ...NO_OUTSIDE_SERVICES },
      BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN,
      BLUEFROG_LEASE_SECONDS: '3',
      BLUEFROG_SHUTDOWN_SECONDS: '0',
      BLUEFROG_SITE_REQUESTS_PER_SECOND: '1000',
      BLUEFROG_ALERT_RETEST_SECONDS: '0',
      BLUEFROG_ALERT_GATHER_SECONDS: '0',
    };
    const scan = (api: Api) =>
      mutate(api, 'scanRequest', { input: { domain: 'shop.test', scanners: ['probe'] } });
    net.add({ name: 'shop.test', handler: page('Shop') });
    const first = await startServer(settings);
    let api = new Api(first.url);
    const hook = await addWebhook(api, net, 'hooks.test');
    await mutate(api, 'alertRuleSet', { input: { kind: 'DOWN' } });
    await mutate(api, 'domainTrack', { input: { names: ['shop.test'] } });
    await api.follow((await scan(api)).scan.id);

    hook.answer = silence;
    net.add({ name: 'shop.test', handler: send(500, 'Broken') });
    await scan(api);
    await expect.poll(() => hook.posts.length).toBe(1);
    first.child.kill('SIGKILL');
    await first.ended;

    hook.answer = send(204, '');
    api = new Api((await startServer(settings)).url);
    await expect.poll(() => deliveriesOf(api)).toMatchObject([{ state: 'DELIVERED', attempts: 2 }]);
    net.add({ name: 'shop.test', handler: page('Shop') });
    await scan(api);
    await expect
      .poll(() => deliveriesOf(api))
      .toMatchObject([{ state: 'DELIVERED' }, { state: 'DELIVERED' }]);

    expect(hook.told()).toEqual([['OPENED shop.test'], ['OPENED shop.test'], ['RECOVERED shop.test']]);
    const [cutOff, repeat, recovery] = hook.messages();
    expect(repeat).toEqual(cutOff);
    expect(recovery.id).not.toBe(repeat.id);
    expect(repeat.data.alerts[0].message).toBe('The site is down. https://shop.test/ answers with HTTP 500.');
    expect(await ask(api, '{ alerts { nodes { event } } incidents { nodes { id ending } } }')).toEqual({
      alerts: { nodes: [{ event: 'RECOVERED' }, { event: 'OPENED' }] },
      incidents: { nodes: [{ id: repeat.data.alerts[0].incidentId, ending: 'RECOVERED' }] },
    });
  });
});
