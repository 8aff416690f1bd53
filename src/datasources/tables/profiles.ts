import type { Role } from '../../model/account.ts';
import { boolean, int, listOf, mapOf, oneOf, text, timestamp } from './column-types.ts';
import { defineTable, ownedBy } from './table.ts';

const keyspace = 'profiles';

export const userProfiles = defineTable({
  keyspace,
  name: 'user_profiles',
  partitionKey: { uid: text },
  columns: ownedBy('accounts', {
    first_name: text,
    last_name: text,
    email: text,
    phone: text,
    payment_preference: text,
    timezone: text,
    avatar_url: text,
    settings: mapOf(text),
    // One cell cannot be paged or edited concurrently, so `tracked_domains` and `user_scans` do this job.
    domains: listOf(text),
    tests: mapOf(text),
  }),
});

export const billingInfo = defineTable({
  keyspace,
  name: 'billing_info',
  partitionKey: { uid: text },
  columns: {
    ...ownedBy('accounts', {
      name: text,
      address: text,
      city: text,
      state: text,
      postal_code: text,
      country: text,
      vat_id: text,
    }),
    ...ownedBy('plans', { plan: text, payment_provider: text, last_payment_date: timestamp }),
  },
});

/** Who watches a domain. */
export const userDomainPrefs = defineTable({
  keyspace,
  name: 'user_domain_prefs',
  partitionKey: { domain: text, tld: text },
  clusteringKey: { uid: text },
  columns: {
    // `refresh_hours` is the interval in effect. Other tools leave it null for the default, so null is not a pause.
    ...ownedBy('tracking', { refresh_hours: int, is_paused: boolean, threshold_score_to_notify: int }),
    ...ownedBy('alerts', { last_notification: timestamp }),
  },
});

/** What a user watches. */
export const trackedDomains = defineTable({
  keyspace,
  name: 'tracked_domains',
  partitionKey: { uid: text },
  clusteringKey: { name: text },
  columns: ownedBy('tracking', {
    refresh_hours: int,
    group_name: text,
    is_paused: boolean,
    threshold_score_to_notify: int,
    tracked_at: timestamp,
    is_over_limit: boolean,
    floor_hours: int,
    max_pages: int,
  }),
});

export const users = defineTable({
  keyspace,
  name: 'users',
  partitionKey: { uid: text },
  columns: ownedBy('accounts', {
    role: oneOf<Role>(),
    created_at: timestamp,
    first_email: text,
    sign_ins_after: timestamp,
    locked_at: timestamp,
  }),
});

/** Names that only one holder may take, such as an account's email address. */
export const uniqueNames = defineTable({
  keyspace,
  name: 'unique_names',
  partitionKey: { kind: text, name: text },
  columns: ownedBy('accounts', { revision: text, holder: text }),
});

const apiKeyColumns = {
  name: text,
  read_only: boolean,
  group_name: text,
  created_at: timestamp,
  expires_at: timestamp,
};

export const apiKeys = defineTable({
  keyspace,
  name: 'api_keys',
  partitionKey: { token_hash: text },
  columns: ownedBy('accounts', { uid: text, id: text, ...apiKeyColumns }),
});

export const userApiKeys = defineTable({
  keyspace,
  name: 'user_api_keys',
  partitionKey: { uid: text },
  clusteringKey: { id: text },
  columns: ownedBy('accounts', { token_hash: text, ...apiKeyColumns }),
});
