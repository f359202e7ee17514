#include "read/json_skeleton.hpp"

#include <algorithm>

#include "read/short_number.hpp"

namespace shadowgate {
namespace {

constexpr std::ptrdiff_t kMostBytesLearnt = 4096;

// Null if neither a string nor a plain number, true, false or null starts here.
[[gnu::always_inline]] inline const char* skip_leaf(const JsonSyntax& syntax, const char* p) {
  if (*p == '"') return syntax.skip_string(p);
  if (const ShortNumber number(*p == '-' ? p + 1 : p); number) return number.end();
  return *p == '-' || (*p >= '0' && *p <= '9') || *p == 't' || *p == 'f' || *p == 'n' ? syntax.skip_scalar(p) : nullptr;
}

}  // namespace

[[gnu::always_inline]] inline const char* JsonSkeleton::follow(const JsonSyntax& syntax, const char* p) const {
  for (const Bone& bone : bones_) {
    if (!bone.text.matches(p)) return nullptr;
    p += bone.text.size;
    if (bone.precedes_value) p = skip_leaf(syntax, p);
    if (p == nullptr) return nullptr;
  }
  return p;
}

// The text is known to be valid.
[[gnu::noinline]] void JsonSkeleton::learn(const JsonSyntax& syntax, const char* p, const char* end) {
  bones_.clear();
  const char* start = p;
  const auto add_bones = [&](bool precedes_value) {
    for (; start < p; start += bones_.back().text.size) {
      bones_.push_back({.text = BytePattern(start, std::min<size_t>(p - start, BytePattern::kMostBytes))});
    }
    bones_.back().precedes_value = precedes_value;
  };
  while (p < end) {
    const char* after = skip_leaf(syntax, p);
    if (after == nullptr && (*p == 'N' || *p == 'I')) after = syntax.skip_scalar(p);
    if (after == nullptr) {
      ++p;
    } else if (*p == '"' && *JsonSyntax(end).skip_space(after) == ':') {
      p = after;
    } else {
      add_bones(true);
      start = p = after;
    }
  }
  add_bones(false);
}

const char* JsonSkeleton::skip(JsonSyntax& syntax, const char* p, size_t depth) {
  // A shape is kept until it fails several times in a row. One is learnt only after a while, so that
  // values of ever-changing shape pay next to nothing.
  constexpr uint32_t kMissesToGiveUp = 4;
  constexpr uint32_t kMissesToLearn = 64;
  if (misses_ < kMissesToGiveUp && !bones_.empty() && depth == depth_) {
    if (const char* after = follow(syntax, p)) {
      misses_ = 0;
      return after;
    }
  }
  const uint64_t line = syntax.line();
  const char* after = syntax.skip_value(p, depth);

  // Bones do not count the lines inside them.
  if (++misses_ >= kMissesToLearn && after - p <= kMostBytesLearnt && syntax.line() == line) {
    learn(syntax, p, after);
    depth_ = depth;
    misses_ = 0;
  }
  return after;
}

}  // namespace shadowgate
