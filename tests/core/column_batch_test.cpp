#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "session/lone_table.hpp"
#include "support/evaluating.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

using Type = BatchColumn::Type;

template <class T>
std::string bytes_of(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

std::string sized(const std::string& text) { return bytes_of({static_cast<uint32_t>(text.size())}) + text; }

struct Given {
  Type type;
  size_t values;
  std::string bytes;
  std::vector<int32_t> picks;
};

void add_column(LogFeed& feed, const std::string& name, const Given& given) {
  std::string bytes;
  for (const int32_t pick : given.picks) bytes += bytes_of({pick});
  bytes += given.bytes;
  const BatchColumn column{.name = name, .type = given.type, .has_picks = !given.picks.empty(), .values = given.values};
  std::ranges::copy(bytes, feed.add_column(column, bytes.size()).begin());
}

// A batch that follows ten rows of its file.
Json read_batch(const Given& given, size_t rows, const std::string& field = "x") {
  LoneTable table({.key = "log", .fields = {field}});
  LogFeed feed = table.feed();
  feed.start_file("a.parquet", {});
  add_column(feed, "x", given);
  feed.append_rows(rows, 10);
  table.close();
  return table.column(field, "");
}

}  // namespace

TEST_CASE("a column of each type gives its values") {
  CHECK(read_batch({Type::int32, 3, bytes_of<int32_t>({7, -1, INT32_MIN})}, 3) == Json{7, -1, INT32_MIN});
  CHECK(read_batch({Type::int64, 3, bytes_of<int64_t>({0, -5, 9007199254740993})}, 3) ==
        Json{0, -5, "9007199254740993"});
  CHECK(read_batch({Type::float32, 3, bytes_of<float>({0.5, -1.25, NAN})}, 3) == Json{0.5, -1.25, nullptr});
  CHECK(read_batch({Type::float64, 3, bytes_of<double>({0.1, NAN, 1e300})}, 3) == Json{0.1, nullptr, 1e300});
  CHECK(read_batch({Type::text, 3, sized("né") + sized("") + sized("12")}, 3) == Json{"né", nullptr, 12});
  CHECK(read_batch({Type::mixed, 4, bytes_of<double>({HUGE_VAL, 2.5, NAN, HUGE_VAL}) + R"(["a\"b","c"])"}, 4) ==
        Json{"a\"b", 2.5, nullptr, "c"});
}

TEST_CASE("a path reaches into a column's JSON") {
  CHECK(read_batch({Type::mixed, 2, bytes_of<double>({HUGE_VAL, HUGE_VAL}) + R"([{"y":[1,2]},{"y":[3]}])"}, 2,
                   "x.y[1]") == Json{2, nullptr});
  CHECK(read_batch({Type::text, 2, sized(R"({"y":4})") + sized(R"({"y":5})")}, 2, "x.y") == Json{4, 5});
}

TEST_CASE("picks choose from a dictionary, and -1 is missing") {
  // Three picks leave the doubles unaligned.
  CHECK(read_batch({Type::float64, 2, bytes_of({1.5, 2.5}), {1, -1, 0}}, 3) == Json{2.5, nullptr, 1.5});
  CHECK(read_batch({Type::text, 2, sized("cat") + sized("dog"), {1, 1, -1, 0}}, 4) ==
        Json{"dog", "dog", nullptr, "cat"});
}

TEST_CASE("batches follow one another, and a column that one lacks is missing there") {
  LoneTable table({.key = "log", .fields = {"user_age", "b"}});
  LogFeed feed = table.feed();
  feed.start_file("", {});
  CHECK(feed.wants("User Age"));
  CHECK_FALSE(feed.wants("other"));
  add_column(feed, "User Age", {Type::int32, 2, bytes_of({1, 2})});
  CHECK_FALSE(feed.append_rows(2, 0));
  add_column(feed, "b", {Type::int32, 1, bytes_of({3})});
  feed.append_rows(1, 2);
  CHECK(table.close() == 3);
  CHECK(table.column("user_age", "") == Json{1, 2, nullptr});
  CHECK(table.column("b", "") == Json{nullptr, nullptr, 3});
}

TEST_CASE("a column whose sizes do not fit is refused at its row") {
  const std::vector<std::tuple<const char*, Given, size_t, int>> cases{
      {"fewer bytes than values", {Type::int64, 2, bytes_of({1, 2, 3})}, 2, 11},
      {"fewer values than rows", {Type::int32, 2, bytes_of({1, 2})}, 3, 13},
      {"a pick past the values", {Type::int32, 1, bytes_of({1}), {0, 1}}, 2, 12},
      {"a negative pick", {Type::int32, 1, bytes_of({1}), {-2}}, 1, 11},
      {"fewer picks than rows", {Type::int32, 1, bytes_of({0}), {0}}, 500, 11},
      {"a text longer than the bytes", {Type::text, 1, bytes_of({UINT32_MAX}) + "abc"}, 1, 11},
      {"a text's size cut off", {Type::text, 2, sized("abcd") + "x"}, 2, 11},
      {"no JSON for a value", {Type::mixed, 2, bytes_of<double>({1, HUGE_VAL})}, 2, 12},
      {"too little JSON", {Type::mixed, 2, bytes_of({HUGE_VAL, HUGE_VAL}) + "[1]"}, 2, 12},
      {"JSON cut off", {Type::mixed, 1, bytes_of({HUGE_VAL}) + "[\"ab"}, 1, 11}};
  for (const auto& [name, given, rows, row] : cases) {
    CAPTURE(name);
    const Json fault = fault_of([&] { read_batch(given, rows); });
    CHECK(fault.at("code") == "INVALID_SYNTAX");
    CHECK(fault.at("location") == Json{{"log", "log"}, {"file", "a.parquet"}, {"row", row}});
    CHECK_THAT(fault.at("message").get<std::string>(), ContainsSubstring("too few values"));
  }
  CHECK_THROWS_WITH(read_batch({Type::text, 1, sized("\xE9")}, 1),
                    ContainsSubstring("row 11: the text in \"x\" is not UTF-8"));
}
