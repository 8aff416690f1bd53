import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dateOrderOf, decodeWhois, registryQuery } from '../../../src/analysis/registration/dialects.ts';
import { readIanaReferral, readWhois } from '../../../src/analysis/registration/whois.ts';

const read = (name: string, reply: string) => readWhois(reply, name, dateOrderOf(name));
const day = (text: string) => new Date(text);
const NS = ['ns1.host.test', 'ns2.host.test'];

describe('records', () => {
  it.each([
    [
      'frog.co.uk',
      '  Domain name:\n    frog.co.uk\n\n  Registrar:\n    Pond Ltd [Tag = POND]\n    URL: https://pond.test\n\n  Relevant dates:\n    Registered on: 14-Feb-1999\n    Expiry date:  14-Feb-2031\n\n  Name servers:\n    ns1.host.test  2001:db8::1\n    ns2.host.test\n\n  WHOIS lookup made at 10:00:00 01-Jan-2030',
      {
        registrar: 'Pond Ltd',
        registeredAt: day('1999-02-14'),
        expiresAt: day('2031-02-14'),
        nameServers: NS,
      },
    ],
    [
      'frog.be',
      'Domain:\tfrog.be\nStatus:\tNOT AVAILABLE\nRegistered:\tTue Dec 12 2000\n\nRegistrar:\n\tName:\tPond NV\n\nNameservers:\n\tns1.host.test\n\tns2.host.test\n',
      { registrar: 'Pond NV', registeredAt: day('2000-12-12'), nameServers: NS },
    ],
    [
      'frog.im',
      'Domain Name:\tfrog.im\nExpiry Date: 05/11/2031 00:00:00\n',
      { expiresAt: day('2031-11-05') },
    ],
    [
      'frog.example',
      'Domain: frog.example\nCreated: 12/18/2001\nExpires: 05/11/2031\n',
      { expiresAt: day('2031-05-11') },
    ],
    [
      'frog.jp',
      '[Domain Name]  FROG.JP\n[Name Server]  ns1.host.test\n[Created on]  2005/05/30\n[Expires on]  2031/05/31\n[Status]  Active',
      { registeredAt: day('2005-05-30'), expiresAt: day('2031-05-31'), statuses: ['ok'] },
    ],
    [
      'frog.cz',
      'domain: frog.cz\nregistrar: REG-POND\nexpire: 22.07.2031\n\ncontact: ANNA\ncreated: 01.01.2011\n\nnsset: POND\nnserver: ns1.host.test (192.0.2.1)\nnserver: ns2.host.test\ncreated: 02.02.2012',
      { registrar: 'REG-POND', registeredAt: null, expiresAt: day('2031-07-22'), nameServers: NS },
    ],
    [
      'frog.pl',
      'DOMAIN NAME: frog.pl\nnameservers: ns1.host.test. [192.0.2.1]\n    ns2.host.test.\ncreated: 2002.09.19 00:00:00\nrenewal date: 2031.09.18 00:00:00\n\nREGISTRAR:\nPond sp. z o.o.\nul. Stawowa 1',
      { registrar: 'Pond sp. z o.o.', expiresAt: day('2031-09-18'), nameServers: NS },
    ],
    [
      'frog.com.tr',
      '** Domain Name: frog.com.tr\n\n** Registrar:\nOrganization Name\t: Pond AS\n\n** Domain Servers:\nns1.host.test\nns2.host.test\n\n** Additional Info:\nCreated on..............: 2001-Aug-23.\nExpires on..............: 2031-Aug-22.',
      {
        registrar: 'Pond AS',
        registeredAt: day('2001-08-23'),
        expiresAt: day('2031-08-22'),
        nameServers: NS,
      },
    ],
    [
      'frog.edu',
      'Domain Name: FROG.EDU\n\nDomain record activated:    10-Apr-1985\nDomain record last updated: 01-Jun-2029\nDomain expires:             31-Jul-2031',
      { registeredAt: day('1985-04-10'), changedAt: day('2029-06-01'), expiresAt: day('2031-07-31') },
    ],
    [
      'frog.ch',
      'Domain name\tfrog.ch\n\nRegistrar\tPond AG\n\nName servers\nns1.host.test\nns2.host.test\n\nFirst registration date\t31 May 1999',
      { registrar: 'Pond AG', registeredAt: day('1999-05-31'), nameServers: NS },
    ],
    ['xn--bckerei-muster-5hb.de', 'Domain: bäckerei-muster.de\nStatus: connect\n', { statuses: ['connect'] }],
    [
      'frog.pf',
      'Status : active\nCreated (JJ/MM/AAAA) : 05/11/2010\nExpire (JJ/MM/AAAA) : 05/11/2031\nRegistrar Compagnie Name : Pond',
      { registrar: 'Pond', registeredAt: day('2010-11-05'), expiresAt: day('2031-11-05') },
    ],
    [
      'frog.vn',
      'Domain : frog.vn\nIssue Date : 05/11/2010\nExpired Date : 05/11/2031\nDNS : ns1.host.test, ns2.host.test',
      { registeredAt: day('2010-11-05'), expiresAt: day('2031-11-05'), nameServers: NS },
    ],
    [
      'frog.my',
      'a [Domain Name] frog.my\nc [Record Created] 13-MAY-2009\nd [Record Expired] 13-MAY-2031',
      { registeredAt: day('2009-05-13'), expiresAt: day('2031-05-13') },
    ],
    [
      'frog.ac.uk',
      'Domain:\n\tfrog.ac.uk\n\nEntry created:\n\tWednesday 17th September 2003\n',
      { registeredAt: day('2003-09-17') },
    ],
    [
      'frog.tn',
      'Domain name...: frog.tn\n\nOwner Contact\nName...: anna.frog.tn\n\nDNS servers\nName...: ns1.host.test.\nName...: ns2.host.test.',
      { nameServers: NS },
    ],
    [
      'frog.kg',
      'Record created: Tue Feb 10 00:00:00 2004\n\nName servers in the listed order:\n\nNS1.HOST.TEST\nNS2.HOST.TEST',
      { nameServers: NS },
    ],
    [
      'frog.uz',
      'Domain Name: FROG.UZ\nName Server: ns1.host.test.\nName Server: ns2.host.test.\nName Server: not.defined.',
      { nameServers: NS },
    ],
    [
      'frog.sk',
      'Domain: frog.sk\nEPP Status: clientHold, inactive',
      { statuses: ['clientHold', 'inactive'] },
    ],
    ['frog.de', 'Domain: frog.de\nStatus: failed\n', { statuses: ['failed'] }],
    ['frog.nl', 'Domain name: frog.nl\nStatus: in quarantine\n', { statuses: ['in quarantine'] }],
    [
      'frog.com',
      'Domain Name: FROG.COM\nRegistrar WHOIS Server: whois.pond.test\nRegistrar Registration Expiration Date: 2031-01-01\nRegistrar:\n\nSee our terms.\nIf the limit is exceeded you will see\nNo match',
      {
        registrar: null,
        expiresAt: null,
        registrarExpiresAt: day('2031-01-01'),
        referral: 'whois.pond.test',
      },
    ],
  ])('reads the layout of %s', (name, reply, record) => {
    expect(read(name, reply)).toMatchObject({ kind: 'registered', record });
  });
});

describe('notices', () => {
  const notices = {
    'not-registered': [
      'No match for "FROG.TEST".',
      'Domain: frog.test\nStatus: free',
      'Domain:\tfrog.test\nStatus:\tAVAILABLE',
      '%ERROR:101: no entries found',
      '% No entries found for the selected source(s).',
      'domain "frog.test" not found.',
      'frog.test is free',
      'No_Se_Encontro_El_Objeto/Object_Not_Found',
      '%ERROR:103: Domain is not registered',
      'query_status: 220 Available',
      'Not found: frog.test',
      'Sorry, but domain: "frog.test", not found in database',
      'Domain: frog.test\nStatus: Not Registered, and may be available if valid',
      'The queried object does not exist: DOMAIN NOT FOUND\nAll rights\nreserved.',
    ],
    throttled: [
      'WHOIS LIMIT EXCEEDED - SEE WWW.PIR.ORG/WHOIS FOR DETAILS',
      '% Error: 55000000002 Connection refused; access control limit reached.',
      'Too many requests',
      'You are being rate limited',
      'whois.nic.test: only 1 request per second allowed, try again later',
      '% Query rate limit exceeded. Reduced information.\ndomain: frog.test\nnserver: ns1.host.test',
      '%% Too many connections',
      'request limit exceeded',
      'daily whois-limit exceeded for client',
      'You have exceeded your quota of queries.',
      'No match for "FROG.TEST".\nQuery rate limit exceeded',
    ],
    refused: ['Requests of this client are not permitted.', '%ERROR:201: access denied'],
    'not-published': ['TLD is not supported.'],
    unclear: [
      '',
      '<html><title>404</title>\nNot Found\n</html>',
      'No match for "OTHER.TEST".',
      'Domain Name: other.test\nCreation Date: 2001-01-01',
      'Domain: frog.test\nStatus: invalid',
      'Domain: frog.test\nStatus: reserved',
      'Database error\nNo entries found',
      'We make no promise that a name is\navailable.',
      'Domain: frog.test\nRegistrar: Pond\nNot found',
      'Domain: frog.test',
      'Domain: frog.test\nStatus: parked\nNo data found',
      'Domain: frog.test\nHolder: Anna\nNo data found',
      'Domain: frog.test\nCreated: 5 de marzo de 2010\nNo records found',
      'Domain: frog.test\n\nName servers:\n  No records found',
      'Domain: frog.test\nAvailable:',
      '% Error: could not connect to database\n% No entries found.',
      'The server is under maintenance.\nNo match for "frog.test"',
    ],
  };
  it.each(Object.entries(notices).flatMap(([kind, replies]) => replies.map((reply) => [reply, kind])))(
    'takes %j as %s',
    (reply, kind) => expect(read('frog.test', reply).kind).toBe(kind),
  );

  it('does not take words in the name for a notice', () => {
    expect(read('limit-exceeded.test', 'No match for "LIMIT-EXCEEDED.TEST".').kind).toBe('not-registered');
  });

  it('never calls a record free, whatever surrounds it', () => {
    const noise = fc.array(
      fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...Object.values(notices).flat())),
    );
    fc.assert(
      fc.property(noise, noise, (before, after) => {
        const reply = [...before, '', 'Domain Name: frog.test', 'Creation Date: 2001-01-01', ...after].join(
          '\n',
        );
        expect(read('frog.test', reply).kind).toBe('registered');
      }),
      { seed: 1 },
    );
  });
});

it("tells IANA's lack of a server from a reply that says nothing", () => {
  expect(readIanaReferral('refer: whois.nic.test\n', 'test')).toBe('whois.nic.test');
  expect(readIanaReferral('domain: ES\n\nwhois:\n\nsource: IANA\n', 'es')).toBeNull();
  expect(readIanaReferral('% This query returned 0 objects.\n', 'zz')).toBeNull();
  expect(readIanaReferral('domain: ES\n', 'es')).toBeUndefined();
});

it("asks in each registry's form, and decodes its bytes", () => {
  expect(registryQuery('whois.verisign-grs.com', 'frog.com')).toBe('domain frog.com');
  expect(registryQuery('whois.jprs.jp', 'frog.co.jp')).toBe('frog.co.jp/e');
  expect(decodeWhois(Buffer.from('São', 'latin1'), 'frog.br')).toBe('São');
  expect(decodeWhois(Buffer.from('São'), 'frog.br')).toBe('São');
  expect(decodeWhois(Buffer.from('\x1b$B$"\x1b(B'), 'frog.jp')).toBe('あ');
});
