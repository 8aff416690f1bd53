type Kind = readonly [severity: 'HIGH' | 'MEDIUM' | 'LOW' | 'INFO', title: string, remedy: string];

/** Every recon finding. Codes are stable: add to them, never rename or remove one. */
// prettier-ignore
export const FINDINGS = {
  'site-down': ['HIGH', 'The home page does not load.', 'Check the DNS records and the web server.'],
  'host-not-served': ['LOW', 'Only one of the bare and the www host works.', 'Serve both hosts, and redirect one to the other.'],
  'http-not-redirected': ['MEDIUM', 'The site is served over plain HTTP.', 'Redirect every http URL to https.'],
  'https-downgraded': ['MEDIUM', 'An https URL redirects to plain HTTP.', 'Use https in every redirect.'],
  'redirect-chain-long': ['LOW', 'The home page is more than three redirects away.', 'Redirect straight to the final URL.'],

  'https-missing': ['HIGH', 'The site has no HTTPS.', 'Get a certificate and serve the site on port 443.'],
  'certificate-expired': ['HIGH', 'The certificate has expired.', 'Renew it, and automate renewal.'],
  'certificate-not-yet-valid': ['HIGH', 'The certificate is not valid yet.', 'Serve the earlier certificate until this one starts.'],
  'certificate-wrong-host': ['HIGH', 'The certificate does not cover the host.', 'Have it reissued with this host among its names.'],
  'certificate-self-signed': ['HIGH', 'The certificate is self-signed.', 'Use one from a public authority.'],
  'certificate-untrusted': ['HIGH', 'The certificate is not from a trusted authority.', 'Use one from a public authority.'],
  'certificate-incomplete-chain': ['MEDIUM', 'The certificate is sent without its intermediate.', 'Configure the server with the full chain.'],
  'certificate-expiring': ['MEDIUM', 'The certificate is about to expire.', 'Renew it, and check that automatic renewal works.'],
  'tls-obsolete': ['MEDIUM', 'The server offers nothing newer than TLS 1.1.', 'Enable TLS 1.2 and 1.3.'],
  'tls-no-forward-secrecy': ['LOW', 'The agreed cipher has no forward secrecy.', 'Enable TLS 1.3, or prefer ECDHE ciphers.'],

  'hsts-missing': ['MEDIUM', 'Browsers are not told to keep to HTTPS.', 'Send Strict-Transport-Security: max-age=31536000.'],
  'hsts-short': ['LOW', 'HSTS lasts under 180 days.', 'Raise max-age to 31536000.'],
  'csp-missing': ['LOW', 'There is no Content-Security-Policy header.', 'Send a policy that names where scripts may come from.'],
  'framing-allowed': ['LOW', 'Any site may show this one in a frame.', "Send X-Frame-Options: SAMEORIGIN, or a policy with frame-ancestors 'self'."],
  'nosniff-missing': ['LOW', 'Browsers may guess content types.', 'Send X-Content-Type-Options: nosniff.'],
  'referrer-policy-missing': ['INFO', 'There is no Referrer-Policy header.', 'Send Referrer-Policy: strict-origin-when-cross-origin.'],
  'xss-filter-enabled': ['INFO', 'X-XSS-Protection turns on a filter that browsers have withdrawn.', 'Remove the header or send 0, and rely on a Content-Security-Policy.'],

  'cookie-not-secure': ['MEDIUM', 'Cookies may be sent over plain HTTP.', 'Set the Secure attribute.'],
  'cookie-not-httponly': ['LOW', 'Scripts can read cookies.', 'Set HttpOnly on each cookie that scripts do not need.'],
  'cookie-no-samesite': ['LOW', 'Cookies have no SameSite rule.', 'Set SameSite=Lax or Strict.'],

  'method-trace': ['LOW', 'The server offers to echo requests.', 'Turn TRACE and TRACK off.'],
  'method-write': ['MEDIUM', 'The home page offers methods that change content.', 'Turn them off, or check that they need a sign-in.'],

  'dns-name-missing': ['HIGH', 'The name does not exist in DNS.', 'Check the registration and the name servers.'],
  'dns-single-name-server': ['LOW', 'The zone has one name server.', 'Add a second, on another network.'],
  'caa-missing': ['INFO', 'Any authority may issue certificates for the name.', 'Publish a CAA record that names yours.'],
  'spf-missing': ['MEDIUM', 'There is no SPF record.', 'Publish one; v=spf1 -all if the domain sends no mail.'],
  'spf-multiple': ['MEDIUM', 'There are several SPF records, so none counts.', 'Merge them into one.'],
  'spf-allows-all': ['HIGH', 'SPF lets anyone send as the domain.', 'End the record with -all or ~all.'],
  'dmarc-missing': ['MEDIUM', 'There is no DMARC record.', 'Publish one at _dmarc, and work up to p=reject.'],
  'dmarc-invalid': ['MEDIUM', 'The DMARC record is invalid or repeated.', 'Publish one record, with a p tag.'],
  'dmarc-not-enforced': ['LOW', 'DMARC only monitors.', 'Move to p=quarantine or p=reject.'],

  'domain-unregistered': ['HIGH', 'The domain is not registered.', 'Register it before someone else does.'],
  'domain-expired': ['HIGH', 'The registration has expired.', 'Renew it with the registrar now.'],
  'domain-expiring': ['MEDIUM', 'The registration ends within 30 days.', 'Renew it, and turn on automatic renewal.'],
  'domain-on-hold': ['HIGH', 'The domain is suspended or being deleted.', 'Contact the registrar.'],

  'subdomain-sensitive': ['LOW', 'Public certificates name hosts that look internal.', 'Check that each needs a sign-in, or take it down.'],

  'robots-txt-missing': ['INFO', 'There is no robots.txt.', 'Publish one that names the sitemap.'],
  'robots-txt-blocks-all': ['MEDIUM', 'robots.txt shuts search engines out of the home page.', 'Remove the rule, unless the site is meant to stay unlisted.'],
  'security-txt-missing': ['INFO', 'There is no security.txt.', 'Publish /.well-known/security.txt with Contact and Expires (RFC 9116).'],
  'security-txt-stale': ['LOW', 'security.txt has expired, or has no valid Expires.', 'Review it, and set Expires to under a year ahead.'],
  'sitemap-missing': ['LOW', 'No sitemap lists any page.', 'Publish /sitemap.xml, and name it in robots.txt.'],
  'sitemap-lists-blocked-pages': ['LOW', 'The sitemap lists pages that robots.txt hides.', 'Drop them from the sitemap, or allow them.'],

  'meta-noindex': ['MEDIUM', 'The home page asks not to be indexed.', 'Remove noindex, unless the site is meant to stay unlisted.'],
  'meta-basics-missing': ['LOW', 'The home page lacks a title, description or viewport.', 'Add the missing tags.'],
  'meta-social-missing': ['INFO', 'The home page lacks tags for link previews.', 'Add the missing Open Graph and Twitter tags.'],

  'mixed-content': ['MEDIUM', 'An https page loads resources over plain HTTP.', 'Load them over https.'],
  'script-without-integrity': ['LOW', 'Scripts from other sites are not pinned.', 'Add an integrity attribute where the file is fixed, or host it yourself.'],

  'server-version-disclosed': ['LOW', "The Server header gives the server's version.", 'Hide it: server_tokens off in nginx, ServerTokens Prod in Apache.'],
  'platform-disclosed': ['LOW', 'Headers name the software behind the site.', 'Remove these headers.'],
  'server-header-disagrees': ['INFO', 'The Server header names one web server, and other signs another.', 'A proxy is likely in front. Keep both servers patched.'],
  'waf-not-seen': ['INFO', 'No web application firewall shows in the reply.', 'Consider one if the site takes sign-ins or payments. Some leave no trace.'],

  'port-ftp-open': ['MEDIUM', 'The FTP port is open.', 'Close it and use SFTP: FTP sends passwords in the clear.'],
  'port-ssh-open': ['INFO', 'The SSH port is open.', 'Allow keys only, and limit who can reach it.'],
  'port-8080-open': ['LOW', 'A second web port is open.', 'Close it, unless what runs there is meant to be public.'],
  'path-git-exposed': ['HIGH', 'The Git repository can be downloaded.', 'Remove .git from the web root, and change every secret that it ever held.'],
  'path-listing': ['HIGH', 'Folders list their files.', 'Turn directory listings off, and review what they showed.'],
  'path-sensitive': ['MEDIUM', 'Paths with private-sounding names are open to all.', 'Remove them, or put them behind a sign-in.'],
  'path-sign-in': ['INFO', 'A sign-in or admin page is at a usual path.', 'Require a second factor, and limit attempts.'],
} as const satisfies Record<string, Kind>;

export type FindingCode = keyof typeof FINDINGS;
