import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

interface Viewport {
  readonly top: number;
  readonly left: number;
  readonly width: number;
  readonly height: number;
}

/** The part of a scrolling element that is in sight. */
export function useViewport(scroller: RefObject<HTMLElement>): Viewport {
  const [viewport, setViewport] = useState({
    top: 0,
    left: 0,
    width: innerWidth,
    height: innerHeight,
  });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (element === null) return;
    const measure = () => {
      const {
        scrollTop: top,
        scrollLeft: left,
        clientWidth: width,
        clientHeight: height,
      } = element;
      setViewport({ top, left, width, height });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller]);
  return viewport;
}
