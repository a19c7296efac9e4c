export {
  type AxisIntervals,
  countStripes,
  StripeConfig,
  type StripeConfigInit,
  type StripeCount,
  stripeIntervals,
  type StripeOptions,
} from './stripes.js';
