// Files that come with the page: beside it when it is served, inside it in a report.
import coreUrl from 'irlens/core.wasm?url';

/** A report keeps each file gzipped, in base64, in a data block whose id is the file's address. */
export async function resource(address: string, signal?: AbortSignal): Promise<Blob> {
  const block = document.getElementById(address);
  if (block) {
    const packed = await decodeBase64(block.textContent);
    return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
  }
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`${address}: HTTP status ${response.status}`);
  return response.blob();
}

const SLICE = 1 << 20;

/** In slices, so that a large dump does not stall the page. */
async function decodeBase64(text: string): Promise<Blob> {
  const parts = [];
  for (let start = 0; start < text.length; start += SLICE) {
    const binary = atob(text.slice(start, start + SLICE));
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    parts.push(new Blob([bytes]));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return new Blob(parts);
}

const CORE = 'core.wasm';
let core: Promise<ArrayBuffer> | undefined;

export function coreBytes(): Promise<ArrayBuffer> {
  return (core ??= resource(document.getElementById(CORE) ? CORE : coreUrl)
    .then((blob) => blob.arrayBuffer())
    .catch((error: unknown) => {
      core = undefined;
      throw error;
    }));
}
