import { getRow } from '../../datasources/store/rows.ts';
import { users } from '../../datasources/tables/profiles.ts';
import type { Viewer } from '../../model/account.ts';
import { Refusal } from '../../model/errors.ts';
import { requireWriter } from '../access.ts';
import type { Accounts } from '../accounts.ts';
import type { Links, SignedLink } from '../links.ts';
import { actingAs, type DataKinds, type DataParts } from './holdings.ts';

export const ACCOUNT_EXPORT_ROUTE = '/account-export/';
const CHUNK_LENGTH = 64_000;

interface Parts extends DataParts {
  accounts: Accounts;
  links: Links;
  kinds: DataKinds;
}

/** All of a user's data as one JSON file, written as it is downloaded. */
export class AccountExport {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async link(viewer: Viewer): Promise<SignedLink> {
    requireWriter(viewer);
    return this.#parts.links.sign(`${ACCOUNT_EXPORT_ROUTE}${viewer.id}/${await this.#epochOf(viewer.id)}`);
  }

  /** Throws a Refusal before any of the text is made. */
  async open(uid: string, epoch: string, expires: string, signature: string): Promise<AsyncIterable<string>> {
    await this.#parts.links.check(`${ACCOUNT_EXPORT_ROUTE}${uid}/${epoch}`, expires, signature);
    if (epoch !== (await this.#epochOf(uid)))
      throw new Refusal('FORBIDDEN', "This link's account has been deleted, or its sign-ins revoked.");
    return this.#text(uid);
  }

  /** Changes with each revocation, and is not the same for an account made again under the same id. */
  async #epochOf(uid: string): Promise<string | null> {
    const standing = await this.#parts.accounts.standing(uid);
    return standing && !standing.isLocked ? String(standing.signInsAfter) : null;
  }

  async *#text(uid: string): AsyncGenerator<string> {
    const { store, clock, accounts, kinds } = this.#parts;
    const row = await getRow(store, users, { uid });
    const head = {
      exportedAt: new Date(clock.now()),
      account: { ...(await accounts.find(uid)), createdAt: row?.created_at, firstEmail: row?.first_email },
      profile: await accounts.profile(actingAs(uid), uid),
      billing: await accounts.billing(actingAs(uid), uid),
    };
    let text = JSON.stringify(head).slice(0, -1);
    for (const [name, { keeper }] of Object.entries(kinds)) {
      text += `,\n${JSON.stringify(name)}:[`;
      let separator = '\n';
      for await (const record of keeper.allOf(uid)) {
        text += separator + JSON.stringify(record);
        separator = ',\n';
        if (text.length < CHUNK_LENGTH) continue;
        yield text;
        text = '';
      }
      text += ']';
    }
    yield `${text}}\n`;
  }
}
