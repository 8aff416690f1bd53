import type { ReactNode } from 'react';
import { AccountScreen } from '../account/account-screen.tsx';
import { AlertsScreen } from '../alerts/alerts-screen.tsx';
import { session } from '../api/session.ts';
import { useStore } from '../api/store.ts';
import { DomainScreen } from '../domain/domain-screen.tsx';
import { ExploreScreen } from '../explore/explore-screen.tsx';
import { PortfolioScreen } from '../portfolio/portfolio-screen.tsx';
import { Empty } from '../ui/layout.tsx';
import { ConnectionNotice } from './connection-notice.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { Header } from './header.tsx';
import { Link, useAddress } from './router.tsx';
import { SignIn } from './sign-in.tsx';

/** src/server/dashboard.ts lists these paths too. */
function Screen({ path }: { path: string }): ReactNode {
  const name = /^\/domains\/(.+)$/.exec(path)?.[1];
  if (name) return <DomainScreen name={decodeURIComponent(name)} />;
  if (path === '/') return <PortfolioScreen />;
  if (path === '/explore') return <ExploreScreen />;
  if (path === '/alerts') return <AlertsScreen />;
  if (path === '/account') return <AccountScreen />;
  return (
    <Empty title="There is no such page">
      <Link to="/">Go to the portfolio</Link>
    </Empty>
  );
}

export function App(): ReactNode {
  const { token, refusal } = useStore(session);
  const { pathname } = useAddress();
  if (token === null) return <SignIn refusal={refusal} />;
  // The key drops all that was loaded with an earlier token.
  return (
    <div key={token}>
      <Header />
      <main id="main" tabIndex={-1}>
        <CrashGuard key={pathname}>
          <Screen path={pathname} />
        </CrashGuard>
      </main>
      <ConnectionNotice />
    </div>
  );
}
