import { setParams } from '../../state/route.js';
import { FIELD_NAMES, FIELDS, type FieldTexts, isRequired } from './fields.js';
import type { StripeAnswer } from './worker.js';

interface FormProps {
  texts: FieldTexts;
  sliding: boolean;
  answer: StripeAnswer | undefined;
}

export function Form({ texts, sliding, answer }: FormProps) {
  return (
    <section class="st-form" aria-label="Stripe config">
      <h2>StripeConfig</h2>
      <p class="muted">One number for each axis. Empty fields are derived.</p>
      {FIELD_NAMES.map((field) => {
        const error = answer?.errors[field];
        const derived = answer?.tiling?.config[field].join(', ');
        return (
          <div key={field} class="st-field">
            <label for={`st-${field}`}>{field}</label>
            <input
              id={`st-${field}`}
              class="mono"
              autocomplete="off"
              spellcheck={false}
              value={texts[field]}
              placeholder={isRequired(field) ? 'required' : derived && `${derived} (derived)`}
              aria-invalid={error !== undefined}
              aria-describedby={`st-${field}-note`}
              onInput={({ currentTarget }) =>
                setParams({ [field]: currentTarget.value }, { replace: true })
              }
            />
            <small
              id={`st-${field}-note`}
              class={error ? 'error-text' : 'muted'}
              aria-live="polite"
            >
              {error ?? FIELDS[field]}
            </small>
          </div>
        );
      })}
      <label class="st-switch">
        <input
          type="checkbox"
          checked={sliding}
          onChange={() => setParams({ sliding: sliding ? undefined : 1 })}
        />
        Sliding window
      </label>
      <small class="muted">Each stripe keeps only what lies past the one before it</small>
    </section>
  );
}
