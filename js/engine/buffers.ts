/** Addresses and sizes in the core's memory, in turn. */
export type Buffers = { buffers: number[] };

/** A table crosses between workers in reused pieces of this size, since fresh memory costs more than the copying. */
export const PIECE_BYTES = 2 ** 20;

export function inPieces({ buffers }: Buffers): Buffers[] {
  const pieces: Buffers[] = [];
  let room = 0;
  for (let index = 0; index < buffers.length; index += 2) {
    let [address = 0, size = 0] = [buffers[index], buffers[index + 1]];
    while (size > 0) {
      if (room === 0) {
        pieces.push({ buffers: [] });
        room = PIECE_BYTES;
      }
      const taken = Math.min(size, room);
      pieces.at(-1)?.buffers.push(address, taken);
      room -= taken;
      address += taken;
      size -= taken;
    }
  }
  return pieces;
}
