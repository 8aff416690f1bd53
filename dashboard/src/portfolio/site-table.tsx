import { type ReactNode, useEffect, useRef } from 'react';
import type { PortfolioOrder, SiteRowFragment } from '../generated/operations.ts';
import { setParameter } from '../shell/router.tsx';
import { SiteRow } from './site-row.tsx';
import { ROW_PX, useVisibleRows } from './use-visible-rows.ts';

const COLUMNS: { heading: string; className: string; order?: PortfolioOrder; title?: string }[] = [
  { heading: 'Site', className: 'site', order: 'NAME' },
  { heading: 'Status', className: 'from-tablet large' },
  { heading: 'Problems', className: 'from-tablet', order: 'WORST_FIRST' },
  { heading: 'Mobile', className: 'small', order: 'SCORE', title: 'Lighthouse performance on a phone' },
  {
    heading: '30 days',
    className: 'from-tablet large',
    order: 'SCORE_CHANGE',
    title: 'Sorts by the latest drop',
  },
  { heading: 'Desktop', className: 'from-desktop small', title: 'Lighthouse performance on a desktop' },
  { heading: 'Access.', className: 'from-desktop tiny', title: 'Accessibility' },
  { heading: 'SEO', className: 'from-desktop tiny' },
  {
    heading: 'Certificate',
    className: 'from-laptop medium',
    order: 'CERTIFICATE_EXPIRY',
    title: 'Days left',
  },
  { heading: 'Domain', className: 'from-laptop small', order: 'REGISTRATION_EXPIRY', title: 'Days left' },
  { heading: 'Tags', className: 'from-laptop tiny', title: 'Tag problems' },
  { heading: 'Checked', className: 'from-tablet large' },
];

export const ORDERS = COLUMNS.flatMap(({ order }) => order ?? []);

interface Props {
  sites: SiteRowFragment[];
  total: number;
  order: PortfolioOrder;
  selected: ReadonlySet<string>;
  toggle: (name: string) => void;
  toggleAll: () => void;
  /** Told how many rows the scrolling has reached. */
  onReach: (rows: number) => void;
}

function Spacer({ rows }: { rows: number }): ReactNode {
  return (
    rows > 0 && (
      <tr aria-hidden className="spacer" style={{ height: rows * ROW_PX }}>
        <td />
      </tr>
    )
  );
}

/** Only the rows near the window exist; spacers stand in for the rest. */
export function SiteTable({ sites, total, order, selected, toggle, toggleAll, onReach }: Props): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const [start, end] = useVisibleRows(body, total);
  useEffect(() => onReach(end), [end, onReach]);
  const shown = sites.slice(start, end);
  return (
    <table className="sites" aria-label="Tracked sites" aria-rowcount={total + 1}>
      <thead>
        <tr aria-rowindex={1}>
          <th scope="col" className="picks">
            <label className="pick">
              <input
                type="checkbox"
                aria-label="Select all"
                checked={selected.size >= total}
                onChange={toggleAll}
              />
            </label>
          </th>
          {COLUMNS.map((column) => (
            <th
              key={column.heading}
              scope="col"
              className={column.className}
              title={column.title}
              aria-sort={column.order === order ? 'ascending' : undefined}
            >
              {column.order ? (
                <button onClick={() => setParameter('order', column.order ?? null)}>{column.heading}</button>
              ) : (
                column.heading
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody ref={body}>
        <Spacer rows={start} />
        {shown.map((site, offset) => (
          <SiteRow
            key={site.name}
            site={site}
            index={start + offset}
            isSelected={selected.has(site.name)}
            toggle={toggle}
          />
        ))}
        <Spacer rows={total - start - shown.length} />
      </tbody>
    </table>
  );
}
