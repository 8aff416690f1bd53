export const TECH_SETTINGS = {};
