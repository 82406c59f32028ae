import { signal } from '@preact/signals';
import { request } from './bridge';
import { baseName } from './files';
import { notify } from './notices';

/** Gives the view as a PNG. The viewport sets it. */
export const takePicture = signal<(() => Promise<Blob>) | undefined>(undefined);

export async function exportPicture(): Promise<void> {
  const png = new Uint8Array(await (await takePicture.value!()).arrayBuffer());
  const name = await request('savePicture', { name: `${baseName()} view`, png });
  if (name) notify('info', `Exported ${name}`);
}
