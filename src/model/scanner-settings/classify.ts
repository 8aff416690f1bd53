export const CLASSIFY_SETTINGS = {};
