import type { LayoutRequest } from './geometry.js';
import { layOut } from './layout.js';

self.onmessage = ({ data }: MessageEvent<LayoutRequest>) => {
  self.postMessage(layOut(data));
};
