import { expect, test } from 'vitest';
import { file, page, routes } from '../../../../testnet/handlers.ts';
import { CHROME, withChrome } from '../../../support/chrome.ts';
import { useWorld } from '../../../support/world.ts';

withChrome('a task that clicks', () => {
  const world = useWorld(CHROME);

  test('is rid of dialogs, pop-ups and downloads, and can leave a page that begs it to stay', async () => {
    const body = `<button onclick="window.open('/next')">Accept</button>
      <a href="/file.zip" download>Brochure</a>
      <script>confirm('Sure?'); onbeforeunload = (event) => event.preventDefault()</script>`;
    const handler = routes({
      '/': page('Clingy', body),
      '/next': page('Next'),
      '/file.zip': file('application/zip', 'PK'),
    });
    world.net.add({ name: 'clingy.test', handler });
    const outcome = await world.app.services.browser.run({
      entry: new URL('./click-through.ts', import.meta.url),
      input: { url: 'https://clingy.test/' },
      timeoutSeconds: 100,
      signal: new AbortController().signal,
    });
    expect(outcome).toEqual({ title: 'Next', tabs: 1, downloadState: 'canceled', files: [] });
  });
});
