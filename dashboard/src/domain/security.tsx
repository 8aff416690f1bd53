import type { ReactNode } from 'react';
import { DomainSecurityDocument, type ReconCheckState, type ReconSeverity } from '../generated/operations.ts';
import { Await } from '../ui/feedback.tsx';
import { words } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Badge, type Tone } from '../ui/values.tsx';
import { Section, useDomainQuery } from './section.tsx';

const TONES: Record<ReconSeverity | ReconCheckState, Tone> = {
  HIGH: 'bad',
  MEDIUM: 'warn',
  LOW: 'info',
  INFO: 'plain',
  PASSED: 'good',
  FLAGGED: 'warn',
  UNKNOWN: 'plain',
  NOT_RUN: 'hollow',
};

export function Security(): ReactNode {
  const loaded = useDomainQuery(DomainSecurityDocument, {});
  const recon = loaded.data?.domain?.recon;
  return (
    <Await loaded={loaded}>
      {() => (
        <div className="split">
          <Section title="Findings" scanner="recon">
            {recon && (
              <Table
                rows={recon.findings}
                empty="Nothing was found."
                columns={{
                  Severity: ({ severity }) => <Badge tone={TONES[severity]}>{words(severity)}</Badge>,
                  Finding: ({ title, remedy, evidence }) => (
                    <>
                      <b>{title}</b>
                      <p>{remedy}</p>
                      <ul className="evidence">
                        {evidence.map((line, index) => (
                          <li key={index}>{line}</li>
                        ))}
                      </ul>
                    </>
                  ),
                }}
              />
            )}
          </Section>
          {recon && (
            <Card title="What was checked">
              <ul className="steps single">
                {recon.checks.map(({ name, state, reason }) => (
                  <li key={name}>
                    <Badge tone={TONES[state]}>{words(state)}</Badge> {words(name)}
                    {reason && <small>{reason}</small>}
                  </li>
                ))}
              </ul>
            </Card>
          )}
        </div>
      )}
    </Await>
  );
}
