import { useState } from 'react';
import { type Operation, type Problem, problemOf, refreshAll, request } from './client.ts';

export interface Payload {
  userErrors: Problem[];
}

export interface Action {
  isBusy: boolean;
  problems: Problem[];
  /** The last run ended without a problem. */
  isDone: boolean;
  /** Resolves to whether the work had no problem. */
  run: (work: () => Promise<Payload>) => Promise<boolean>;
}

/** Every mutation names its payload `result`. */
export async function mutate<Result extends Payload, Variables>(
  operation: Operation<{ result: Result }, Variables>,
  variables: NoInfer<Variables>,
): Promise<Result> {
  return (await request(operation, variables)).result;
}

const NAMES_PER_CALL = 1000;

/** Sends any number of names, in calls of the size that the API takes. */
export async function inBatches(
  names: string[],
  send: (batch: string[]) => Promise<Payload>,
): Promise<Payload> {
  const userErrors: Problem[] = [];
  for (let start = 0; start < names.length; start += NAMES_PER_CALL)
    userErrors.push(...(await send(names.slice(start, start + NAMES_PER_CALL))).userErrors);
  return { userErrors };
}

export function useAction(): Action {
  const [state, setState] = useState({ isBusy: false, isDone: false, problems: [] as Problem[] });
  const run: Action['run'] = async (work) => {
    setState({ isBusy: true, isDone: false, problems: [] });
    const problems = await work().then(
      ({ userErrors }) => userErrors,
      (error) => [problemOf(error)],
    );
    setState({ isBusy: false, isDone: problems.length === 0, problems });
    refreshAll();
    return problems.length === 0;
  };
  return { ...state, run };
}
