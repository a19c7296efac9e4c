import type { Entry } from '../../worker/inspector/describe.js';

export function EntryValue({ entry }: { entry: Entry }) {
  return (
    <>
      <span class="entry-type">{entry.type}</span>{' '}
      <span class="entry-preview">{entry.preview}</span>
    </>
  );
}

export function RoleBadge({ entry: { role } }: { entry: Entry }) {
  if (role === 'use') return null;
  return role === 'ignore' ? (
    <span class="badge" title="Comparison and hashing leave this field out">
      ignored
    </span>
  ) : (
    <span class="badge" title="The variables here are defined, not used">
      defines
    </span>
  );
}
