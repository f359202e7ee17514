#include "fuzz/chunked.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using shadowgate::testing::fuzz_reader;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  // Scanning starts once the header is settled, so the input also follows that many rows.
  std::string rows = "id,a,b,c,score\n";
  for (int row = 0; row < 41; ++row) rows += "1,,,,\n";
  rows += "1,,,," + std::string(4200, '4') + "\n";
  // Finding the header is most of a run's time, so the long start is the rarest.
  const std::array<std::string, 5> starts{"", "id;a;b;c\n", "id,a,b,c,score\n", "id\ta\n", rows};
  fuzz_reader(starts.at(size % starts.size()), input);
  return 0;
}
