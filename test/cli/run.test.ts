import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { sqliteFile } from '../../src/datasources/sqlite/sqlite-store.ts';
import { bluefrog, startCommand } from '../support/command.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const settings = () => ({
  ...world.net.environment,
  BLUEFROG_DATA_DIR: world.app.settings.dataDir,
  BLUEFROG_DISCOVERY_MIN_FREE_MB: '0',
});

test('a run says why it waits, fails when it is paused, and is finished by the next', async () => {
  await world.app.core.discovery.admit('import', [{ host: 'waiting.test' }]);
  new Database(sqliteFile(world.app.settings.dataDir))
    .exec(`INSERT INTO certstream_domains (domain) VALUES ('*.Theirs.test'), ('co.uk')`)
    .close();
  const held = startCommand(['run', 'etl'], { ...settings(), BLUEFROG_DISCOVERY_MAX_BACKLOG: '1' });
  await expect.poll(() => held.output.stderr).toMatch(/waits for room.*BLUEFROG_DISCOVERY_MAX_BACKLOG/);
  await world.app.core.jobs.pause(FIRST_ADMIN, 'etl');
  expect(await held.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('etl was paused') });

  const { code, stdout } = await bluefrog(['run', 'etl'], settings());
  expect(stdout).toMatch(/^certstream_domains "co\.uk".*\netl +idle +admitted 1, refused-invalid 1/s);
  expect(code).toBe(0);
});

test('the list names the setting that turns a feed on', async () => {
  expect((await bluefrog(['run'], settings())).stdout).toMatch(/ct-logs +off +Set BLUEFROG_CT_LOGS/);
});
