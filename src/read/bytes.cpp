#include "read/bytes.hpp"

#include <utf8.h>

namespace shadowgate {

std::string padded_zeros(size_t bytes) {
  std::string text;
  text.reserve(bytes + kPadding + 1);
  resize_with_zeros(text, bytes);
  return text;
}

const char* skip_utf8(const char* p, const char* end) {
  const char* after = p;
  while (!is_ascii(*after)) ++after;
  if (after == end) throw OutOfInput();
  if (!utf8::is_valid(p, after)) fail_encoding();
  return after;
}

void fail_encoding() {
  throw SyntaxFault{
      "the text is not UTF-8. Save it as UTF-8, or set data.encoding (such as windows-1252, or utf-16le for "
      "\"Unicode\" files from Windows)."};
}

}  // namespace shadowgate
