import { expect } from 'vitest';
import { DAY_MS } from '../../../src/model/clock.ts';
import { pageId } from '../../../src/model/target.ts';
import { timedId } from '../../../src/model/timed-id.ts';
import { addWebhook, ask } from '../alerts.ts';
import { commitAudit } from '../audits.ts';

/**
 * Planted text, by who may see it. `owner`: not even their group key. `group`: that key too.
 * `members`: all but that key. `nobody`: it was shown once.
 */
export type Secrets = Record<'nobody' | 'owner' | 'group' | 'members', string[]>;
export type Things = Awaited<ReturnType<typeof plantThings>>;

async function change(api, call: string, fields = '') {
  const { done } = await ask(api, `mutation { done: ${call} { ${fields} userErrors { message } } }`);
  expect(done.userErrors, call).toEqual([]);
  return done;
}

/** An owner with one of everything, and a stranger who tracks one of the same sites in a group of the same name. */
export async function plantThings(world) {
  const [owner, stranger] = [await world.admin.newMember(), await world.admin.newMember()];
  const uid = owner.userId;
  const secrets: Secrets = { nobody: [owner.token], owner: [], group: [uid], members: [] };
  const plant = (circle: keyof Secrets, text: string) => (secrets[circle].push(text), text);
  const own = (name: string) => plant('owner', `private-${name}`);
  const idOf = async (call: string, field: string) =>
    plant('owner', (await change(owner, call, `${field} { id }`))[field].id);
  const inDays = (days: number) => new Date(world.clock.now() + days * DAY_MS).toISOString();

  const [site, otherSite, otherGroup] = ['client.test', plant('members', 'elsewhere.test'), own('group')];
  const subdomain = `${own('subdomain')}.${site}`;
  // Its parent is out of the group key's reach.
  const [siteBelowOther, parent] = [`${plant('group', 'group-subdomain')}.parent.test`, 'parent.test'];
  plant('members', `"${parent}"`);
  const page = `https://${site}/${plant('group', 'group-page')}`;
  const [otherPage, scannedPage] = [
    `https://${otherSite}/${own('page')}`,
    `https://${site}/${own('scanned')}`,
  ];
  await change(owner, `domainTrack(input: {names: ["${site}", "${siteBelowOther}"], group: "Acme"})`);
  await change(
    owner,
    `domainTrack(input: {names: ["${otherSite}", "${subdomain}", "${parent}"], group: "${otherGroup}"})`,
  );
  await change(stranger, `domainTrack(input: {names: ["${site}"], group: "Acme"})`);
  await change(owner, `pageTrack(input: {domain: "${site}", urls: ["${page}"]})`);
  await change(owner, `pageTrack(input: {domain: "${otherSite}", urls: ["${otherPage}"]})`);
  await change(owner, `expectedTagIdsSet(domain: "${site}", tagIds: ["${plant('group', 'group-tag')}"])`);
  await change(owner, `expectedTagIdsSet(domain: "${otherSite}", tagIds: ["${own('tag')}"])`);
  await change(
    owner,
    `profileUpdate(input: {lastName: "${own('name')}", settings: [{name: "a", value: "${own('setting')}"}]})`,
  );
  await change(owner, `billingUpdate(input: {address: "${own('address')}"})`);
  await change(
    owner,
    `toolResultsAdd(results: [{url: "https://${site}/", tool: "axe", data: {note: "${own('result')}"}}])`,
  );
  const { ownership } = await change(
    owner,
    `ownershipRequest(domain: "${site}")`,
    'ownership { recordName recordValue }',
  );
  const record = {
    name: ownership.recordName,
    type: 'TXT',
    ttl: 1,
    data: plant('owner', ownership.recordValue),
  };
  world.net.dns.set(record.name, [record]);
  const scanId = await idOf(
    `scanRequest(input: {domain: "${site}", url: "${scannedPage}", scanners: ["lighthouse"]})`,
    'scan',
  );
  const keyId = await idOf(`apiKeyCreate(input: {name: "${own('key')}"})`, 'apiKey');
  const secondKeyId = await idOf('apiKeyCreate(input: {name: "Second"})', 'apiKey');

  const suppressed = `${own('suppressed')}.test`;
  await change(owner, `suppressionAdd(names: ["${suppressed}"])`);
  const shortlistInput = 'input: {filter: {namePrefix: "client"}, scanners: ["dns"], limit: 1}';
  const shortlistId = await idOf(`shortlistScanStart(${shortlistInput})`, 'shortlistScan');

  const ruleId = await idOf(`alertRuleSet(input: {kind: DOWN, group: "${own('rule')}"})`, 'rule');
  const muteId = await idOf(`alertMuteSet(input: {group: "${own('mute')}", until: "${inDays(1)}"})`, 'mute');
  const hook = await addWebhook(owner, world.net, `${own('channel')}.test`);
  plant('nobody', new URL(hook.url).pathname);
  plant('nobody', hook.secret);
  await idOf(`alertChannelTest(id: "${plant('owner', hook.id)}")`, 'delivery');
  for (const api of [owner, stranger])
    await change(api, 'alertRuleSet(input: {kind: SCORE_BELOW, threshold: 50})');
  // The group's come last, so that a subscription which let the others through would send one of those first.
  const targets = [otherSite, pageId(otherPage, uid), subdomain, pageId(page, uid), site];
  for (const score of [40, 20]) {
    for (const target of targets) {
      world.clock.advance({ seconds: 1 });
      await commitAudit(world, target, score);
      await world.app.core.alerts.evaluator.attend(target);
    }
  }
  const { nodes } = (await ask(owner, '{ alerts { nodes { id incidentId domainName } } }')).alerts;
  expect(nodes).toHaveLength(targets.length);
  for (const { id, incidentId, domainName } of nodes)
    for (const text of [id, incidentId]) plant(domainName === site ? 'group' : 'owner', text);

  const searchInput =
    'input: {service: OPENSTREETMAP, words: "cafe", place: "Town", area: {south: 1, north: 2, west: 1, east: 2}}';
  const { search } = await change(world.admin, `businessSearchCreate(${searchInput})`, 'search { id }');
  return {
    ...{ owner, stranger, secrets, uid, site, otherSite, otherGroup, subdomain, siteBelowOther },
    ...{ page, otherPage, scannedPage, scanId, keyId, secondKeyId, ruleId, muteId, searchInput },
    ...{
      channelId: hook.id,
      incidentId: nodes.at(-1).incidentId,
      searchId: search.id,
      firstCursor: timedId(0),
    },
    ...{ suppressed, shortlistInput, shortlistId },
    ...{ tomorrow: inDays(1), range: `from: "${inDays(-1)}", to: "${inDays(1)}"` },
  };
}
