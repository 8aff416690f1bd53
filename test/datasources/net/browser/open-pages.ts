// A browser task that opens pages in turn, and gives what each page's `outcome` resolves to, or the error.
import { serveBrowserTask } from '../../../../src/datasources/net/browser/serve-task.ts';

serveBrowserTask(async (browser, { url, more = [] }: { url: string; more?: string[] }) => {
  const outcomes: unknown[] = [];
  for (const next of [url, ...more]) {
    const page = await browser.newPage();
    const outcome = page
      .goto(next, { timeout: 0 })
      .then(() => page.evaluate('window.outcome ?? document.title'));
    outcomes.push(await outcome.catch((error: Error) => /ERR_\w+/.exec(error.message)?.[0] ?? error.message));
  }
  return outcomes;
});
