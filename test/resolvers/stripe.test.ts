import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { getRow } from '../../src/datasources/store/rows.ts';
import { billingInfo } from '../../src/datasources/tables/profiles.ts';
import { STRIPE_OUTAGE, StripeServer, stripeSignature } from '../../testnet/stripe.ts';
import {
  ask,
  checkout,
  codesOf,
  namesOf,
  portal,
  requestScan,
  setPlan,
  statusOf,
  track,
  usageOf,
  usePlansOnTwoApps,
} from '../support/plans.ts';
import { runJob } from '../support/run-job.ts';
import { onEachStore } from '../support/stores.ts';

const stripe = await StripeServer.start(['price_pro', 'price_agency']);
const { account } = stripe;
afterAll(() => stripe.close());
afterEach(() => {
  stripe.faults.clear();
  account.takeEvents();
});

onEachStore('Stripe', (kind) => {
  const { world, urls, member, onEither } = usePlansOnTwoApps(stripe, kind);
  const deliver = (event, index = 0, sign?) =>
    stripe.deliver(`${urls[index % 2]}/webhooks/stripe`, event, sign);
  const deliverAll = async (events = account.takeEvents()) => {
    for (const [index, event] of events.entries()) expect(await deliver(event, index)).toBe(200);
  };
  const planOf = async (api) => (await statusOf(api)).plan?.id;
  const subscriber = async () => {
    const api = await member();
    const subscription = account.pay((await checkout(api, 'pro')).url);
    await deliverAll(account.takeEvents().slice(-1));
    return { api, subscription };
  };

  test('gives the plan once it is paid for, and sells one subscription at a time', async () => {
    const api = await member();
    expect(await ask(api, '{ plans { isForSale } }')).toEqual(
      [false, true, true].map((isForSale) => ({ isForSale })),
    );
    expect(
      [await portal(api), await checkout(api, 'gold'), await checkout(api, 'free')].flatMap(codesOf),
    ).toEqual(['NOT_FOUND', 'NOT_FOUND', 'INVALID']);

    await Promise.all([0, 1].map((index) => checkout(onEither(api, index), 'pro')));
    const sessions = account.sessions.filter(({ client_reference_id }) => client_reference_id === api.userId);
    expect(sessions.map(({ status }) => status)).toEqual(['open', 'expired']);
    const subscription = account.pay(sessions[0].url!, false);
    await deliverAll();
    expect(await statusOf(api)).toMatchObject({
      plan: { id: 'free' },
      subscription: { status: 'incomplete' },
    });

    account.charge(subscription, true);
    await deliverAll();
    const periodEndsAt = new Date(subscription.items.data[0].current_period_end * 1000).toISOString();
    expect(await statusOf(api)).toMatchObject({
      plan: { id: 'pro' },
      source: 'STRIPE',
      subscription: { periodEndsAt },
    });
    expect(await getRow(world.app.store, billingInfo, { uid: api.userId })).toMatchObject({
      plan: 'pro',
      payment_provider: 'stripe',
      last_payment_date: new Date(account.invoices[0].status_transitions.paid_at! * 1000),
    });
    expect(codesOf(await checkout(api, 'agency'))).toEqual(['INVALID']);
    expect((await portal(api)).url).toContain('/p/session/');
  });

  test('is followed through each state of a subscription', async () => {
    const { api, subscription } = await subscriber();
    await track(api, { names: namesOf('paid', 4) });
    for (const [change, plan, more] of [
      [{ price: 'price_agency' }, 'agency', {}],
      [{ price: 'price_unknown' }, 'free', { conflict: expect.stringContaining('belongs to no plan') }],
      [{ price: 'price_pro_old', status: 'past_due' }, 'pro', { conflict: null }],
      [{ status: 'unpaid' }, 'free', {}],
      [{ status: 'active', cancel_at_period_end: true }, 'pro', { subscription: { isEnding: true } }],
      [{ status: 'canceled' }, 'free', { source: 'DEFAULT' }],
    ] as const) {
      account.update(subscription, change);
      await deliverAll();
      expect(await statusOf(api)).toMatchObject({ plan: { id: plan }, ...more });
      expect((await usageOf(api)).domainsOverLimit).toBe(plan === 'free' ? 1 : 0);
    }
  });

  test('may repeat its events, and send them in any order', async () => {
    const api = await member();
    const first = account.pay((await checkout(api, 'pro')).url);
    account.update(first, { status: 'canceled' });
    const early = account.takeEvents();
    await deliverAll(early.toReversed());
    expect(await planOf(api)).toBe('free');

    account.pay((await checkout(api, 'agency')).url);
    const statuses = await Promise.all(
      [...account.takeEvents(), ...early].map((event, index) => deliver(event, index)),
    );
    expect(new Set(statuses)).toEqual(new Set([200]));
    await deliverAll(early.filter(({ type }) => type === 'customer.subscription.deleted'));
    expect(await planOf(api)).toBe('agency');
  });

  test('is believed only with a fresh signature over the same bytes', async () => {
    expect(stripeSignature('{"a":1}', 'whsec_test', 1700000000)).toBe(
      't=1700000000,v1=38877139021993b830af32feea6e18a8da83eb2f6e49ee50bd9e4cf4ca4d3789',
    );
    const api = await member();
    account.pay((await checkout(api, 'pro')).url);
    const event = account.takeEvents().at(-1);
    for (const sign of [
      () => '',
      (body) => stripeSignature(body, 'whsec_other'),
      (body) => stripeSignature(`${body} `),
      (body) => stripeSignature(body, undefined, Math.floor(Date.now() / 1000) - 301),
    ])
      expect(await deliver(event, 0, sign)).toBe(400);
    expect((await fetch(`${urls[0]}/webhooks/stripe`, { method: 'POST' })).status).toBe(400);
    for (const object of [
      { object: 'product', id: 'prod_1' },
      { object: 'invoice', customer: 'cus_stranger' },
    ])
      expect(await deliver({ ...event, data: { object } })).toBe(200);
    expect(await planOf(api)).toBe('free');

    // While a secret is rolled, both sign.
    const byBoth = (body) => {
      const at = Math.floor(Date.now() / 1000);
      return `${stripeSignature(body, 'whsec_other', at)},${stripeSignature(body, undefined, at).split(',')[1]}`;
    };
    expect(await deliver(event, 0, byBoth)).toBe(200);
    expect(await planOf(api)).toBe('pro');
  });

  test('changes no plan while it is down, and a job catches up on lost events', async () => {
    const { api, subscription } = await subscriber();
    account.update(subscription, { price: 'price_agency' });
    stripe.faults.set('GET /v1/subscriptions', () => STRIPE_OUTAGE);
    expect(await deliver(account.takeEvents()[0])).toBe(503);
    expect((await checkout(api, 'pro')).userErrors).toMatchObject([
      { code: 'UNAVAILABLE', message: expect.stringContaining('500') },
    ]);
    expect(await planOf(api)).toBe('pro');
    stripe.faults.clear();
    await runJob(world.app, 'apply-plans');
    expect(await planOf(api)).toBe('agency');
  });

  test('gets one customer when a reply is lost', async () => {
    const api = await member();
    stripe.faults.set('POST /v1/customers', () => (_, response) => {
      stripe.faults.clear();
      response.destroy();
    });
    expect(codesOf(await checkout(api, 'pro'))).toEqual([]);
    expect(account.customers.filter(({ metadata }) => metadata.uid === api.userId)).toHaveLength(1);
  });

  test('is overridden by an admin only on purpose', async () => {
    const { api } = await subscriber();
    const input = { userId: api.userId, plan: 'agency' };
    expect(codesOf(await setPlan(world.admin, input))).toEqual(['INVALID']);
    expect((await setPlan(world.admin, { ...input, overrideSubscription: true })).planStatus).toMatchObject({
      plan: { id: 'agency' },
      conflict: expect.stringContaining('still runs'),
    });
    expect((await setPlan(world.admin, { ...input, plan: null })).planStatus.source).toBe('STRIPE');
  });

  test('can sell again to a customer who was deleted there', async () => {
    const { api, subscription } = await subscriber();
    account.deleteCustomer(subscription.customer);
    await deliverAll(account.takeEvents().slice(-1));
    expect(await statusOf(api)).toMatchObject({ plan: { id: 'free' }, subscription: null });
    expect(account.pay((await checkout(api, 'pro')).url).customer).not.toBe(subscription.customer);
  });

  test('forgets the customers of a trial run once the key is live, but no paying one under a wrong key', async () => {
    const trial = await subscriber();
    account.isLive = true;
    onTestFinished(() => void (account.isLive = false));
    const [paying, browsing] = [await subscriber(), await member()];
    await checkout(browsing, 'pro');
    account.customers.splice(0, 3);

    await runJob(world.app, 'apply-plans');
    expect([await planOf(trial.api), await planOf(paying.api)]).toEqual(['free', 'pro']);
    expect(codesOf(await checkout(trial.api, 'pro'))).toEqual([]);
    const { plans } = world.app.core;
    await expect(plans.deleteAllOf(paying.api.userId)).rejects.toThrow('status 404');
    await plans.deleteAllOf(browsing.userId);
    expect(await Array.fromAsync(plans.allOf(browsing.userId))).toMatchObject([{ stripeCustomer: null }]);
  });

  test("stops charging before a user's record is deleted", async () => {
    const { api, subscription } = await subscriber();
    const { plans } = world.app.core;
    const record = () => Array.fromAsync(plans.allOf(api.userId));
    await requestScan(api, 'leaving.test');
    stripe.faults.set('GET /v1/customers/:id', () => STRIPE_OUTAGE);
    await expect(plans.deleteAllOf(api.userId)).rejects.toThrow('Stripe answered');
    expect(await record()).toMatchObject([
      { plan: 'pro', stripeCustomer: subscription.customer, scans: { used: 1 } },
    ]);

    stripe.faults.clear();
    await plans.deleteAllOf(api.userId);
    await plans.deleteAllOf(api.userId);
    await deliverAll();
    expect(subscription.status).toBe('canceled');
    expect(await record()).toMatchObject([{ stripeCustomer: null, subscription: null, scans: { used: 0 } }]);
  });
});
