export const EMAILS_SETTINGS = {};
