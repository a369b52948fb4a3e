/**
 * Encodes JPEG stills as VP8, each fitted to the given size. Bytes come and go as base64.
 * @param {{At: number, JPEG: string}[]} stills
 * @param {number} width
 * @param {number} height
 */
async (stills, width, height) => {
  const keyEvery = 30;
  /** @type {{at: number, key: boolean, data: string}[]} */
  const frames = [];
  const encoder = new VideoEncoder({
    output(chunk) {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      frames.push({ at: Math.round(chunk.timestamp / 1000), key: chunk.type === "key", data });
    },
    error() {}, // flush rejects with the same error
  });
  encoder.configure({ codec: "vp8", width, height, bitrate: 2_000_000, framerate: 10 });

  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  for (const [i, still] of stills.entries()) {
    const picture = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${still.JPEG}`)).blob());
    const scale = Math.min(1, width / picture.width, height / picture.height);
    pen.fillRect(0, 0, width, height);
    pen.drawImage(picture, (width - picture.width * scale) / 2, 0, picture.width * scale, picture.height * scale);
    picture.close();
    const frame = new VideoFrame(canvas, { timestamp: still.At * 1000, alpha: "discard" });
    encoder.encode(frame, { keyFrame: i % keyEvery === 0 });
    frame.close();
    if (encoder.encodeQueueSize > 2) await new Promise((resume) => (encoder.ondequeue = resume));
  }
  await encoder.flush();
  return frames;
}
