import { Fragment, type ReactNode } from 'react';
import { setParameter } from '../shell/router.tsx';
import { Unknown } from './values.tsx';

interface Titled {
  title: string;
  children?: ReactNode;
}

export function ScreenHeading({ title, note, children }: Titled & { note?: ReactNode }): ReactNode {
  return (
    <div className="row heading">
      <title>{`${title} · Blue Frog`}</title>
      <h1>{title}</h1>
      <span className="muted grow row">{note}</span>
      <div className="row">{children}</div>
    </div>
  );
}

export function Card({ title, aside, children }: Titled & { aside?: ReactNode }): ReactNode {
  return (
    <section className="card stack" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Titled): ReactNode {
  return (
    <div className="card empty stack">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Null shows as not known. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value ?? <Unknown />}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

interface TableProps<Row> {
  rows: readonly Row[];
  /** By heading. The heading `Actions` is for screen readers only. */
  columns: Record<string, (row: Row) => ReactNode>;
  keyOf?: (row: Row) => string;
  empty: string;
}

/** On a phone each row becomes a block, with the headings beside its values. */
export function Table<Row>({ rows, columns, keyOf, empty }: TableProps<Row>): ReactNode {
  if (rows.length === 0) return <p className="muted">{empty}</p>;
  return (
    <table className="folding">
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading} scope="col">
              <span className={heading === 'Actions' ? 'unseen' : undefined}>{heading}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading} data-heading={heading}>
                <div>{cell(row) ?? <Unknown />}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Keeps the choice in the address. The first tab is the default. */
export function Tabs({
  tabs,
  chosen,
}: {
  tabs: Record<string, ReactNode>;
  chosen: string | null;
}): ReactNode {
  const names = Object.keys(tabs);
  const current = names.find((name) => name.toLowerCase() === chosen) ?? names[0] ?? '';
  return (
    <>
      <nav className="tabs" aria-label="Sections">
        {names.map((name, index) => (
          <button
            key={name}
            aria-current={name === current}
            onClick={() => setParameter('tab', index ? name.toLowerCase() : null)}
          >
            {name}
          </button>
        ))}
      </nav>
      <Fragment key={current}>{tabs[current]}</Fragment>
    </>
  );
}
