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
  return <span className="score warn" title={problems.map(({ message }) => message).join('\n')}>{problems.length}</span>;
}

export const SiteRow = memo(function SiteRow({ site, index, isSelected, toggle }: Props): ReactNode {
  const problems = site.problems.filter((problem) => !SHOWN_AS_STATUS.includes(problem)).map((problem) => PROBLEMS[problem]);
  const labels = problems.map(({ label }) => label).join(', ');
  return (
    <tr aria-rowindex={index + 2} className={isSelected ? 'selected' : undefined}>
      <td><label className="pick"><input type="checkbox" aria-label={`Select ${site.name}`} checked={isSelected} onChange={() => toggle(site.name)} /></label></td>
      <th scope="row">
        <Link to={domainPath(site.name)} title={site.name}>
          {site.name}
          <small>{[site.isPaused && 'Paused', site.group].filter(Boolean).join(' · ')}<span className="narrow-only">{labels && site.group && ' · '}{labels}</span></small>
        </Link>
      </th>
      <td><Status status={site.status} reason={site.statusReason} /></td>
      <td className="from-tablet" title={labels || (site.statusReason ?? undefined)}>
        {problems.map(({ label, tone }) => <Badge key={label} tone={tone}>{label}</Badge>)}
        <span className="muted">{site.statusReason}</span>
      </td>
      <td title={site.scoresCheckedAt ? `Audited ${ago(site.scoresCheckedAt)}` : undefined}><Score {...site.mobile.performance} /></td>
      <td className="from-tablet"><Sparkline scores={site.sparkline} /></td>
      <td className="from-desktop"><Score {...site.desktop.performance} /></td>
      <td className="from-desktop"><Score {...site.mobile.accessibility} /></td>
      <td className="from-desktop"><Score {...site.mobile.seo} /></td>
      <td className="from-laptop"><DaysLeft days={site.certificateDaysLeft} warnUnder={14} /></td>
      <td className="from-laptop"><DaysLeft days={site.registrationDaysLeft} warnUnder={30} /></td>
      <td className="from-laptop"><TagProblems problems={site.tagProblems} /></td>
      <td className="from-tablet muted"><Ago time={site.statusCheckedAt} /></td>
    </tr>
  );
});
