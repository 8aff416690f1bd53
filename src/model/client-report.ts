import type { Incident } from './alerts.ts';
import type { Uptime } from './availability.ts';
import type { Scores } from './portfolio.ts';

export const REPORT_LIMITS = { days: 366, sites: 5000, incidents: 1000, fixes: 10, fixesOfSite: 3 };

export const FIX_AREAS = ['TAGS', 'PERFORMANCE', 'ACCESSIBILITY', 'BEST_PRACTICES', 'SEO'] as const;

export interface Fix {
  code: string;
  area: (typeof FIX_AREAS)[number];
  title: string;
  domainNames: string[];
  savingsMs: number | null;
  savingsBytes: number | null;
}

/** What a report says of one site, and of all together. */
export interface ReportFigures {
  availability: Uptime;
  mobile: Scores;
  desktop: Scores;
  co2Grams: number | null;
  transferBytes: number | null;
  incidentCount: number;
  topFixes: Fix[];
}

export interface SiteReport extends ReportFigures {
  name: string;
  group: string | null;
}

export interface ReportRequest {
  group?: string | null;
  from: Date;
  to: Date;
}

export interface ClientReport extends ReportFigures, Required<ReportRequest> {
  sites: SiteReport[];
  incidents: Incident[];
}
