import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { parseAddress } from '../../src/analysis/mail/address.ts';
import type { Suite } from '../conformance.ts';

// What SMTP can carry as it stands. The other categories are errors, or fit only in a message's headers.
const VALID = ['ISEMAIL_VALID_CATEGORY', 'ISEMAIL_DNSWARN', 'ISEMAIL_RFC5321'];
// XML cannot hold control characters, so the file has their pictures.
const CONTROL_PICTURES = 0x2400;

const isemail: Suite = {
  name: 'isemail addresses (valid: the categories VALID, DNSWARN and RFC5321)',

  async run(folder) {
    const xml = parseDocument(await readFile(join(folder, 'isemail-tests.xml'), 'utf8'), { xmlMode: true });
    return DomUtils.getElementsByTagName('test', xml).map((test) => {
      const field = (name: string): string => DomUtils.textContent(DomUtils.getElementsByTagName(name, test));
      const address = field('address').replace(/[\u2400-\u241f]/g, (picture) =>
        String.fromCharCode(picture.charCodeAt(0) - CONTROL_PICTURES),
      );
      const isValid = parseAddress(address) !== null;
      if (isValid === VALID.includes(field('category'))) return null;
      return `${JSON.stringify(address)} is ${field('category')}, but was ${isValid ? 'accepted' : 'refused'}`;
    });
  },
};

export default isemail;
