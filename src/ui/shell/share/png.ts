import type { Figure } from '../figure/figure.ts';

/** Two clients come out 1080 pixels wide, which WeChat and Zhihu keep as it is. */
const SCALE = 2;
/** Safari on iOS leaves a larger canvas blank. */
const MAX_PIXELS = 16_000_000;

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export async function toPng({ svg, width, height }: Figure): Promise<Blob> {
  const image = new Image();
  image.src = svgAddress(svg);
  await image.decode();
  // In halves, so that each square of the QR code is a whole number of pixels.
  const scale = Math.min(SCALE, Math.floor(2 * Math.sqrt(MAX_PIXELS / (width * height))) / 2);
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, width * scale, height * scale);
  return canvas.convertToBlob();
}
