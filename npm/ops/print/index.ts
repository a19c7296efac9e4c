export {
  MappedScript,
  printMapped,
  SpanFlag,
  type SpanPlace,
  type Spans,
} from './mapped-script.js';
export { print, type PrintOptions } from './print.js';
