import { type ReactNode, useEffect, useState } from 'react';
import { refreshAll } from '../api/client.ts';
import { mutate } from '../api/use-action.ts';
import { useQuery } from '../api/use-query.ts';
import {
  CancelShortlistScanDocument,
  type DomainFilter,
  ScannersDocument,
  ShortlistEstimateDocument,
  type ShortlistInput,
  ShortlistScansDocument,
  StartShortlistScanDocument,
} from '../generated/operations.ts';
import { ActionButton } from '../ui/buttons.tsx';
import { Await } from '../ui/feedback.tsx';
import { Field, Form, Tick } from '../ui/form.tsx';
import { counted, duration, number, words } from '../ui/format.ts';
import { useSettled } from '../ui/use-settled.ts';

const POLL_MS = 3000;
const SHOWN_AFTER_MS = 600_000;

function Estimate({ input }: { input: ShortlistInput }): ReactNode {
  return (
    <Await loaded={useQuery(ShortlistEstimateDocument, { input })}>
      {({ shortlistEstimate: { domains, isExact, seconds, scansLeft } }) => (
        <p role="status" className="notice">
          {!isExact && 'At least '}
          {counted(domains, 'domain')}. Rough time: {duration(seconds * 1000)}.{' '}
          {scansLeft !== null && `Your plan has ${counted(scansLeft, 'scan')} left today.`}
        </p>
      )}
    </Await>
  );
}

export function ShortlistForm({
  filter,
  suggested,
  close,
}: {
  filter: DomainFilter;
  suggested: string[];
  close: () => void;
}): ReactNode {
  const [scanners, setScanners] = useState([...new Set(suggested)]);
  const [limit, setLimit] = useState('100');
  const settledLimit = Number(useSettled(limit));
  const toggle = (name: string): void =>
    setScanners(scanners.includes(name) ? scanners.filter((other) => other !== name) : [...scanners, name]);
  return (
    <Form
      submit="Start"
      send={() => mutate(StartShortlistScanDocument, { input: { filter, scanners, limit: Number(limit) } })}
      onDone={close}
      onCancel={close}
    >
      <fieldset className="ticks">
        <legend>Scanners</legend>
        <Await loaded={useQuery(ScannersDocument, {})}>
          {(data) =>
            data.scanners.map(({ name, description, unavailableReason }) => (
              <Tick
                key={name}
                label={name}
                title={unavailableReason ?? description}
                disabled={!!unavailableReason && !scanners.includes(name)}
                checked={scanners.includes(name)}
                onChange={() => toggle(name)}
              />
            ))
          }
        </Await>
      </fieldset>
      <Field
        label="Most domains"
        type="number"
        min={1}
        required
        value={limit}
        onChange={(event) => setLimit(event.target.value)}
      />
      {scanners.length > 0 && settledLimit > 0 && (
        <Estimate input={{ filter, scanners, limit: settledLimit }} />
      )}
    </Form>
  );
}

/** Those under way, and those that ended a short while ago. */
export function ShortlistScans(): ReactNode {
  const [isAnyOpen, setAnyOpen] = useState(false);
  const scans =
    useQuery(ShortlistScansDocument, {}, isAnyOpen ? POLL_MS : undefined).data?.shortlistScans.nodes ?? [];
  const hasOpen = scans.some(({ finishedAt }) => !finishedAt);
  useEffect(() => {
    if (isAnyOpen && !hasOpen) refreshAll();
    setAnyOpen(hasOpen);
  }, [hasOpen]);
  return scans
    .filter(({ finishedAt }) => !finishedAt || Date.now() - Date.parse(finishedAt) < SHOWN_AFTER_MS)
    .map((scan) => (
      <div key={scan.id} className="notice row">
        <b>
          {words(scan.state)}: {scan.scanners.join(', ')}
        </b>
        <progress aria-label="Domains scanned" value={scan.total - scan.remaining} max={scan.total} />
        <span className="grow">
          {number(scan.succeeded)} of {number(scan.total)} done, {number(scan.failed)} failed.{' '}
          {scan.secondsLeft !== null && `Time left: ${duration(scan.secondsLeft * 1000)}.`} {scan.stopReason}
        </span>
        {!scan.finishedAt && (
          <ActionButton work={() => mutate(CancelShortlistScanDocument, { id: scan.id })}>
            Cancel
          </ActionButton>
        )}
      </div>
    ));
}
