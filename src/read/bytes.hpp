#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/short_text.hpp"

namespace shadowgate {

// Text given to a scanner is followed by this many zero bytes, so that loads need no bounds check.
inline constexpr size_t kPadding = 64;

// Room for that many bytes, which a line break and the padding can follow without moving them.
std::string padded_zeros(size_t bytes);

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Thrown when the text ends inside a row. The row is read again once more has come.
struct OutOfInput {};

// A fault in the text itself. The scanner adds the place.
struct SyntaxFault {
  std::string cause_and_remedy;
  bool past_limit = false;
};

using Bytes16 = signed char __attribute__((vector_size(16)));

// One bit for each byte that a comparison found.
inline uint32_t bits_of(Bytes16 found) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i8x16(found);
#else
  uint32_t bits = 0;
  for (unsigned i = 0; i < sizeof found; ++i) bits |= (found[i] < 0 ? 1U : 0U) << i;
  return bits;
#endif
}

// The first byte that is `a`, `b`, a control character or not ASCII. The padding ends the search.
[[gnu::always_inline]] inline const char* find_special(const char* p, char a, char b) {
  for (;; p += sizeof(Bytes16)) {
    const auto bytes = load<Bytes16>(p);
    const uint32_t found =
        bits_of((bytes == static_cast<signed char>(a)) | (bytes == static_cast<signed char>(b)) | (bytes < ' '));
    if (found != 0) return p + std::countr_zero(found);
  }
}

inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Past a run of bytes that are not ASCII, which must be UTF-8.
const char* skip_utf8(const char* p, const char* end);

[[noreturn]] void fail_encoding();

}  // namespace shadowgate
