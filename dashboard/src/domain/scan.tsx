import { type ReactNode, useEffect, useState } from 'react';
import { mutate, type Payload } from '../api/use-action.ts';
import { useQuery } from '../api/use-query.ts';
import { useSubscription } from '../api/use-subscription.ts';
import {
  CancelScanDocument,
  RecentScansDocument,
  RequestScanDocument,
  type ScanProgressFragment,
  ScanUpdatedDocument,
} from '../generated/operations.ts';
import { ActionButton } from '../ui/buttons.tsx';
import { Card } from '../ui/layout.tsx';
import { Badge } from '../ui/values.tsx';
import { standingOfStep } from './standing.ts';

const QUICK_SCANNERS = ['probe', 'dns', 'tls', 'site', 'geo', 'tech', 'whois'];
const POLL_MS = 5000;

function isOpen({ state }: { state: string }): boolean {
  return state === 'QUEUED' || state === 'RUNNING';
}

/** The viewer's open scans of a domain, from any tab or client, and those that ended while we watched. */
export function useScans(name: string | undefined): {
  scans: ScanProgressFragment[];
  dismiss: (id: string) => void;
  watch: (id: string) => void;
} {
  const [watched, setWatched] = useState<string[]>([]);
  const [openId, setOpenId] = useState<string>();
  const { data, reload } = useQuery(RecentScansDocument, {}, openId ? POLL_MS : undefined);
  const own = data?.viewer.scans.nodes.filter(({ domain, url }) => domain.name === name && !url) ?? [];
  const openIds = own.filter(isOpen).map(({ id }) => id);
  const watch = (...ids: string[]): void => setWatched((last) => [...new Set([...last, ...ids])]);
  useEffect(() => {
    setOpenId(openIds[0]);
    watch(...openIds);
  }, [openIds.join()]);
  useSubscription(ScanUpdatedDocument, openId ? { id: openId } : null, reload);
  return {
    scans: own.filter((scan) => isOpen(scan) || watched.includes(scan.id)),
    dismiss: (id) => setWatched(watched.filter((other) => other !== id)),
    watch,
  };
}

export function ScanButtons({
  domain,
  onStart,
}: {
  domain: string;
  onStart: (id: string) => void;
}): ReactNode {
  const start = async (scanners?: string[]): Promise<Payload> => {
    const result = await mutate(RequestScanDocument, { input: { domain, scanners } });
    if (result.scan) onStart(result.scan.id);
    return result;
  };
  return (
    <>
      <ActionButton title="The checks that need no browser" work={() => start(QUICK_SCANNERS)}>
        Quick scan
      </ActionButton>
      <ActionButton className="primary" work={() => start()}>
        Scan now
      </ActionButton>
    </>
  );
}

export function ScanProgress({
  scan,
  dismiss,
}: {
  scan: ScanProgressFragment;
  dismiss: () => void;
}): ReactNode {
  const done = scan.steps.filter((step) => !isOpen(step)).length;
  const title = isOpen(scan) ? 'Scanning' : scan.state === 'FINISHED' ? 'Scan finished' : 'Scan cancelled';
  const aside = (
    <>
      <span role="status" className="muted">
        {done} of {scan.steps.length}
      </span>
      {isOpen(scan) ? (
        <ActionButton work={() => mutate(CancelScanDocument, { id: scan.id })}>Cancel</ActionButton>
      ) : (
        <button onClick={dismiss}>Dismiss</button>
      )}
    </>
  );
  return (
    <Card title={title} aside={aside}>
      <progress aria-label="Scanners done" value={done} max={scan.steps.length} />
      <ul className="steps">
        {scan.steps.map((step) => {
          const { tone, label } = standingOfStep(step);
          return (
            <li key={step.scanner}>
              <Badge tone={tone}>{label}</Badge> {step.scanner}
              {step.reason && <small>{step.reason}</small>}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
