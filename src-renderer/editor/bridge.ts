import type { Bridge, Request, RequestName, Responses } from '../../src-core/contract/messages';
import { KnollError } from '../../src-core/errors';

declare global {
  interface Window {
    readonly knoll: Bridge;
  }
}

/** The user stopped the work. It needs no message. */
export class Cancelled extends Error {}

export async function request<Name extends RequestName>(name: Name, message: Request<Name>): Promise<Responses[Name]> {
  const outcome = await window.knoll.request(name, message);
  if ('cancelled' in outcome) throw new Cancelled();
  if ('error' in outcome) throw new KnollError(outcome.error);
  return outcome.value;
}
