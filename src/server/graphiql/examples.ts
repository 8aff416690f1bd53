/** GraphiQL's first tab. `example.com` in it is replaced by the domain that suits the server. */
export const EXAMPLES = /* GraphQL */ `
  # Press the play button, and pick an operation.

  # 1. Track a domain. It is scanned now, and again every refreshHours.
  mutation Track {
    domainTrack(input: { names: ["example.com"], refreshHours: 24, group: "My sites" }) {
      trackedDomains {
        domain {
          name
        }
        refreshHours
      }
      userErrors {
        code
        message
        field
      }
    }
  }

  # 2. Watch the results arrive. Lighthouse comes last, after about half a minute.
  subscription Watch {
    domainUpdated(name: "example.com") {
      checks {
        scanner
        outcome
        reason
      }
      availability {
        status
      }
      site {
        title
      }
      lighthouse {
        performanceScore
      }
    }
  }

  # 3. Read what is known. Null means "not known"; the checks say why.
  query Read {
    domain(name: "example.com") {
      name
      availability {
        status
        reason
        finalUrl
        variations {
          url
          statusCode
        }
      }
      dns {
        spf
        dmarc
        acceptsMail
        records {
          type
          value
        }
      }
      certificate {
        issuer
        expiresAt
        problems
      }
      site {
        title
        languages
        emails
        phones
        serverType
        sitemapPageCount
      }
      mobile: lighthouse(device: MOBILE) {
        performanceScore
        performanceSuggestions
      }
      desktop: lighthouse(device: DESKTOP) {
        performanceScore
      }
      checks {
        scanner
        outcome
        reason
        succeededAt
        nextDueAt
      }
    }
  }

  # Who is behind it, and what it is built with.
  query Enriched($name: String! = "example.com") {
    domain(name: $name) {
      availability {
        status
      }
      registration {
        isRegistered
        registrar
        expiresAt
      }
      hosting {
        ipAddress
        countryCode
        asName
      }
      market {
        countryCode
        evidence
      }
      classification {
        siteType
        category
        tags
      }
      technologies {
        name
        version
        evidence
      }
      emailValidations {
        email
        verdict
        reason
      }
      recon {
        checks {
          name
          state
        }
        findings {
          severity
          title
          remedy
        }
      }
      checks {
        scanner
        outcome
        checkedAt
      }
    }
  }

  # Scan again now. Follow the id with scanUpdated(id:) or scan(id:).
  mutation ScanNow {
    scanRequest(input: { domain: "example.com", scanners: ["site", "tls"] }) {
      scan {
        id
        state
        steps {
          scanner
          state
        }
      }
      userErrors {
        code
        message
        field
      }
    }
  }

  # The audits. A browser takes a minute or so for each site; until then a section is null, and checks says why.
  query Audits {
    domain(name: "example.com") {
      checks {
        scanner
        outcome
        reason
      }
      tagHealth {
        consentBanner
        tags {
          vendor
          tagId
          state
        }
        problems {
          code
          message
        }
      }
      carbon {
        rating
        co2Grams
        transferBytes
      }
      lighthouse {
        performanceScore
        report {
          url
        }
      }
      screenshot(device: DESKTOP) {
        image {
          url
        }
      }
      crawl {
        pageCount
        brokenLinks(first: 10) {
          nodes {
            url
            reason
            foundOn
          }
        }
      }
      series(metric: MOBILE_PERFORMANCE_SCORE, bucket: WEEK) {
        at
        value
      }
    }
  }

  # Audit a page of your own choosing, at its domain's interval. Run it again later for the results.
  mutation TrackPage {
    pageTrack(input: { domain: "example.com", urls: ["/shop/"] }) {
      pages {
        url
        isTracked
        checks {
          scanner
          outcome
          reason
        }
        lighthouse {
          performanceScore
        }
      }
      userErrors {
        code
        message
        field
      }
    }
  }

  # All that you track, at a glance.
  query MySites {
    viewer {
      trackedDomains(first: 50) {
        nodes {
          group
          domain {
            name
            availability {
              status
              reason
              isParked
            }
            certificate {
              expiresAt
              problems
            }
            lighthouse {
              performanceScore
              seoScore
            }
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }

  # Live sites, slowest first.
  query SlowSites {
    domainCount(filter: { status: [UP] }) {
      value
      isExact
    }
    domains(filter: { status: [UP] }, orderBy: { field: MOBILE_PERFORMANCE_SCORE }, first: 10) {
      nodes {
        name
        lighthouse {
          performanceScore
        }
      }
    }
  }
`;
