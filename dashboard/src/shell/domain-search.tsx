import { type ReactNode, useEffect, useRef } from 'react';
import { request } from '../api/client.ts';
import { DomainSuggestionsDocument } from '../generated/operations.ts';
import { textOf } from '../ui/form.tsx';
import { SuggestingInput } from '../ui/suggesting-input.tsx';
import { domainPath, navigate } from './router.tsx';

async function suggest(prefix: string): Promise<string[]> {
  if (!prefix) return [];
  return (await request(DomainSuggestionsDocument, { prefix })).domainSuggestions.map(({ name }) => name);
}

export function DomainSearch(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).closest('input, textarea, select, dialog')) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);
  const open = (values: FormData): void => {
    const name = textOf(values, 'name');
    if (name) navigate(domainPath(name));
  };
  return (
    <form role="search" action={open}>
      <SuggestingInput
        ref={input}
        name="name"
        aria-label="Go to a domain"
        aria-keyshortcuts="/"
        placeholder="Go to a domain  ( / )"
        suggest={suggest}
      />
    </form>
  );
}
