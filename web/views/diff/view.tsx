import { useLayoutEffect, useMemo } from 'preact/hooks';
import { SearchBox } from '../../components/SearchBox.js';
import { ExplicitSwitch, Switch } from '../../components/Switch.js';
import { counted } from '../../components/counted.js';
import { DockedNode } from '../../components/node/NodePanel.js';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { hrefOf, params } from '../../state/route.js';
import { session } from '../../state/session.js';
import { ChangeList } from './ChangeList.js';
import { SideBySide } from './SideBySide.js';
import { Words } from './Words.js';
import { outlineOf } from './outline.js';
import { differ } from './remote.js';
import { selectChange, selectionOf, titleOf } from './selection.js';
import type { ChangeSummary, DiffSummary } from './summary.js';
import './diff.css';

const STEPS: Partial<Record<string, number>> = { n: 1, j: 1, p: -1, k: -1 };
const LOST = 'What was chosen is not in this diff, under these options.';
const COARSE =
  'Coarse: parts of this function were too unlike to align, so their statements are paired by position.';

function approximateNote({ notCompared }: DiffSummary): string {
  const left = notCompared.join('; ') || 'what the text does not show';
  return `Approximate. Not compared: ${left}.`;
}

function useStepKeys(step: (by: number) => void): void {
  useLayoutEffect(() => {
    const onKeyDown = ({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent) => {
      const by = STEPS[key];
      const isTyping = (target as Element).matches('input:not([type=checkbox]), textarea, select');
      if (by !== undefined && !isTyping && !altKey && !ctrlKey && !metaKey) step(by);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [step]);
}

function Equal({ summary }: { summary: DiffSummary }) {
  const { files } = session.value;
  const count = summary.functions.filter(({ names }) => names[0] !== null).length;
  const isExtract = files.some(({ extract }) => extract !== undefined);
  const [left, right] = files.map(({ name, extract, pick }) => (
    <bdi>
      {pick !== undefined ? `${pick} of ` : extract && 'what was kept of '}
      {name}
    </bdi>
  ));
  const verdict = summary.approximate ? 'No changes in the text' : 'Structurally equal';
  return (
    <div class="empty diff-equal" role="status">
      <span aria-hidden="true">=</span>
      <h2>{isExtract ? 'No changes in this extract' : verdict}</h2>
      <p>
        There is no difference between {left} and {right}
        {count > 1 && ` in any of ${count} functions`}, under the switches below. The names of
        variables do not count.
      </p>
      {summary.approximate && <p>{approximateNote(summary)}</p>}
      <a href={hrefOf('functions')}>Read the functions</a>
    </div>
  );
}

function Reason({
  rewrite,
  change,
  consequence,
}: {
  rewrite: string | undefined;
  change: ChangeSummary | undefined;
  consequence: number;
}) {
  const shown = consequence < 0 ? change : change?.consequences[consequence];
  return (
    <p class="diff-reason" role="status" tabIndex={0}>
      {rewrite && (
        <span class="diff-rewrite">
          <Words text={rewrite} />
        </span>
      )}
      {shown ? (
        <>
          <b>{shown.kind}:</b> <Words text={shown.reason} />
        </>
      ) : (
        'This function has no changes.'
      )}
      {change?.hidden && (
        <span class="diff-hidden">
          {' '}
          ◌ Hidden: TVMScript does not show this
          {change.needsExplicit ? ', so the text below spells it out.' : '.'}
        </span>
      )}
    </p>
  );
}

function Changes({ summary, isStale }: { summary: DiffSummary; isStale: boolean }) {
  const { changes, functions, approximate } = summary;
  const asked = params.value;
  const { byFunction, filter } = asked;
  const outline = useMemo(
    () => outlineOf(summary, byFunction !== undefined, filter),
    [summary, byFunction, filter],
  );
  const listed = useMemo(() => outline.flatMap((group) => group.changes), [outline]);
  const selection = selectionOf(summary, listed, asked);
  const { pair, change } = selection;
  const step = (by: number) => {
    // Keys can come faster than the page is drawn.
    const at = listed.indexOf(selectionOf(summary, listed, params.value).change!);
    const next = listed.at(at < 0 ? 0 : (at + by) % listed.length);
    if (next) selectChange(summary, next);
  };
  const explicit = asked.explicit !== undefined || change?.needsExplicit === true;
  const text = useQuery(
    () => (isStale ? undefined : differ.text(pair, explicit)),
    [pair, explicit, isStale],
  );
  useStepKeys(step);
  const touched = functions.filter(
    ({ changeCount, names }) => changeCount > 0 && names.some((name) => name !== null),
  );
  const named = functions.filter(({ names }) => names.some((name) => name !== null));
  return (
    <div class="split" aria-busy={isStale || text.pending}>
      <div class="split-side">
        <div class="toolbar diff-total">
          <h2>{counted(summary.rewrites.length, 'rewrite')}</h2>
          <span class="muted">
            {counted(changes.length, 'change')}
            {touched.length > 0 && ` in ${touched.length} of ${counted(named.length, 'function')}`}
          </span>
        </div>
        <div class="toolbar">
          <SearchBox param="filter" label="Filter the changes" />
          <Switch
            param="byFunction"
            label="By function"
            title="Group by function, not by rewrite"
          />
        </div>
        <ChangeList summary={summary} outline={outline} selection={selection} />
      </div>
      <div class="split-main">
        <div class="toolbar">
          <h2 class="code-title">{titleOf(functions[pair])}</h2>
          <span class="spacer" />
          <Switch param="unfolded" label="All lines" title="Unfold the unchanged lines" />
          {!approximate && <ExplicitSwitch />}
          <button aria-keyshortcuts="p" onClick={() => step(-1)}>
            Previous <kbd aria-hidden="true">p</kbd>
          </button>
          <span class="diff-position">
            {listed.indexOf(change!) + 1 || '–'} / {listed.length}
          </span>
          <button aria-keyshortcuts="n" onClick={() => step(1)}>
            Next <kbd aria-hidden="true">n</kbd>
          </button>
        </div>
        {approximate && <p class="diff-note">{approximateNote(summary)}</p>}
        {selection.isLost && <p class="diff-note">{LOST}</p>}
        {functions[pair].isCoarse && <p class="diff-note">{COARSE}</p>}
        <Reason
          rewrite={change && summary.rewrites[change.rewrite].summary}
          change={change}
          consequence={selection.consequence}
        />
        <Await query={isStale ? { ...text, pending: true } : text}>
          {(data) => (
            <SideBySide
              key={`${data.pair} ${data.explicit}`}
              text={data}
              position={change && !text.pending ? change.position : -1}
              consequence={selection.consequence}
            />
          )}
        </Await>
        <DockedNode />
      </div>
    </div>
  );
}

function Component() {
  const query = useQuery(() => differ.summary());
  return (
    <Await query={query}>
      {(summary) =>
        summary.changes.length === 0 ? (
          <Equal summary={summary} />
        ) : (
          <Changes summary={summary} isStale={query.pending} />
        )
      }
    </Await>
  );
}

export const view: View = { title: 'Diff', order: 10, needs: 2, Component };
