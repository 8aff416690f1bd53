import { optional, setting } from './setting.ts';
import { integer, matching, webUrl } from './setting-types.ts';

// prettier-ignore
export const BUSINESS_SETTINGS = {
  placesKey: optional('PLACES_API_KEY', matching(/^[\w-]+$/, 'letters, digits, dashes and underscores'), 'Turns on business searches through the Google Places API, which bills each request.'),
  placesUrl: setting('PLACES_URL', webUrl, 'https://places.googleapis.com/v1/places:searchText', 'The Text Search endpoint of the Places API.'),
  placesDays: setting('PLACES_KEEP_DAYS', integer(0, 3650), '30', 'How long a listing from Places is kept. 0 keeps it for good.'),
  placesPerMinute: setting('PLACES_REQUESTS_PER_MINUTE', integer(1, 60_000), '120', 'The pace of requests to Places, over all processes.'),
  overpassUrl: optional('OVERPASS_URL', webUrl, 'Turns on business searches in OpenStreetMap, such as `https://overpass-api.de/api/interpreter`.'),
  nominatimUrl: optional('NOMINATIM_URL', webUrl, "A Nominatim `/search` endpoint, which turns a place's name into an area for OpenStreetMap searches."),
  osmPerMinute: setting('OSM_REQUESTS_PER_MINUTE', integer(1, 60_000), '4', 'The pace of requests to Overpass and Nominatim together, over all processes.'),
};
