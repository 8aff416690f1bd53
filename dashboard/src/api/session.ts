import { Store } from './store.ts';

// GraphiQL reads the same entry, so one sign-in serves both.
const SAVED_TOKEN = 'bluefrog:token';

const REFUSALS: Record<string, string> = {
  TOKEN_EXPIRED: 'Your key has expired. Sign in with a new one.',
  TOKEN_REVOKED: 'Your key was revoked. Sign in with a new one.',
  UNAUTHENTICATED: 'This server does not know that key. Check that you pasted all of it.',
};

export const session = new Store<{ token: string | null; refusal?: string }>({ token: null });

export function signIn(token: string): void {
  // Anything else could not be sent in a header, and would look like a lost connection.
  if (!/^[!-~]+$/.test(token)) return signOut('That is not a key: keys have no spaces or accented letters.');
  localStorage.setItem(SAVED_TOKEN, token);
  session.set({ token });
}

export function signOut(refusal?: string): void {
  localStorage.removeItem(SAVED_TOKEN);
  session.set({ token: null, refusal });
}

export function refuseToken(token: string | null, code: string, message: string): void {
  // A late answer to an earlier key must not end the session of the next.
  if (token === session.get().token) signOut(REFUSALS[code] ?? message);
}

/** The token comes in the link's fragment, which browsers never send, and is then taken out of the address. */
function takeLink(): void {
  const linked = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!linked) return;
  history.replaceState(null, '', location.pathname + location.search);
  signIn(linked);
}

export function startSession(): void {
  const restore = (): void => session.set({ token: localStorage.getItem(SAVED_TOKEN) });
  restore();
  takeLink();
  addEventListener('hashchange', takeLink);
  addEventListener('storage', ({ key }) => key === SAVED_TOKEN && restore());
}
