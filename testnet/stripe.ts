import { createHmac } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Handler, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';
import { type Customer, newId, nowSeconds, type Session, StripeAccount } from './stripe-account.ts';

export const STRIPE_KEY = 'sk_test_testnet';
export const STRIPE_WEBHOOK_KEY = 'whsec_testnet';

const LIST = ['customer', 'status', 'limit'];

interface Route {
  /** Without their brackets. Any other is refused. */
  params: string[];
  answer(form: URLSearchParams, id: string): object;
}

class ApiError extends Error {
  readonly reply: Handler;

  constructor(status: number, message: string, more: { code?: string; param?: string; type?: string } = {}) {
    super(message);
    this.reply = json(status, { error: { type: 'invalid_request_error', message, ...more } });
  }
}

function json(status: number, body: object): Handler {
  return send(status, JSON.stringify(body, null, 2), {
    'content-type': 'application/json',
    'request-id': newId('req'),
  });
}

function missing(status: number, kind: string, id: string, param: string): never {
  throw new ApiError(status, `No such ${kind}: '${id}'`, { code: 'resource_missing', param });
}

function required(form: URLSearchParams, param: string): string {
  const value = form.get(param);
  if (value) return value;
  throw new ApiError(400, `Missing required param: ${param}.`, { code: 'parameter_missing', param });
}

/** Unless asked for, canceled subscriptions are left out. */
function list(all: { customer: string; status: string | null }[], form: URLSearchParams): object {
  const [customer, status, limit] = [
    form.get('customer'),
    form.get('status'),
    Number(form.get('limit') ?? 10),
  ];
  if (!(limit >= 1 && limit <= 100)) throw new ApiError(400, 'Invalid limit', { param: 'limit' });
  const found = all
    .filter((one) => customer === null || one.customer === customer)
    .filter((one) => (status === null ? one.status !== 'canceled' : [one.status, 'all'].includes(status)));
  return { object: 'list', data: found.slice(0, limit), has_more: found.length > limit };
}

/** The `Stripe-Signature` header. */
export function stripeSignature(body: string, secret = STRIPE_WEBHOOK_KEY, at = nowSeconds()): string {
  return `t=${at},v1=${createHmac('sha256', secret).update(`${at}.${body}`).digest('hex')}`;
}

/** The part of Stripe's API that sells subscriptions. Its pages are not served: `account` acts for the customer. */
export class StripeServer {
  readonly account = new StripeAccount();
  /** By route, such as `GET /v1/customers/:id`. It is given the true answer, which it may send, delay or drop. */
  readonly faults = new Map<string, (answer: Handler) => Handler>();
  readonly #prices: string[];
  readonly #replays = new Map<string, Handler>();
  #listener: Listener | undefined;

  readonly #routes: Record<string, Route> = {
    'POST /v1/customers': {
      params: ['metadata'],
      answer: (form) =>
        this.account.addCustomer(
          Object.fromEntries([...form].map(([name, value]) => [name.slice('metadata['.length, -1), value])),
        ),
    },
    'GET /v1/customers/:id': {
      params: [],
      answer: (_, id) => {
        const customer =
          this.account.customers.find((one) => one.id === id) ?? missing(404, 'customer', id, 'id');
        return customer.deleted ? { id, object: 'customer', deleted: true } : customer;
      },
    },
    'DELETE /v1/customers/:id': {
      params: [],
      answer: (_, id) => {
        this.account.deleteCustomer((this.#customer(id) ?? missing(404, 'customer', id, 'id')).id);
        return { id, object: 'customer', deleted: true };
      },
    },
    'GET /v1/subscriptions': { params: LIST, answer: (form) => list(this.account.subscriptions, form) },
    'GET /v1/invoices': { params: LIST, answer: (form) => list(this.account.invoices, form) },
    'GET /v1/checkout/sessions': { params: LIST, answer: (form) => list(this.account.sessions, form) },
    'POST /v1/checkout/sessions': {
      params: [
        'mode',
        'customer',
        'client_reference_id',
        'line_items',
        'subscription_data',
        'success_url',
        'cancel_url',
      ],
      answer: (form) => this.#openCheckout(form),
    },
    'POST /v1/checkout/sessions/:id/expire': {
      params: [],
      answer: (_, id) => {
        const session =
          this.account.sessions.find((one) => one.id === id) ??
          missing(404, 'checkout.session', id, 'session');
        if (session.status !== 'open') throw new ApiError(400, 'Only open Checkout Sessions can be expired.');
        return this.account.expire(session);
      },
    },
    'POST /v1/billing_portal/sessions': {
      params: ['customer', 'return_url'],
      answer: (form) => {
        const [id, customer] = [newId('bps'), this.#customerIn(form)];
        const url = `${this.#base}/p/session/${id}`;
        return { id, object: 'billing_portal.session', customer, return_url: form.get('return_url'), url };
      },
    },
  };

  private constructor(prices: string[]) {
    this.#prices = prices;
  }

  static async start(prices: string[]): Promise<StripeServer> {
    const standIn = new StripeServer(prices);
    const serve: Handler = (request, response) =>
      void text(request).then(
        (body) => standIn.#answer(request, body)(request, response),
        () => response.destroy(),
      );
    standIn.#listener = await listen(createServer(serve));
    return standIn;
  }

  get environment(): Record<string, string> {
    return {
      BLUEFROG_STRIPE_URL: this.#base,
      BLUEFROG_STRIPE_KEY: STRIPE_KEY,
      BLUEFROG_STRIPE_WEBHOOK_KEY: STRIPE_WEBHOOK_KEY,
    };
  }

  /** Sends one event to a webhook, and gives the status of the reply. */
  async deliver(
    endpoint: string,
    event: object,
    sign: (body: string) => string = stripeSignature,
  ): Promise<number> {
    const body = JSON.stringify(event, null, 2);
    const headers = { 'content-type': 'application/json; charset=utf-8', 'stripe-signature': sign(body) };
    const response = await fetch(endpoint, { method: 'POST', headers, body });
    await response.arrayBuffer();
    return response.status;
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  get #base(): string {
    return `http://${LOOPBACK}:${this.#listener?.port}`;
  }

  #answer({ method, url = '', headers }: IncomingMessage, body: string): Handler {
    const { pathname, searchParams } = new URL(url, this.#base);
    const [id = ''] = /(?<=\/)(?:cus|cs)_\w+/.exec(pathname) ?? [];
    const name = `${method} ${id ? pathname.replace(id, ':id') : pathname}`;
    if (headers.authorization !== `Bearer ${STRIPE_KEY}`)
      return new ApiError(401, 'Invalid API Key provided').reply;
    const key = method === 'POST' && headers['idempotency-key'];
    const answer =
      (key && this.#replays.get(String(key))) ||
      this.#run(name, method === 'POST' ? new URLSearchParams(body) : searchParams, id);
    if (key) this.#replays.set(String(key), answer);
    return this.faults.get(name)?.(answer) ?? answer;
  }

  #run(name: string, form: URLSearchParams, id: string): Handler {
    try {
      const route = this.#routes[name];
      if (!route) throw new ApiError(404, `Unrecognized request URL (${name}).`);
      const param = [...form.keys()].find((given) => !route.params.includes(given.replace(/\[.*/, '')));
      if (param)
        throw new ApiError(400, `Received unknown parameter: ${param}`, { code: 'parameter_unknown', param });
      return json(200, route.answer(form, id));
    } catch (error) {
      if (error instanceof ApiError) return error.reply;
      throw error;
    }
  }

  #customer(id: string): Customer | undefined {
    return this.account.customers.find((one) => one.id === id && !one.deleted);
  }

  #customerIn(form: URLSearchParams): string {
    const id = required(form, 'customer');
    return (this.#customer(id) ?? missing(400, 'customer', id, 'customer')).id;
  }

  #openCheckout(form: URLSearchParams): Session {
    if (required(form, 'mode') !== 'subscription')
      throw new ApiError(400, 'A recurring price needs the mode `subscription`.', { param: 'mode' });
    const price = required(form, 'line_items[0][price]');
    if (!this.#prices.includes(price)) missing(400, 'price', price, 'line_items[0][price]');
    required(form, 'line_items[0][quantity]');
    const id = newId('cs_test');
    const session: Session = {
      id,
      object: 'checkout.session',
      mode: 'subscription',
      status: 'open',
      payment_status: 'unpaid',
      customer: this.#customerIn(form),
      subscription: null,
      client_reference_id: form.get('client_reference_id'),
      success_url: required(form, 'success_url'),
      url: `${this.#base}/c/pay/${id}`,
    };
    return this.account.addSession(session, price);
  }
}

/** Stripe's answer when the fault is its own, and a retry would not help. */
export const STRIPE_OUTAGE: Handler = (request, response) =>
  new ApiError(500, 'An unknown error occurred', { type: 'api_error' }).reply(
    request,
    response.setHeader('stripe-should-retry', 'false'),
  );
