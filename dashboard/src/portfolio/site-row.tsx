import { memo, type ReactNode } from 'react';
import type { SiteRowFragment } from '../generated/operations.ts';
import { domainPath, Link } from '../shell/router.tsx';
import { Sparkline } from '../ui/charts.tsx';
import { ago } from '../ui/format.ts';
import { Ago, Badge, DaysLeft, Score, Status, Unknown } from '../ui/values.tsx';
import { PROBLEMS } from './problems.ts';

interface Props {
  site: SiteRowFragment;
  index: number;
  isSelected: boolean;
  toggle: (name: string) => void;
}

const SHOWN_AS_STATUS = ['DOWN', 'BLOCKED', 'UNCHECKED'];

function TagProblems({ problems }: { problems: SiteRowFragment['tagProblems'] }): ReactNode {
  if (problems === null) return <Unknown />;
  if (problems.length === 0) return <span className="muted">OK</span>;
  return (
    <span className="score warn" title={problems.map(({ message }) => message).join('\n')}>
      {problems.length}
    </span>
  );
}

function WorstProblem({ name, problems, statusReason }: SiteRowFragment): ReactNode {
  const [worst, ...others] = problems.filter((problem) => !SHOWN_AS_STATUS.includes(problem));
  // A reason mostly starts with the site's name, which the row has already.
  const reason = statusReason?.replace(/^\S+ /, (first) => (first.includes(name) ? '' : first));
  if (!worst) return <small>{reason?.replace(/^./, (first) => first.toUpperCase())}</small>;
  return (
    <>
      <Badge tone={PROBLEMS[worst].tone}>{PROBLEMS[worst].label}</Badge>
      {others.length > 0 && <small>+{others.length}</small>}
    </>
  );
}

export const SiteRow = memo(function SiteRow({ site, index, isSelected, toggle }: Props): ReactNode {
  const labels = site.problems.map((problem) => PROBLEMS[problem].label).join(', ');
  const [worst] = site.problems;
  const belongs = [site.isPaused && 'Paused', site.group].filter(Boolean).join(' · ');
  return (
    <tr aria-rowindex={index + 2} className={isSelected ? 'selected' : undefined}>
      <td>
        <label className="pick">
          <input
            type="checkbox"
            aria-label={`Select ${site.name}`}
            checked={isSelected}
            onChange={() => toggle(site.name)}
          />
        </label>
      </td>
      <th scope="row">
        <Link to={domainPath(site.name)} title={site.name}>
          {site.name}
          <small>
            {worst && (
              <span className={`narrow-only score ${PROBLEMS[worst].tone}`}>
                {labels}
                {belongs && ' · '}
              </span>
            )}
            {belongs}
          </small>
        </Link>
      </th>
      <td className="from-tablet">
        <Status status={site.status} reason={site.statusReason} />
      </td>
      <td className="from-tablet" title={[labels, site.statusReason].filter(Boolean).join('\n')}>
        <WorstProblem {...site} />
      </td>
      <td title={site.scoresCheckedAt ? `Audited ${ago(site.scoresCheckedAt)}` : undefined}>
        <Score {...site.mobile.performance} />
      </td>
      <td className="from-tablet">
        <Sparkline scores={site.sparkline} />
      </td>
      <td className="from-desktop">
        <Score {...site.desktop.performance} />
      </td>
      <td className="from-desktop">
        <Score {...site.mobile.accessibility} />
      </td>
      <td className="from-desktop">
        <Score {...site.mobile.seo} />
      </td>
      <td className="from-laptop">
        <DaysLeft days={site.certificateDaysLeft} warnUnder={14} />
      </td>
      <td className="from-laptop">
        <DaysLeft days={site.registrationDaysLeft} warnUnder={30} />
      </td>
      <td className="from-laptop">
        <TagProblems problems={site.tagProblems} />
      </td>
      <td className="from-tablet muted">
        <Ago time={site.statusCheckedAt} />
      </td>
    </tr>
  );
});
