import 'reflect-metadata';
import type { GraphQLSchema } from 'graphql';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { AccountResolver } from './accounts.ts';
import { AlertChannelResolver } from './alert-channels.ts';
import { AlertRuleResolver } from './alert-rules.ts';
import { AlertResolver, IncidentResolver } from './alerts.ts';
import { CarbonResolver } from './carbon.ts';
import { BusinessResolver, DomainBusinessesResolver } from './businesses.ts';
import { ClassificationResolver } from './classification.ts';
import { CrawlResolver, DomainCrawlResolver } from './crawl.ts';
import { DiscoveryResolver } from './discovery.ts';
import { DomainSectionsResolver } from './domain-sections.ts';
import { CheckResolver, DomainResolver } from './domain.ts';
import { DownloadResolver } from './downloads.ts';
import { JobsResolver } from './jobs.ts';
import { LighthouseResolver } from './lighthouse.ts';
import { DomainPagesResolver, PageResolver } from './pages.ts';
import { ProfileResolver } from './profiles.ts';
import { PlansResolver, PlanStatusResolver } from './plans.ts';
import { ClientReportResolver } from './client-report.ts';
import { PortfolioResolver } from './portfolio.ts';
import { TimelineResolver } from './timeline.ts';
import { ScreenshotResolver } from './screenshot.ts';
import { SeriesResolver } from './series.ts';
import { WorkersResolver } from './workers.ts';
import { WebPageTestResolver } from './webpagetest.ts';
import { RegistrationResolver } from './registration.ts';
import { EmailsResolver } from './emails.ts';
import { HostingResolver } from './hosting.ts';
import { ReconResolver } from './recon.ts';
import { ScanResolver, UserScansResolver } from './scans.ts';
import { SearchResolver } from './search.ts';
import { ExportResolver } from './export.ts';
import { ShortlistResolver } from './shortlists.ts';
import { SuppressionResolver } from './suppression.ts';
import { ExpectedTagsResolver, TagHealthResolver, TagProblemsResolver } from './tags.ts';
import { TechnologiesResolver } from './technologies.ts';
import { ToolResultsResolver } from './tool-results.ts';
import { TrackedDomainResolver, TrackingResolver } from './tracking.ts';

let schema: GraphQLSchema | undefined;

/** It holds no state, so one serves the whole process. */
export function apiSchema(): GraphQLSchema {
  return (schema ??= buildSchemaSync({
    resolvers: [
      AccountResolver,
      AlertChannelResolver,
      AlertResolver,
      AlertRuleResolver,
      IncidentResolver,
      BusinessResolver,
      DomainBusinessesResolver,
      ProfileResolver,
      DomainResolver,
      JobsResolver,
      WorkersResolver,
      DiscoveryResolver,
      DomainSectionsResolver,
      RegistrationResolver,
      HostingResolver,
      EmailsResolver,
      ClassificationResolver,
      CheckResolver,
      LighthouseResolver,
      CarbonResolver,
      ScreenshotResolver,
      WebPageTestResolver,
      SeriesResolver,
      PortfolioResolver,
      TimelineResolver,
      ClientReportResolver,
      PageResolver,
      DomainPagesResolver,
      DownloadResolver,
      ReconResolver,
      ScanResolver,
      UserScansResolver,
      SearchResolver,
      ExportResolver,
      ShortlistResolver,
      SuppressionResolver,
      TagHealthResolver,
      TagProblemsResolver,
      ExpectedTagsResolver,
      TechnologiesResolver,
      ToolResultsResolver,
      TrackingResolver,
      TrackedDomainResolver,
      PlansResolver,
      PlanStatusResolver,
      CrawlResolver,
      DomainCrawlResolver,
    ],
    // type-graphql insists on one, but each subscription brings its own source, which also sees other processes.
    pubSub: {} as PubSub,
    // It would run an introspection at every start; a test does that instead.
    skipCheck: true,
  }));
}
