import { type ReactNode, use } from 'react';
import type { CheckStateFragment } from '../generated/operations.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Ago, Badge } from '../ui/values.tsx';
import { RescanButton, ShownDomain } from './section.tsx';
import { standingOf, type Step } from './standing.ts';

export function CheckBadge({ check, step }: { check: CheckStateFragment; step?: Step }): ReactNode {
  const { tone, label, reason } = standingOf(check, step);
  return (
    <>
      <Badge tone={tone}>{label}</Badge> <span className="muted">{reason}</span>
    </>
  );
}

export function Checks(): ReactNode {
  const { checks, steps } = use(ShownDomain);
  return (
    <Card title="Scanners">
      <Table
        rows={checks}
        keyOf={({ scanner }) => scanner}
        empty="This server has no scanners."
        columns={{
          Scanner: ({ scanner }) => scanner,
          State: (check) => (
            <CheckBadge check={check} step={steps.find(({ scanner }) => scanner === check.scanner)} />
          ),
          Found: ({ succeededAt }) => <Ago time={succeededAt} />,
          Due: ({ nextDueAt }) => <Ago time={nextDueAt} />,
          Actions: ({ scanner }) => <RescanButton scanner={scanner} />,
        }}
      />
    </Card>
  );
}
