#pragma once

#include <vector>

#include "read/byte_pattern.hpp"
#include "read/json_syntax.hpp"

namespace shadowgate {

// Skips a nested value that nothing reads. Most rows repeat its brackets and keys, so those are compared with an
// earlier row's, and only the strings and numbers between them are checked.
class JsonSkeleton {
 public:
  const char* skip(JsonSyntax& syntax, const char* p, size_t depth);

 private:
  struct Bone {
    BytePattern text;
    bool precedes_value = false;
  };

  // Null if the value has another shape.
  [[nodiscard]] const char* follow(const JsonSyntax& syntax, const char* p) const;
  void learn(const JsonSyntax& syntax, const char* p, const char* end);

  std::vector<Bone> bones_;
  size_t depth_ = 0;
  uint32_t misses_ = 0;  // in a row
};

}  // namespace shadowgate
