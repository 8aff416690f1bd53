import { anyText, matching, webUrl } from './setting-types.ts';
import { optional, setting } from './setting.ts';

// prettier-ignore
export const PLAN_SETTINGS = {
  file: optional('PLANS_FILE', anyText, 'A JSON file of [plans](plans.md). Without it, nothing is limited.'),
  stripeKey: optional('STRIPE_KEY', matching(/^[sr]k_[!-~]+$/, 'a secret or restricted key, which starts with sk_ or rk_'), "Stripe's secret key, to sell plans."),
  stripeWebhookKey: optional('STRIPE_WEBHOOK_KEY', matching(/^whsec_[!-~]+$/, 'a signing secret, which starts with whsec_'), "The signing secret of Stripe's webhook to `/webhooks/stripe`."),
  stripeUrl: setting('STRIPE_URL', webUrl, 'https://api.stripe.com', "The origin of Stripe's API."),
  returnUrl: optional('STRIPE_RETURN_URL', webUrl, "Where users come back to from Stripe's pages. Without it, this server."),
};
