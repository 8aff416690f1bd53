import { Int } from 'type-graphql';
import type { FindingCode } from '../model/recon-findings.ts';
import type * as Model from '../model/recon.ts';
import { CHECK_STATES, RECON_CHECKS, SEVERITIES } from '../model/recon.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Technology } from './technology.ts';

const CheckNameEnum = enumOf(
  'ReconCheckName',
  RECON_CHECKS,
  'ROBOTS includes security.txt. PORTS and PATHS are active.',
);
const CheckStateEnum = enumOf(
  'ReconCheckState',
  CHECK_STATES,
  'FLAGGED: it has findings. UNKNOWN: it could not tell, and keeps its earlier findings. NOT_RUN: it is off, or does not apply.',
);
const SeverityEnum = enumOf('ReconSeverity', SEVERITIES);

@Plain()
export class ReconFinding implements Model.ReconFinding {
  @Required(() => String, 'Stable, such as hsts-missing.') code!: FindingCode;
  @Required(() => CheckNameEnum) check!: Model.ReconCheckName;
  @Required(() => SeverityEnum) severity!: Model.Severity;
  @Required(() => String) title!: string;
  @Required(() => [String], 'Up to 10 lines.') evidence!: string[];
  @Required(() => String) remedy!: string;
  @Required(() => DateTime, 'Older than the report when it was kept from an earlier scan.') seenAt!: Date;
}

@Plain()
export class ReconCheck implements Model.ReconCheck {
  @Required(() => CheckNameEnum) name!: Model.ReconCheckName;
  @Required(() => CheckStateEnum) state!: Model.CheckState;
  @Optional(() => String, 'When UNKNOWN.') reasonCode!: string | null;
  @Optional(() => String, 'When UNKNOWN or NOT_RUN.') reason!: string | null;
  @Optional(() => DateTime, 'When it last came to PASSED or FLAGGED.') concludedAt!: Date | null;
  @Required(() => [String], 'What it saw, good or bad: up to 25 lines.') details!: string[];
  @Required(() => [ReconFinding]) findings!: ReconFinding[];
}

@Plain('What the checks of security and hygiene found, with the technologies.')
export class Recon {
  @Required(() => [ReconCheck], 'All 17. The active two are NOT_RUN to those without a standing proof.')
  checks!: ReconCheck[];
  @Required(() => [ReconFinding], 'Of all checks, the gravest first.') findings!: ReconFinding[];
  @Optional(() => [Technology], 'As `Domain.technologies`.') technologies!: Technology[] | null;
  @Optional(() => [String], 'Those that the reply to OPTIONS names.') allowedMethods!: string[] | null;
  @Optional(() => String, 'Also null when the WAF check saw none.') waf!: string | null;
  @Optional(() => Int, 'In unexpired public certificates, without www.') subdomainCount!: number | null;
  @Optional(() => [String], 'The first 500 by name.') subdomains!: string[] | null;
  @Optional(() => [Int], 'Null without a standing proof of ownership.') openPorts!: number[] | null;
  @Optional(() => [String], 'Null without a standing proof of ownership.') reachablePaths!: string[] | null;
  @Required(() => DateTime) foundAt!: Date;
}
