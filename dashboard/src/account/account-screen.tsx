import type { ReactNode } from 'react';
import { signOut } from '../api/session.ts';
import { ThemePicker } from '../shell/theme.tsx';
import { ScreenHeading } from '../ui/layout.tsx';
import { Details } from './details.tsx';
import { Keys } from './keys.tsx';
import { Plan } from './plan.tsx';

export function AccountScreen(): ReactNode {
  return (
    <>
      <ScreenHeading title="Account" note={<a href="/graphiql">Open GraphiQL</a>}>
        <ThemePicker />
        <button onClick={() => signOut()}>Sign out</button>
      </ScreenHeading>
      <Plan />
      <Keys />
      <Details />
    </>
  );
}
