import { GraphQLError, GraphQLScalarType } from 'graphql';
import { InputType } from 'type-graphql';
import { TOOL_RESULT_LIMITS as LIMITS } from '../model/tool-result.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const ToolData = new GraphQLScalarType({
  name: 'ToolData',
  description: 'A JSON object of named values.',
  parseValue(value) {
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
    throw new GraphQLError('ToolData must be an object, such as {"score": 90}.');
  },
});

@Plain('What another tool found on a page. Only the user who stored it can read it.')
export class ToolResult {
  @Required(() => String, "The name of the URL's domain.") domain!: string;
  @Required(() => String) url!: string;
  @Required(() => String) tool!: string;
  @Required(() => DateTime) scannedAt!: Date;
  @Required(() => ToolData, 'Every value as text: lists and objects as JSON.') data!: Record<string, string>;
  @Required(() => ToolData, 'The values that are numbers.') numbers!: Record<string, number>;
}

export const ToolResultConnection = connectionOf('ToolResult', ToolResult);

@InputType()
export class ToolResultInput {
  @Required(() => String) url!: string;
  @Required(() => String) tool!: string;
  @Optional(() => DateTime, 'Default: now.') scannedAt?: Date | null;
  @Required(() => ToolData, `At most ${LIMITS.values} values and ${LIMITS.bytes} bytes.`) data!: Record<
    string,
    unknown
  >;
}

@InputType()
export class ToolResultFilter {
  @Optional(() => String) domain?: string | null;
  @Optional(() => String) url?: string | null;
  @Optional(() => String, 'In any letter case.') tool?: string | null;
  @Optional(() => DateTime, 'At or after this.') from?: Date | null;
  @Optional(() => DateTime, 'Before this.') to?: Date | null;
}

@Plain()
export class ToolResultsAddPayload extends Payload {
  @Required(() => [ToolResult]) toolResults!: ToolResult[];
}
