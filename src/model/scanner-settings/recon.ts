export const RECON_SETTINGS = {};
