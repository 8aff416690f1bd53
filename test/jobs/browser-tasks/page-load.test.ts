import { afterAll, beforeAll, expect, test } from 'vitest';
import type { App } from '../../../src/app.ts';
import { HOG_LIMIT_MB, HOSTILE_PAGES } from '../../../testnet/hostile-pages.ts';
import { CHROME, useBrowserTraces, withChrome } from '../../support/chrome.ts';
import { SLOW } from '../../support/stores.ts';
import { useWorld } from '../../support/world.ts';

withChrome('a hostile page', () => {
  const world = useWorld(CHROME);
  const traces = useBrowserTraces();
  const apps: Record<string, App> = {};
  beforeAll(async () => {
    apps.spinning = apps['never-finishing'] = await world.openApp({ BLUEFROG_PAGE_LOAD_SECONDS: '4' });
    apps['memory-hog'] = await world.openApp({ BLUEFROG_BROWSER_MEMORY_MB: String(HOG_LIMIT_MB) });
  });
  afterAll(() => Promise.all([apps.spinning.close(), apps['memory-hog'].close()]));

  const kinds = Object.keys(HOSTILE_PAGES).filter(
    (kind) => kind !== 'memory-hog' || process.platform === 'linux',
  );
  for (const kind of kinds) {
    const options = { ...(!['crashing', 'pop-ups'].includes(kind) && SLOW), timeout: 150_000 };
    test(`of the kind ${kind} ends, and leaves nothing`, options, () => load(kind));
  }

  async function load(kind: string) {
    const { handler, reason } = HOSTILE_PAGES[kind];
    const name = `${kind}.test`;
    world.net.add({ name, handler });
    const { step, facts } = await world.scan(name, 'carbon', apps[kind]);
    if (reason) {
      expect(step).toMatchObject({ outcome: 'FAILED', reason: expect.stringMatching(reason) });
      expect(facts.carbon_bytes).toBeNull();
    } else {
      expect(step).toMatchObject({ outcome: 'OK' });
      expect(facts.carbon_rating).toBe('A+');
    }
    expect(world.net.requests).not.toContain(`https://${name}/pop-up`);
    expect(traces.leftovers()).toEqual([]);
  }
});
