import type { Browser, CDPSession, Connection } from 'puppeteer-core';

/** A session with the browser itself, and the connection that carries all the others. */
export async function browserSession(
  browser: Browser,
): Promise<{ session: CDPSession; connection: Connection }> {
  const session = await browser.target().createCDPSession();
  const connection = session.connection();
  if (connection === undefined) throw new Error('The browser has no connection');
  return { session, connection };
}

/** For commands to a tab, frame or worker that may have gone meanwhile. */
export function ignoreGone(): void {}
