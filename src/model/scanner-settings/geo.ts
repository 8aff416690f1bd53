import { setting } from '../setting.ts';
import { anyText, list } from '../setting-types.ts';

// prettier-ignore
export const GEO_SETTINGS = {
  cityFiles: setting('GEO_CITY_FILES', list(anyText), '', 'GeoLite2 or DB-IP city or country `.mmdb` files, asked in order before the bundled country data.'),
  asnFiles: setting('GEO_ASN_FILES', list(anyText), '', 'GeoLite2 or DB-IP ASN or ISP `.mmdb` files, asked in order before the bundled AS data.'),
};
