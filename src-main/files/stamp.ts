import { stat } from 'node:fs/promises';

/** Text that changes whenever the file is written. Undefined if there is no file to be seen. */
export async function stampOf(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && `${stats.size} ${stats.mtimeNs}`;
}
