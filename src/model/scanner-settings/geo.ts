export const GEO_SETTINGS = {};
