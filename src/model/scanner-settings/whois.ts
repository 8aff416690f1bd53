export const WHOIS_SETTINGS = {};
