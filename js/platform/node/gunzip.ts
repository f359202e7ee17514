/** Node's DecompressionStream gives 16 KB at a time, and each piece costs a trip to another thread. */
export default async function* gunzip(chunks: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  async function* copies() {
    for await (const chunk of chunks) yield new Uint8Array(chunk);
  }
  // A fault on the way ends the last stream with it.
  yield* pipeline(copies, createGunzip({ chunkSize: 2 ** 20 }), () => {});
}
