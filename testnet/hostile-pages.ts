import { endless, file, type Handler, page, routes, silence } from './handlers.ts';

const script = (code: string): string => `<h1>Welcome</h1><script>${code}</script>`;
const download = file('application/zip', 'x'.repeat(100_000), { 'content-disposition': 'attachment' });

function site(body: string): Handler {
  return routes({
    '/': page('Hostile', body),
    '/pop-up': page('Pop-up'),
    '/file.zip': download,
    '/silence': silence,
    '/trickle': endless('', ' ', 200),
  });
}

/** Over this, the memory hog is stopped. It takes only a little more, in case it is not. */
export const HOG_LIMIT_MB = 600;

/** Pages that misbehave. `reason` is what a `carbon` check of each says; null when it is simply audited. */
export const HOSTILE_PAGES: Record<string, { handler: Handler; reason: RegExp | null }> = {
  'never-finishing': {
    handler: site('<h1>Welcome</h1><img src="/silence"><iframe src="/trickle"></iframe>'),
    reason: /did not finish loading/,
  },
  dialogs: { handler: site(script(`alert('a'); confirm('b'); prompt('c')`)), reason: null },
  'before-unload': {
    handler: site(
      script(`onbeforeunload = (event) => event.preventDefault();
        onload = () => location.search || location.assign('/?again')`),
    ),
    reason: null,
  },
  'pop-ups': { handler: site(script(`setInterval(() => open('/pop-up'), 50)`)), reason: null },
  downloads: { handler: site(script(`onload = () => location.assign('/file.zip')`)), reason: null },
  spinning: { handler: site(script('onload = () => setTimeout(() => { for (;;); })')), reason: /too busy/ },
  'memory-hog': {
    handler: site(
      script(`window.kept = [];
        while (kept.length * 50 < ${HOG_LIMIT_MB}) kept.push(new Uint8Array(50 * 2 ** 20).fill(1))`),
    ),
    reason: /MB of memory/,
  },
  // V8 gives up on an array this long, and takes the tab with it.
  crashing: { handler: site(script(`'x'.repeat(2 ** 28).split('')`)), reason: /crashed its tab/ },
};
