import puppeteer from 'puppeteer-core';

export interface Scrolling {
  firstRowsMs: number;
  frameMs: number[];
  /** Frames whose middle had no row, because its page was still on its way. */
  blankFrames: number;
  mostRows: number;
}

const PX_PER_FRAME = 120;

// These run in the page. They are text because the DOM's types are not part of this build.
const FIRST_ROWS = `new MutationObserver((_, observer) => {
  if (!document.querySelector('.sites tbody a')) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.firstRowsMs = performance.now())));
}).observe(document, { childList: true, subtree: true })`;

const SCROLL = `(async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const seen = { firstRowsMs, frameMs: [], blankFrames: 0, mostRows: 0 };
  for (let last = await frame(); scrollY + innerHeight < document.documentElement.scrollHeight - 1; ) {
    if (!document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest('tr[aria-rowindex]')) seen.blankFrames++;
    seen.mostRows = Math.max(seen.mostRows, document.querySelector('.sites').rows.length);
    scrollBy(0, ${PX_PER_FRAME});
    const now = await frame();
    seen.frameMs.push(now - last);
    last = now;
  }
  return seen;
})()`;

/** Opens the portfolio with an empty cache, and scrolls it from top to bottom. */
export async function scrollPortfolio(link: string, sites: number, chromePath: string): Promise<Scrolling> {
  const browser = await puppeteer.launch({
    executablePath: chromePath,
    defaultViewport: { width: 1440, height: 900 },
    protocolTimeout: 600_000,
    args: [
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.evaluateOnNewDocument(FIRST_ROWS);
    await page.goto(link);
    await page.waitForFunction('window.firstRowsMs');
    const seen = (await page.evaluate(SCROLL)) as Scrolling;
    await page.waitForSelector(`tr[aria-rowindex="${sites + 1}"]`);
    return seen;
  } finally {
    await browser.close();
  }
}
