import { Float, InputType, Int } from 'type-graphql';
import type { SiteStatus } from '../model/findings.ts';
import { PORTFOLIO_ORDERS, SITE_PROBLEMS, type SiteProblem } from '../model/portfolio.ts';
import { SiteStatusEnum } from './availability.ts';
import { PageInfo } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { TagProblem } from './tags.ts';

const SiteProblemEnum = enumOf('SiteProblem', SITE_PROBLEMS, 'Listed worst first.');
export const PortfolioOrderEnum = enumOf(
  'PortfolioOrder',
  PORTFOLIO_ORDERS,
  'Lowest or soonest first, and unknown last. The score is mobile performance.',
);

@InputType({ description: 'Its fields are joined by AND.' })
export class PortfolioFilter {
  @Optional(() => String) group?: string | null;
  @Optional(() => String, "Part of the site's name or group, in any letter case, or a pasted URL.") text?:
    string | null;
  @Optional(() => [SiteStatusEnum], 'Any of these.') status?: SiteStatus[] | null;
  @Optional(() => [SiteProblemEnum], 'Any of these.') problems?: SiteProblem[] | null;
  @Optional(() => Boolean) hasProblems?: boolean | null;
  @Optional(() => Boolean) isPaused?: boolean | null;
}

@Plain()
export class Score {
  @Required(() => Float, 'From 0 to 100. In a report, the mean.') value!: number;
  @Optional(
    () => Float,
    'Since the audit before; in a report, from its first audit to its last. Null with only one.',
  )
  change!: number | null;
}

@Plain("Lighthouse's scores of the home page. Each is null when it was not measured.")
export class Scores {
  @Optional(() => Score) performance!: Score | null;
  @Optional(() => Score) accessibility!: Score | null;
  @Optional(() => Score) bestPractices!: Score | null;
  @Optional(() => Score) seo!: Score | null;
}

@Plain('How a tracked site stands. Each `CheckedAt` is when those values were found, and null before that.')
export class PortfolioSite {
  @Required(() => String) name!: string;
  @Optional(() => String) group!: string | null;
  @Required(() => Int, "In effect: no shorter than the plan's.") refreshHours!: number;
  @Required(() => Boolean) isPaused!: boolean;
  @Required(() => [SiteProblemEnum], 'Worst first.') problems!: SiteProblem[];
  @Optional(() => SiteStatusEnum) status!: SiteStatus | null;
  @Optional(() => String) statusReason!: string | null;
  @Optional(() => DateTime) statusCheckedAt!: Date | null;
  @Required(() => Scores) mobile!: Scores;
  @Required(() => Scores) desktop!: Scores;
  @Optional(() => DateTime) scoresCheckedAt!: Date | null;
  @Optional(() => Int, 'Whole days; negative once expired.') certificateDaysLeft!: number | null;
  @Optional(() => DateTime) certificateCheckedAt!: Date | null;
  @Optional(() => Int, 'Whole days; negative once expired.') registrationDaysLeft!: number | null;
  @Optional(() => DateTime) registrationCheckedAt!: Date | null;
  @Optional(() => [TagProblem], 'Null until the tags have been audited.') tagProblems!: TagProblem[] | null;
  @Optional(() => DateTime) tagsCheckedAt!: Date | null;
}

@Plain()
class PortfolioSiteEdge {
  @Required(() => String) cursor!: string;
  @Required(() => PortfolioSite) node!: PortfolioSite;
}

@Plain()
class ProblemCount {
  @Required(() => SiteProblemEnum) problem!: SiteProblem;
  @Required(() => Int) count!: number;
}

@Plain()
export class PortfolioConnection {
  @Required(() => [PortfolioSite]) nodes!: PortfolioSite[];
  @Required(() => [PortfolioSiteEdge]) edges!: PortfolioSiteEdge[];
  @Required(() => PageInfo) pageInfo!: PageInfo;
  @Required(() => Int, 'The sites that match the filter.') totalCount!: number;
  @Required(() => [ProblemCount], 'How many of them have each problem.') problemCounts!: ProblemCount[];
}
