export const ROLES = ['ADMIN', 'MEMBER'] as const;
export type Role = (typeof ROLES)[number];

export interface User {
  id: string;
  role: Role;
}

/** Who is asking, as narrowed by the key they used. */
export interface Viewer extends User {
  /** Null for the admin token in the settings, and for commands. */
  keyId: string | null;
  readOnly: boolean;
  /** When set, the key reads this group's tracked domains and nothing else. */
  group: string | null;
}

export interface ApiKey {
  id: string;
  name: string;
  readOnly: boolean;
  group: string | null;
  createdAt: Date | null;
}

export interface Profile {
  firstName: string | null;
  lastName: string | null;
  email: string | null;
  phone: string | null;
  paymentPreference: string | null;
}

export interface BillingAddress {
  name: string | null;
  address: string | null;
  city: string | null;
  state: string | null;
  postalCode: string | null;
  country: string | null;
}

export interface Billing extends BillingAddress {
  plan: string | null;
}

export interface TrackedDomain {
  name: string;
  refreshHours: number;
  group: string | null;
  /** A paused watcher causes no scans and gets no alerts. */
  isPaused: boolean;
  /** From 0 to 100. */
  thresholdScoreToNotify: number | null;
}
