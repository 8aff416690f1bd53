import type { FindingCode } from './recon-findings.ts';
import type { Technology } from './technology.ts';

export const PASSIVE_CHECKS = [
  'RESPONSE',
  'CERTIFICATE',
  'SECURITY_HEADERS',
  'COOKIES',
  'METHODS',
  'DNS',
  'WHOIS',
  'SUBDOMAINS',
  'ROBOTS',
  'SITEMAP',
  'SITEMAP_VS_ROBOTS',
  'META_TAGS',
  'EXTERNAL_RESOURCES',
  'SERVER',
  'WAF',
] as const;
/** These need the operator's setting and a proof of ownership, and their results are private. */
export const ACTIVE_CHECKS = ['PORTS', 'PATHS'] as const;
export const RECON_CHECKS = [...PASSIVE_CHECKS, ...ACTIVE_CHECKS] as const;

export type PassiveCheck = (typeof PASSIVE_CHECKS)[number];
export type ActiveCheck = (typeof ACTIVE_CHECKS)[number];
export type ReconCheckName = (typeof RECON_CHECKS)[number];

export const CHECK_STATES = ['PASSED', 'FLAGGED', 'UNKNOWN', 'NOT_RUN'] as const;
export type CheckState = (typeof CHECK_STATES)[number];

/** The gravest first. */
export const SEVERITIES = ['HIGH', 'MEDIUM', 'LOW', 'INFO'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A finding as it is stored. Its severity and wording follow from the code. */
export interface Observation {
  code: FindingCode;
  evidence: string[];
  seenAt: Date;
}

export interface StoredCheck {
  name: ReconCheckName;
  state: CheckState;
  reasonCode: string | null;
  reason: string | null;
  /** When it last came to PASSED or FLAGGED. */
  concludedAt: Date | null;
  details: string[];
  findings: Observation[];
}

export interface ReconFinding extends Observation {
  check: ReconCheckName;
  severity: Severity;
  title: string;
  remedy: string;
}

export interface ReconCheck extends StoredCheck {
  findings: ReconFinding[];
}

export interface ReconReport {
  foundAt: Date;
  checks: ReconCheck[];
  findings: ReconFinding[];
  technologies: Technology[] | null;
  allowedMethods: string[] | null;
  waf: string | null;
  subdomainCount: number | null;
  subdomains: string[] | null;
  openPorts: number[] | null;
  reachablePaths: string[] | null;
}

export function notRun(name: ReconCheckName, reason: string): StoredCheck {
  return { name, state: 'NOT_RUN', reasonCode: null, reason, concludedAt: null, details: [], findings: [] };
}

export const NEEDS_PROOF = 'This check is only for those who have proved that they own the domain.';
