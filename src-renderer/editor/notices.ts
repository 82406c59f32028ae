import { signal } from '@preact/signals';
import { KnollError, messageOf } from '../../src-core/errors';
import { Cancelled } from './bridge';

export interface NoticeAction {
  readonly label: string;
  readonly run: () => unknown;
}

export interface Notice {
  readonly kind: 'info' | 'warning' | 'error';
  readonly text: string;
  /** Choosing one dismisses the notice. */
  readonly actions: readonly NoticeAction[];
}

const INFO_MILLISECONDS = 5000;
const MOST_NOTICES = 4;

export const notices = signal<readonly Notice[]>([]);

export function asSentence(text: string): string {
  // A file's name at the start keeps its case.
  const capitalised = /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(text) ? capitalised : `${capitalised}.`;
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((shown) => shown !== notice);
}

/** Warnings, errors and notices with actions stay until they are dismissed. */
export function notify(kind: Notice['kind'], message: string, actions: Notice['actions'] = []): Notice {
  const notice = { kind, text: asSentence(message), actions };
  notices.value = [...notices.peek().filter(({ text }) => text !== notice.text), notice].slice(-MOST_NOTICES);
  if (kind === 'info' && actions.length === 0) setTimeout(() => dismiss(notice), INFO_MILLISECONDS);
  return notice;
}

export function reportError(error: unknown): void {
  if (error instanceof Cancelled) return;
  if (!(error instanceof KnollError)) console.error(error);
  notify('error', messageOf(error));
}

/** Runs something that the user asked for, and shows its failure, if any. */
export function attempt(action: () => unknown): void {
  try {
    Promise.resolve(action()).catch(reportError);
  } catch (error) {
    reportError(error);
  }
}
