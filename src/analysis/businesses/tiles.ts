import type { Area } from '../../model/business-search.ts';

/** About 100 metres. */
const MIN_DEGREES = 0.001;

/** An area as tiles that do not cross the 180th meridian. */
export function firstTiles(area: Area): Area[] {
  if (area.west < area.east) return [area];
  return [
    { ...area, east: 180 },
    { ...area, west: -180 },
  ].filter(({ west, east }) => west < east);
}

/** None for a tile that is too small to split. */
export function quarters({ south, west, north, east }: Area): Area[] {
  if (Math.max(north - south, east - west) < MIN_DEGREES) return [];
  const [latitude, longitude] = [(south + north) / 2, (west + east) / 2];
  return [
    { south, west, north: latitude, east: longitude },
    { south, west: longitude, north: latitude, east },
    { south: latitude, west, north, east: longitude },
    { south: latitude, west: longitude, north, east },
  ];
}
