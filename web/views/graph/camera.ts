import type { Box, Point, Size } from './geometry.js';

const MOST_ZOOM = 3;
const MOST_FITTED_ZOOM = 1.25;
const LEAST_READABLE_ZOOM = 0.55;
const USUAL_ZOOM = 0.8;
const KEY_STEP = 80;
const DRAG_THRESHOLD = 4;
export const ZOOM_STEP = 1.25;

/** Pans and zooms a drawing by setting one transform, so that nothing is drawn again. */
export class Camera {
  #x = 0;
  #y = 0;
  #scale = 1;
  /** While nobody has moved a fitted drawing, it stays fitted as its frame changes. */
  #fitted = false;
  readonly #resizing = new ResizeObserver(() => this.#fitted && this.fit());
  readonly #listening = new AbortController();

  constructor(
    private readonly frame: SVGSVGElement,
    private readonly drawing: SVGGElement,
    private readonly size: Size,
  ) {
    this.#resizing.observe(frame);
    const { signal } = this.#listening;
    frame.addEventListener('wheel', (event) => this.#wheel(event), { signal, passive: false });
    frame.addEventListener('pointerdown', (event) => this.#drag(event), { signal });
    frame.addEventListener('keydown', (event) => this.#key(event), { signal });
  }

  dispose(): void {
    this.#resizing.disconnect();
    this.#listening.abort();
  }

  fit(): void {
    this.#centre({ x: this.size.width / 2, y: this.size.height / 2 }, this.#fittedScale());
    this.#fitted = true;
  }

  /** Fits, unless that is too small to read; then it shows the part around `anchor`. */
  open(anchor: Point | undefined): void {
    if (!anchor || this.#fittedScale() >= LEAST_READABLE_ZOOM) return this.fit();
    const scale = USUAL_ZOOM;
    const within = (at: number, whole: number, frame: number): number => {
      const half = frame / scale / 2;
      return whole < 2 * half ? whole / 2 : Math.min(Math.max(at, half), whole - half);
    };
    const { clientWidth, clientHeight } = this.frame;
    const x = within(anchor.x, this.size.width, clientWidth);
    this.#centre({ x, y: within(anchor.y, this.size.height, clientHeight) }, scale);
  }

  /** Moves only if some of `box` is out of sight, or too small to read. */
  reveal(box: Box): void {
    const isReadable = this.#scale >= LEAST_READABLE_ZOOM;
    if (this.#fitted && isReadable) return;
    const outside = (at: number, length: number, shift: number, frame: number): boolean =>
      (at - length / 2) * this.#scale + shift < 0 ||
      (at + length / 2) * this.#scale + shift > frame;
    const { clientWidth, clientHeight } = this.frame;
    if (
      !isReadable ||
      outside(box.x, box.width, this.#x, clientWidth) ||
      outside(box.y, box.height, this.#y, clientHeight)
    ) {
      const room = Math.min(clientWidth / (box.width + 32), clientHeight / (box.height + 32));
      this.#centre(box, Math.min(isReadable ? this.#scale : USUAL_ZOOM, room));
    }
  }

  zoom(factor: number, about?: Point): void {
    const { x, y } = about ?? { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 };
    const least = Math.min(0.2, this.#fittedScale());
    const scale = Math.min(MOST_ZOOM, Math.max(least, this.#scale * factor));
    const ratio = scale / this.#scale;
    this.#set(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio, scale);
  }

  #fittedScale(): number {
    const { clientWidth, clientHeight } = this.frame;
    const { width, height } = this.size;
    return Math.min(MOST_FITTED_ZOOM, clientWidth / width, clientHeight / height) || 1;
  }

  #centre({ x, y }: Point, scale: number): void {
    const { clientWidth, clientHeight } = this.frame;
    this.#set(clientWidth / 2 - x * scale, clientHeight / 2 - y * scale, scale);
  }

  #pan(dx: number, dy: number): void {
    this.#set(this.#x + dx, this.#y + dy, this.#scale);
  }

  #set(x: number, y: number, scale: number): void {
    this.#fitted = false;
    [this.#x, this.#y, this.#scale] = [x, y, scale];
    this.drawing.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (!event.ctrlKey && !event.metaKey) {
      return this.#pan(-event.deltaX * unit, -event.deltaY * unit);
    }
    const { left, top } = this.frame.getBoundingClientRect();
    const amount = Math.max(-30, Math.min(30, event.deltaY * unit));
    this.zoom(Math.exp(-amount / 120), { x: event.clientX - left, y: event.clientY - top });
  }

  #drag(start: PointerEvent): void {
    if (start.button !== 0 || !start.isPrimary) return;
    const dragging = new AbortController();
    const { signal } = dragging;
    let last = start;
    const move = (event: PointerEvent): void => {
      if (event.pointerId !== start.pointerId) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (last === start && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
      // Capturing also keeps the end of a drag from clicking what lies under it.
      this.frame.setPointerCapture(event.pointerId);
      this.#pan(dx, dy);
      last = event;
    };
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', () => dragging.abort(), { signal });
    addEventListener('pointercancel', () => dragging.abort(), { signal });
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => this.#pan(KEY_STEP, 0),
      ArrowRight: () => this.#pan(-KEY_STEP, 0),
      ArrowUp: () => this.#pan(0, KEY_STEP),
      ArrowDown: () => this.#pan(0, -KEY_STEP),
      '+': () => this.zoom(ZOOM_STEP),
      '=': () => this.zoom(ZOOM_STEP),
      '-': () => this.zoom(1 / ZOOM_STEP),
      '0': () => this.fit(),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
