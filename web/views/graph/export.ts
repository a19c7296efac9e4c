const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-opacity',
];
const TYPE = ['font-family', 'font-size', 'font-weight', 'text-anchor', 'text-decoration-line'];
const PAGE_ONLY = [
  'class',
  'tabindex',
  'role',
  'aria-label',
  'aria-hidden',
  'aria-pressed',
  'data-type',
  'data-index',
];
/** What XML cannot hold, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** The whole drawing in the page's current colours, needing no style sheet. */
export function standaloneSvg(svg: SVGSVGElement, width: number, height: number): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((element, i) => {
    for (const name of PAGE_ONLY) element.removeAttribute(name);
    const style = getComputedStyle(originals[i]);
    if (style.opacity !== '1') element.setAttribute('opacity', style.opacity);
    if (!element.matches('rect, path, text')) return;
    for (const name of element.matches('text') ? [...PAINT, ...TYPE, 'paint-order'] : PAINT) {
      element.setAttribute(name.replace(/-line$/, ''), style.getPropertyValue(name));
    }
  });
  for (const name of PAGE_ONLY) copy.removeAttribute(name);
  copy.querySelector(':scope > g')?.removeAttribute('transform');
  copy.setAttribute('viewBox', `0 0 ${width} ${height}`);
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  const paper = document.createElementNS(svg.namespaceURI, 'rect');
  paper.setAttribute('width', '100%');
  paper.setAttribute('height', '100%');
  paper.setAttribute('fill', getComputedStyle(svg).backgroundColor);
  copy.prepend(paper);
  return new XMLSerializer().serializeToString(copy).replace(NOT_XML, '\ufffd');
}

export function downloadSvg(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
