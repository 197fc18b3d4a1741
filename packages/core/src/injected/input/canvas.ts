/** Pictures in base64, to and from a canvas that is no part of the page. */

export async function canvasOf(picture: string): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(
    new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))]),
  );
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext(
    '2d',
  ) as OffscreenCanvasRenderingContext2D;
  pen.drawImage(bitmap, 0, 0);
  return pen;
}

export async function pictureOf(canvas: OffscreenCanvas, options: ImageEncodeOptions): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob(options));
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return String(reader.result).replace(/^[^,]*,/, '');
}

const QUALITIES = [0.8, 0.5, 0.25, 0.1, 0.03];

/** The best JPEG of at most `room` characters, if there is one. It keeps its size, so that its pixels stay the page's. */
export async function compressed(picture: string, room: number): Promise<string | undefined> {
  const { canvas } = await canvasOf(picture);
  for (const quality of QUALITIES) {
    const jpeg = await pictureOf(canvas, { type: 'image/jpeg', quality });
    if (jpeg.length <= room) return jpeg;
  }
  return undefined;
}
