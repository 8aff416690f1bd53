import { Float } from 'type-graphql';
import { DateTime } from './date-time.ts';
import { Column, Optional, Plain, Required } from './decorators.ts';

@Plain(
  "Where the site's address is; behind a CDN, that is the CDN. The bundled AS data is CC BY 4.0, from routeviews.org, nro.net and DB-IP (https://db-ip.com).",
)
export class Hosting {
  @Column('hosting_ip_address') @Optional(() => String, 'Null when the name has none.') ipAddress!:
    string | null;
  @Column('country_code') @Optional(() => String, 'ISO 3166-1, such as DE.') countryCode!: string | null;
  @Column('country') @Optional(() => String) country!: string | null;
  @Column('continent_code') @Optional(() => String) continentCode!: string | null;
  @Column('continent') @Optional(() => String) continent!: string | null;
  @Column('region') @Optional(() => String, "The subdivision's code.") region!: string | null;
  @Column('region_name') @Optional(() => String) regionName!: string | null;
  @Column('city') @Optional(() => String, 'Needs a city file.') city!: string | null;
  @Column('postal_code') @Optional(() => String) postalCode!: string | null;
  @Column('lat') @Optional(() => Float) latitude!: number | null;
  @Column('lon') @Optional(() => Float) longitude!: number | null;
  @Column('time_zone') @Optional(() => String, 'Such as Europe/London.') timeZone!: string | null;
  @Column('as_number') @Optional(() => Float, 'Whole, but can pass the range of Int.') asNumber!:
    number | null;
  @Column('as_name') @Optional(() => String) asName!: string | null;
  @Column('isp') @Optional(() => String, "Without an ISP file, the AS's name.") isp!: string | null;
  @Column('org') @Optional(() => String, "Without an ISP file, the AS's name.") organization!: string | null;
  @Column('geo_found_at') @Required(() => DateTime) foundAt!: Date;
}
