import { CookieJar } from 'tough-cookie';

const MAX_COOKIES_PER_REPLY = 50;
const MAX_COOKIE_LENGTH = 4096;

/** The cookies that one URL's redirects set. */
export class JourneyCookies {
  /** Most journeys meet no cookie, and even an empty jar is slow to ask. */
  #jar: CookieJar | null = null;

  keep(setCookies: string[], from: URL): void {
    for (const text of setCookies.slice(0, MAX_COOKIES_PER_REPLY)) {
      this.#jar ??= new CookieJar(undefined, {
        looseMode: true,
        allowSpecialUseDomain: true,
        rejectPublicSuffixes: false,
      });
      this.#jar.setCookieSync(text.slice(0, MAX_COOKIE_LENGTH), from.href, { ignoreError: true });
    }
  }

  /** Empty when there is none to send. */
  headerFor(url: URL): string {
    const cookies = this.#jar?.getCookiesSync(url.href).map((held) => held.cookieString()) ?? [];
    // A cookie with a control byte cannot be sent back.
    return cookies.filter((text) => /^[\t\x20-\x7e\x80-\xff]*$/.test(text)).join('; ');
  }
}
