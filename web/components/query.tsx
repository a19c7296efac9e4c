// Asynchronous results in components.
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { session } from '../state/session.js';
import { Cancelled, messageOf } from '../state/tasks.js';

interface Query<T> {
  /** While `pending`, the previous result, if there was one. */
  readonly data: T | undefined;
  readonly error: unknown;
  readonly pending: boolean;
  readonly retry: () => void;
}

/** Runs again when `inputs`, the open files or the compare options change. */
export function useQuery<T>(
  run: () => Promise<T> | undefined,
  inputs: readonly unknown[] = [],
): Query<T> {
  const [attempt, setAttempt] = useState(0);
  const token = useMemo(() => ({}), [session.value, attempt, ...inputs]);
  const [settled, settle] = useState<{ token?: object; data?: T; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    Promise.resolve(run()).then(
      (data) => wanted && settle({ token, data }),
      (error: unknown) => wanted && settle({ token, error }),
    );
    return () => void (wanted = false);
  }, [token]);
  const pending = settled.token !== token;
  return {
    data: settled.data,
    error: pending ? undefined : settled.error,
    pending,
    retry: () => setAttempt(attempt + 1),
  };
}

/** Shows a query's result, or why there is none. */
export function Await<T>(props: { query: Query<T>; children: (data: T) => ComponentChildren }) {
  const { data, error, pending, retry } = props.query;
  if (data !== undefined) return <>{props.children(data)}</>;
  if (error === undefined) return <div class="empty">{pending && 'Working…'}</div>;
  return (
    <div class="empty">
      <p role="alert" class={error instanceof Cancelled ? undefined : 'error-text'}>
        {messageOf(error)}
      </p>
      <button onClick={retry}>Try again</button>
    </div>
  );
}
