// Takes files that are dropped or pasted anywhere on the page.
import { useLayoutEffect, useState } from 'preact/hooks';
import { addFiles, fromDisk } from './files.js';
import { openDroppedFolder, withSchemas } from './folder.js';
import { showError } from './tasks.js';

let pastes = 0;

function paste({ clipboardData, target }: ClipboardEvent): void {
  if (!clipboardData || (target instanceof Element && target.closest('input, textarea'))) return;
  const text = clipboardData.getData('text/plain');
  if (clipboardData.files.length > 0) addFiles(fromDisk(clipboardData.files));
  else if (text.trim()) addFiles([{ name: `pasted ${++pastes}`, blob: new Blob([text]) }]);
}

function sideUnder({ target }: DragEvent): number | undefined {
  const slot = target instanceof Element ? target.closest<HTMLElement>('[data-file-slot]') : null;
  return slot ? Number(slot.dataset.fileSlot) : undefined;
}

/** Returns whether files are being dragged over the page. */
export function useIntake(): boolean {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    const over = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(true);
    };
    const drop = (event: DragEvent) => {
      setDragging(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      const entry = event.dataTransfer.items[0].webkitGetAsEntry();
      if (entry?.isDirectory) openDroppedFolder(entry as FileSystemDirectoryEntry).catch(showError);
      else addFiles(withSchemas(fromDisk(event.dataTransfer.files)), sideUnder(event));
    };
    addEventListener('dragover', over, { signal });
    addEventListener('dragleave', (event) => event.relatedTarget ?? setDragging(false), { signal });
    addEventListener('drop', drop, { signal });
    addEventListener('paste', paste, { signal });
    return () => listeners.abort();
  }, []);
  return dragging;
}
