// A browser task that clicks a page's button in a context of its own, and tells what that left.
import { readdirSync } from 'node:fs';
import { serveBrowserTask } from '../../../../src/datasources/net/browser/serve-task.ts';

serveBrowserTask(async (browser, { url }: { url: string }) => {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.goto(url);
  const session = await page.createCDPSession();
  await session.send('Page.enable');
  const download = new Promise((resolve) =>
    session.on('Page.downloadProgress', ({ state }) => state === 'inProgress' || resolve(state)),
  );
  const popUpClosed = new Promise((resolve) => context.once('targetdestroyed', resolve));
  await page.click('button');
  await popUpClosed;
  await page.click('a');
  const downloadState = await download;
  await page.goto(`${url}next`);
  const files = readdirSync('.', { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.zip'),
  );
  return { title: await page.title(), tabs: (await context.pages()).length, downloadState, files };
});
