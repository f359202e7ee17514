#include "fuzz/chunked.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using shadowgate::testing::fuzz_reader;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  // Scanning starts only after some kilobytes, so the input follows a long row, in an array or on its line.
  const std::string row = R"({"id": 1, "padding": ")" + std::string(4200, 'x') + "\"}";
  // These teach the scanner the shape of an unused value.
  std::string shapes = row;
  for (int copy = 0; copy < 65; ++copy) shapes += R"({"u":{"a":1,"b":["c"]}})";
  const std::array<std::string, 4> starts{"", "[" + row + ",", row + "\n", shapes + R"({"u":{"a":)"};
  fuzz_reader(starts.at(size % starts.size()), input);
  return 0;
}
