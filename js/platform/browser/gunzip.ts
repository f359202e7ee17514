import { readAll } from "../../input/streams.js";

// Small, because a browser inflates all that it is given at once, and gzip can grow a thousandfold.
const GZIP_PIECE = 64 * 1024;

export default function gunzip(chunks: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const pump = async () => {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; start += GZIP_PIECE) {
        await writer.write(new Uint8Array(chunk.subarray(start, start + GZIP_PIECE)));
      }
    }
    await writer.close();
  };
  pump().catch((error) => writer.abort(error).catch(() => {}));
  return readAll(readable);
}
