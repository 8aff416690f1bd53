import { Float, ID, Int, ObjectType } from 'type-graphql';
import { type Fix as FixValue, FIX_AREAS } from '../model/client-report.ts';
import { AlertKindEnum } from './alerts.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Scores } from './portfolio.ts';

const FixAreaEnum = enumOf('FixArea', FIX_AREAS);

@Plain('Time without a probe, or behind a bot challenge, is unmeasured: neither up nor down.')
class Uptime {
  @Optional(() => Float, 'Of the measured time, rounded down. Null when none was measured.') uptimePercent!:
    number | null;
  @Required(() => Float) upSeconds!: number;
  @Required(() => Float) downSeconds!: number;
  @Required(() => Float) unmeasuredSeconds!: number;
}

@Plain("Something to mend, from the range's last Lighthouse and tag audits.")
class Fix {
  @Required(() => String, "Lighthouse's audit id, or a TagProblemCode.") code!: string;
  @Required(() => FixAreaEnum) area!: FixValue['area'];
  @Required(() => String) title!: string;
  @Required(() => [String]) domainNames!: string[];
  @Optional(() => Float, "Lighthouse's estimate on a phone, summed over those sites.") savingsMs!:
    number | null;
  @Optional(() => Float) savingsBytes!: number | null;
}

@Plain()
class ReportIncident {
  @Required(() => ID) id!: string;
  @Required(() => AlertKindEnum) kind!: string;
  @Required(() => String) domainName!: string;
  @Optional(() => String) url!: string | null;
  @Required(() => String) message!: string;
  @Required(() => DateTime) startedAt!: Date;
  @Optional(() => DateTime) resolvedAt!: Date | null;
}

@ObjectType({ simpleResolvers: true })
abstract class ReportFigures {
  @Optional(() => String) group!: string | null;
  @Required(() => Uptime) availability!: Uptime;
  @Required(() => Scores) mobile!: Scores;
  @Required(() => Scores) desktop!: Scores;
  @Optional(() => Float, 'The mean for one uncached load of the home page.') co2Grams!: number | null;
  @Optional(() => Float) transferBytes!: number | null;
  @Required(() => Int, 'Those that were open at any time in the range.') incidentCount!: number;
  @Required(() => [Fix]) topFixes!: Fix[];
}

@Plain()
class SiteReport extends ReportFigures {
  @Required(() => String) name!: string;
}

@Plain('Times are summed over the sites. Scores and carbon are means of the sites that were measured.')
export class ClientReport extends ReportFigures {
  @Required(() => DateTime) from!: Date;
  @Required(() => DateTime, 'No later than now.') to!: Date;
  @Required(() => [SiteReport], 'In order of name.') sites!: SiteReport[];
  @Required(() => [ReportIncident], 'The newest 1,000.') incidents!: ReportIncident[];
}
