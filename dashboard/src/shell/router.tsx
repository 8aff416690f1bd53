import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { Store, useStore } from '../api/store.ts';

const here = (): string => location.pathname + location.search;
const address = new Store(here());
addEventListener('popstate', () => address.set(here()));

export function navigate(to: string, { replace = false } = {}): void {
  const from = location.pathname;
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  address.set(here());
  if (location.pathname === from) return;
  scrollTo(0, 0);
  document.querySelector('main')?.focus({ preventScroll: true });
}

export function useAddress(): URL {
  return new URL(location.origin + useStore(address));
}

/** Sets one parameter of the address. An empty value removes it. */
export function setParameter(name: string, value: string | null): void {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  navigate(url.pathname + url.search, { replace: true });
}

export function domainPath(name: string): string {
  return `/domains/${encodeURIComponent(name)}`;
}

export function Link({ to, ...rest }: { to: string } & ComponentProps<'a'>): ReactNode {
  const follow = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
