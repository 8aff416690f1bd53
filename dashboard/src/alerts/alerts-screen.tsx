import type { ReactNode } from 'react';
import { ScreenHeading } from '../ui/layout.tsx';
import { Channels } from './channels.tsx';
import { Incidents } from './incidents.tsx';
import { Mutes } from './mutes.tsx';
import { Rules } from './rules.tsx';

export function AlertsScreen(): ReactNode {
  return (
    <>
      <ScreenHeading title="Alerts" />
      <Incidents />
      <div className="split">
        <Rules />
        <Mutes />
      </div>
      <Channels />
    </>
  );
}
