import mailchecker from 'mailchecker';
import { siteOf } from '../../model/domain-name.ts';

/** Those of the domains that hand out throwaway addresses. The list is large: load it on a worker thread. */
export function disposableAmong(domains: string[]): string[] {
  const listed = mailchecker.blacklist();
  return domains.filter((domain) => {
    // The list holds some public suffixes, which say nothing of the names beneath them.
    const site = siteOf(domain);
    for (let name = domain; name.length > site.length; name = name.replace(/^[^.]*\.?/, '')) {
      if (listed.has(name)) return true;
    }
    return listed.has(site);
  });
}
