export const FIELDS = {
  shape: 'The size of one stripe',
  extent: 'The size of the tensor',
  strides: 'From one stripe’s start to the next',
  offset: 'Where the first stripe starts',
  stripes: 'How many stripes',
  order: 'The loop order; no count depends on it',
} as const;

export type Field = keyof typeof FIELDS;
export type FieldTexts = Record<Field, string>;

export const FIELD_NAMES = Object.keys(FIELDS) as Field[];
export const isRequired = (field: Field): boolean => field === 'shape' || field === 'extent';
