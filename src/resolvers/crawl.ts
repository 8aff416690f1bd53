import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Resolver, Root } from 'type-graphql';
import type { CrawlPageRow } from '../core/crawls.ts';
import { FOUND_AT } from '../core/domain-reader.ts';
import { HistoryArgs } from '../schema/audited.ts';
import { type Connection, PageArgs } from '../schema/connections.ts';
import {
  type BrokenLink,
  BrokenLinkConnection,
  Crawl,
  CrawlConnection,
  type CrawledPage,
  CrawledPageConnection,
} from '../schema/crawl.ts';
import { Domain } from '../schema/domain.ts';
import type { Context, Subject } from './context.ts';
import { History } from './history.ts';
import { toConnection } from './results.ts';
import { Section } from './section.ts';

const CURRENT = new Section(FOUND_AT.crawl);
const PAST = new History('crawl');

function toCrawledPage(row: CrawlPageRow): CrawledPage {
  const ifRead = (list: string[]): string[] | null => (row.kind === 'HTML' ? list : null);
  return {
    url: row.url ?? '',
    kind: row.kind ?? 'UNREAD',
    statusCode: row.status_code,
    reason: row.reason,
    redirectChain: row.redirect_chain,
    loadTimeMs: row.page_load_time_ms,
    title: row.title,
    description: row.description,
    canonicalUrl: row.canonical_url,
    hasDuplicateTitle: row.duplicate_meta_titles,
    hasDuplicateDescription: row.duplicate_meta_descriptions,
    internalLinkCount: row.internal_links_count,
    externalLinkCount: row.external_links_count,
    brokenLinkCount: row.broken_links_count,
    uncheckedLinkCount: row.unchecked_links_count,
    imageCount: row.page_images_count,
    imagesWithoutAltCount: row.missing_alt_text_images_count,
    videoCount: row.video_embeds_count,
    iframeCount: row.iframe_embeds_count,
    emails: ifRead(row.emails),
    phones: ifRead(row.phone_numbers),
    smsNumbers: ifRead(row.sms_numbers),
    addresses: ifRead(row.addresses),
  };
}

@Resolver(() => Domain)
export class DomainCrawlResolver {
  @FieldResolver(() => Crawl, { nullable: true })
  crawl(
    @Root() subject: Subject,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Crawl | null> {
    return CURRENT.read(subject, context, info);
  }

  @FieldResolver(() => CrawlConnection, { description: 'Successful crawls, newest first.' })
  crawlHistory(
    @Root() subject: Subject,
    @Args(() => HistoryArgs) args: HistoryArgs,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<Crawl>> {
    return PAST.read(subject, args, context, info);
  }
}

@Resolver(() => Crawl)
export class CrawlResolver {
  @FieldResolver(() => CrawledPageConnection)
  async pages(
    @Root() crawl: Crawl,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { core }: Context,
  ): Promise<Connection<CrawledPage>> {
    return toConnection(await core.crawls.pages(crawl.pages, args), toCrawledPage);
  }

  @FieldResolver(() => BrokenLinkConnection)
  async brokenLinks(
    @Root() crawl: Crawl,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { core }: Context,
  ): Promise<Connection<BrokenLink>> {
    return toConnection(
      await core.crawls.brokenLinks(crawl.brokenLinks, args),
      ({ link }) => link as BrokenLink,
    );
  }
}
