import { ID, InputType, Int } from 'type-graphql';
import {
  ALERT_LIMITS,
  CHANNEL_KINDS,
  type ChannelKind,
  type Delivery,
  DELIVERY_STATES,
} from '../model/alerts.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const ChannelKindEnum = enumOf('AlertChannelKind', CHANNEL_KINDS);
const DeliveryStateEnum = enumOf('AlertDeliveryState', DELIVERY_STATES);

@Plain()
export class AlertChannel {
  @Required(() => ID) id!: string;
  @Required(() => ChannelKindEnum) kind!: ChannelKind;
  @Required(() => String) name!: string;
  @Required(() => String, 'An email address, or a URL without its path, which is often secret.')
  destination!: string;
  @Optional(() => String, "When set, it gets only this group's alerts.") group!: string | null;
  @Required(() => Boolean) isEnabled!: boolean;
  @Optional(() => String, 'Set when the receiver turned it off.') disabledReason!: string | null;
}

@Plain(`One message to one channel. Kept for ${ALERT_LIMITS.keptDays} days.`)
export class AlertDelivery {
  @Required(() => ID, 'The webhook-id, and the start of the Message-ID.') id!: string;
  @Required(() => ID) channelId!: string;
  @Required(() => DeliveryStateEnum) state!: Delivery['state'];
  @Required(() => Boolean) isTest!: boolean;
  @Required(() => [ID]) alertIds!: string[];
  @Required(() => DateTime) createdAt!: Date;
  @Required(() => Int) attempts!: number;
  @Optional(() => DateTime) lastAttemptAt!: Date | null;
  @Optional(() => DateTime) nextAttemptAt!: Date | null;
  @Optional(() => String) lastError!: string | null;
}

export const AlertDeliveryConnection = connectionOf('AlertDelivery', AlertDelivery);

@InputType()
export class AlertChannelCreateInput {
  @Required(() => ChannelKindEnum) kind!: ChannelKind;
  @Required(() => String) name!: string;
  @Required(() => String, 'A URL, or an email address.') destination!: string;
  @Optional(() => String) group?: string | null;
}

@InputType()
export class AlertChannelUpdateInput {
  @Optional(() => String) name?: string | null;
  @Optional(() => String) group?: string | null;
  @Optional(() => Boolean) isEnabled?: boolean | null;
}

@Plain()
export class AlertChannelPayload extends Payload {
  @Optional(() => AlertChannel) channel!: AlertChannel | null;
}

@Plain()
export class AlertChannelCreatePayload extends AlertChannelPayload {
  @Optional(() => String, "A webhook's signing secret, shown only now.") secret!: string | null;
}

@Plain()
export class AlertChannelTestPayload extends Payload {
  @Optional(() => AlertDelivery, 'Its state tells whether the message arrived.')
  delivery!: AlertDelivery | null;
}
