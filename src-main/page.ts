import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol, session } from 'electron';

const ORIGIN = 'knoll://editor';
export const PAGE_URL = `${ORIGIN}/index.html`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
  '.wasm': 'application/wasm',
};

/** Call it before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'knoll', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

async function respond({ url }: { url: string }): Promise<Response> {
  // Parsing resolves every `..`, and the path stays percent-encoded, so it cannot leave the folder.
  const path = join(import.meta.dirname, '../renderer', new URL(url).pathname);
  const body = await readFile(path).catch(() => undefined);
  return new Response(body, {
    status: body ? 200 : 404,
    headers: {
      'Content-Type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Security-Policy': POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}

/** Serves the built renderer, and shuts it off from everything else. */
export function servePage(): void {
  protocol.handle('knoll', respond);
  const { defaultSession } = session;
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: ![`${ORIGIN}/`, `blob:${ORIGIN}/`, 'data:'].some((start) => url.startsWith(start)) }),
  );
}
