import { computed, signal } from '@preact/signals';
import type { WriteOptions } from '../../src-core/contract/files';
import type { FileRef } from '../../src-core/contract/messages';
import { tidy } from '../../src-core/maths';
import { request } from './bridge';
import { baseName } from './files';
import { notify } from './notices';
import { openings, settledTerrain } from './session';
import { writeFile } from './transfer';

interface Export {
  readonly file: FileRef;
  readonly options: WriteOptions;
  readonly opening: number;
}

const latest = signal<Export | undefined>(undefined);

/** The last export of this terrain. Another terrain must not overwrite its file with one key. */
export const lastExport = computed(() => (latest.value?.opening === openings.value ? latest.value : undefined));

async function write(job: Export): Promise<void> {
  const { range, warnings } = await writeFile(job.file, settledTerrain(), job.options);
  latest.value = job;
  notify('info', `Exported ${job.file.name}${range ? `, from ${tidy(range[0])} m to ${tidy(range[1])} m` : ''}`);
  for (const warning of warnings) notify('warning', warning);
}

export async function exportTerrain(options: WriteOptions): Promise<void> {
  const file = await request('chooseToSave', { name: baseName(), format: options.format });
  if (file) await write({ file, options, opening: openings.value });
}

export async function exportAgain(): Promise<void> {
  if (lastExport.value) await write(lastExport.value);
}
