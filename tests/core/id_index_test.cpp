#include "pair/id_index.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <map>
#include <random>

#include "support/reading.hpp"
#include "table/parcel.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Texts = std::vector<std::string>;

namespace {

std::string uuid_of(unsigned seed) {
  std::minstd_rand random(seed + 1);
  std::string text = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  for (char& c : text) c = c == 'x' ? "0123456789abcdef"[(random() >> 8U) % 16] : c;
  return text;
}

Table table_of(const Texts& ids) {
  std::string text = "id\n";
  for (const std::string& id : ids) text += id + "\n";
  return read_in_chunks(text, wanting({"id"}), [] { return 1000; });
}

}  // namespace

TEST_CASE("a UUID is packed only if its text comes back the same") {
  const std::string usual = uuid_of(1);
  for (size_t place = 0; place < usual.size(); ++place) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string text = usual;
      text[place] = static_cast<char>(byte);
      const std::string_view allowed = usual[place] == '-' ? "-" : "0123456789abcdef";
      const std::optional<Uuid> uuid = Uuid::parse(text);
      REQUIRE((uuid ? uuid->text() : "") == (allowed.contains(text[place]) ? text : ""));
    }
  }
}

TEST_CASE("packed ids survive a parcel, and an id of another shape") {
  Texts ids;
  for (unsigned seed = 0; seed < 5000; ++seed) ids.push_back(uuid_of(seed));
  Table sent = table_of(ids);
  Table received = blank_table(describe_shape(sent));
  const auto to = buffers_of(received);
  for (size_t i = 0; const std::span<char> buffer : buffers_of(sent)) std::ranges::copy(buffer, to.at(i++).begin());
  const Field field = received.find("id");
  REQUIRE(field.texts->is_packed());
  CHECK(spelt(field) == ids);
  CHECK((*field.texts)[field.cells[4999]] == ids.back());

  ids.insert(ids.end(), {"request-1", uuid_of(0)});
  CHECK(spelt(table_of(ids).find("id")) == ids);
}

TEST_CASE("ids are numbered as a map would number them") {
  // The third log outgrows the room that the first was given. An odd id stops a log from being packed.
  const int odd_log = GENERATE(-1, 0, 1, 2);
  const bool are_numbers = GENERATE(false, true);
  std::minstd_rand random(static_cast<unsigned>(odd_log + 2));
  std::deque<Table> tables;
  std::deque<Ids> logs;
  std::map<std::string, Row> expected;
  IdIndex index;
  for (int log = 0; const unsigned range : {0U, 1500U, 9000U}) {
    Texts ids;
    for (unsigned row = 0; row < 1000 + (range / 2); ++row) {
      const unsigned seed = range == 0 ? row % 900 : static_cast<unsigned>(random() % range);
      ids.push_back(are_numbers ? std::to_string(seed) : uuid_of(seed));
    }
    if (log++ == odd_log) ids[700] = "odd";
    const Ids& own = logs.emplace_back(std::vector{tables.emplace_back(table_of(ids)).find("id")});
    const std::vector<Row> known = index.look_up(own, RowMap(ids.size()));
    for (Row row = 0; row < ids.size(); ++row)
      REQUIRE(known[row] == (expected.contains(ids[row]) ? expected[ids[row]] : kNoRow));
    const RowMap numbers = index.number(own, RowMap(ids.size()));
    for (Row row = 0; row < ids.size(); ++row)
      REQUIRE(numbers[row] == expected.emplace(ids[row], expected.size()).first->second);
    REQUIRE(index.size() == expected.size());
  }
}
