#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "base/json.hpp"
#include "base/text.hpp"
#include "read/json_brackets.hpp"
#include "read/json_syntax.hpp"
#include "support/reading.hpp"
#include "table/parcel.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

namespace {

// Seeded JSON text, with the spellings and spacing that a serialiser would not choose.
class JsonWriter {
 public:
  explicit JsonWriter(unsigned seed) : random_(seed) {}

  size_t below(size_t limit) { return random_() % limit; }

  std::string number() {
    std::string text =
        pick({"", "", "", "-"}) + (below(4) == 0 ? "0" : std::to_string(1 + below(9)) + digits(below(14)));
    if (below(2) == 0) text += "." + digits(1 + below(20));
    if (below(6) == 0) text += pick({"e", "E", "e-", "E+"}) + digits(1 + below(2));
    return text;
  }

  std::string word() {
    std::string text = "\"w";
    for (size_t i = below(12); i > 0; --i)
      text += pick({"a", "long run of plain text", "é", "😀", "\\n", "\\\"", "\\\\", "\\u00e9", "\\ud83d\\ude00", "}",
                    ",", "\\/"});
    return text + "w\"";
  }

  std::string value(int depth) {
    const size_t kind = below(depth > 3 ? 3 : 5);
    if (kind < 3) return kind == 0 ? number() : (kind == 1 ? word() : pick({"true", "false", "null"}));
    std::string text = kind == 3 ? "[" : "{";
    for (size_t i = 0, count = below(4); i < count; ++i)
      text += (i == 0 ? "" : ",") + (kind == 3 ? "" : word() + space() + ":") + space() + value(depth + 1) + space();
    return text + (kind == 3 ? "]" : "}");
  }

  // Mostly the same shape, as in a log, so that the scanner's guesses both hit and miss.
  std::string row() {
    Texts members{"\"n\":" + space() + number(), "\"w\": " + word(), "\"unused\":" + value(0),
                  "\"a key that is longer than thirty-two bytes\": 1",
                  R"("o": {"x": )" + value(2) + R"(, "n":)" + number() + "}"};
    if (below(4) == 0) std::ranges::shuffle(members, random_);
    if (below(4) == 0) members.erase(members.begin() + static_cast<std::ptrdiff_t>(below(members.size())));
    std::string text = "{";
    for (const std::string& member : members) text += (text.size() == 1 ? "" : ",") + space() + member;
    return text + space() + "}";
  }

  std::string array(size_t rows) {
    std::string text = "[" + row();
    while (--rows > 0) text += "," + space() + row();
    return text + "]";
  }

  std::string damaged(std::string text) {
    const size_t place = below(text.size());
    return text.replace(place, below(2),
                        pick({"", ",", "}", "]", "\"", "\\", "0", ".", "e", "-", ":", "\n", "\xFF", "{", "t"}));
  }

 private:
  std::string pick(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }
  std::string space() { return below(8) == 0 ? pick({" ", "\n", "\r\n", "\t  "}) : ""; }
  std::string digits(size_t count) {
    std::string text;
    while (count-- > 0) text += std::to_string(below(10));
    return text;
  }

  std::mt19937 random_;
};

bool scanner_accepts(const std::string& text) {
  const std::string padded = text + "\n" + std::string(kPadding, '\0');
  JsonSyntax syntax(padded.data() + text.size() + 1);
  try {
    return syntax.skip_space(syntax.skip_value(syntax.skip_space(padded.data()))) == syntax.end();
  } catch (const OutOfInput&) {
    return false;
  } catch (const SyntaxFault&) {
    return false;
  }
}

}  // namespace

TEST_CASE("the scanner reads the values that nlohmann_json reads") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const std::string text = JsonWriter(seed).array(40);
    CAPTURE(seed);
    const Json rows = Json::parse(text);
    const Table table = read_whole(text, wanting({"n", "w", "o.n"}));
    REQUIRE(table.rows == rows.size());
    for (const auto& [path, pointer] : {std::pair("n", "/n"), std::pair("w", "/w"), std::pair("o.n", "/o/n")}) {
      const Field field = table.find(path);
      for (Row row = 0; row < table.rows; ++row) {
        const Json expected = rows[row].value(Json::json_pointer(pointer), Json());
        const Cell cell = field.cells[row];
        if (expected.is_null()) REQUIRE(cell.is_missing());
        if (expected.is_number()) REQUIRE(cell.number() == expected.get<double>());
        if (expected.is_string()) REQUIRE((*field.texts)[cell] == expected.get<std::string>());
      }
    }
  }
}

TEST_CASE("the scanner refuses the texts that nlohmann_json refuses") {
  size_t refused = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    JsonWriter writer(seed);
    const std::string text = writer.damaged(writer.row());
    CAPTURE(seed, text);
    try {
      const Json parsed = Json::parse(text);
      REQUIRE(scanner_accepts(text));
    } catch (const Json::out_of_range&) {
      // nlohmann_json has no infinity for a number that overflows.
      REQUIRE(text.find_first_of("eE") != std::string::npos);
    } catch (const Json::parse_error& error) {
      // Half of a surrogate pair is refused only in a field that is read.
      if (std::string_view(error.what()).contains("surrogate")) continue;
      REQUIRE_FALSE(scanner_accepts(text));
      REQUIRE_THROWS_AS(read_whole("[" + writer.row() + "," + text + "]", wanting({"n", "w", "o.n"})), Error);
      ++refused;
    }
  }
  REQUIRE(refused > 1000);
}

TEST_CASE("an unused value of a shape that was learnt is checked as strictly") {
  const std::string usual =
      R"({"user": {"tier": "a\\\"b", "n": -12.5}, "a rather long name for a list": [1, true, []], "z": 0})";
  std::string rows;
  for (int row = 0; row < 70; ++row) rows += R"({"o": )" + usual + R"(, "n": 1})" + "\n";
  size_t refused = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    const std::string last = R"({"o": )" + JsonWriter(seed).damaged(usual) + R"(, "n": 1})";
    CAPTURE(last);
    if (Json::accept(last)) {
      REQUIRE(read_whole(rows + last, wanting({"n"})).rows == 71);
    } else {
      REQUIRE_THROWS_AS(read_whole(rows + last, wanting({"n"})), Error);
      ++refused;
    }
  }
  REQUIRE(refused > 200);
}

TEST_CASE("an array's end is found from its brackets alone") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const std::string array = JsonWriter(seed).array(5);
    const std::string text = array + R"(, "next": [1]})" + std::string(kPadding, '\0');
    uint64_t lines = 0;
    CAPTURE(seed);
    REQUIRE(find_array_end(text.data(), text.data() + text.size() - kPadding, lines) == text.data() + array.size());
    REQUIRE(std::cmp_equal(lines, std::ranges::count(array, '\n')));
  }
}

TEST_CASE("a table arrives whole in a parcel") {
  Table sent = read_whole(JsonWriter(1).array(5000), wanting({"n", "w", "o.x"}));
  Table received = blank_table(describe_shape(sent));
  const auto from = buffers_of(sent);
  const auto to = buffers_of(received);
  REQUIRE(from.size() == to.size());
  for (size_t i = 0; i < from.size(); ++i) std::ranges::copy(from[i], to[i].begin());
  for (const char* path : {"n", "w", "o.x"}) CHECK(spelt(received.find(path)) == spelt(sent.find(path)));
  CHECK(received.locate(4999).row == 5000);
}

TEST_CASE("any chunking of JSON gives the same rows, places and errors") {
  const ReadPlan plan = wanting({"n", "w", "o.n", "o.x"});
  for (unsigned seed = 0; seed < 60; ++seed) {
    JsonWriter writer(seed);
    std::string text = seed % 2 == 0 ? writer.array(60) : "";
    for (int row = 0; seed % 2 == 1 && row < 60; ++row) text += writer.row() + "\r\n";
    if (seed % 3 == 0) text = writer.damaged(text);
    CAPTURE(seed);
    const std::string whole = outcome_of(text, plan);
    for (const size_t most : {1U, 7U, 300U})
      REQUIRE(outcome_of(text, plan, [&] { return 1 + writer.below(most); }) == whole);
  }
}

TEST_CASE("ids keep every digit, and only plain integers are numbers") {
  const Table table = read_whole(
      R"([{"id":9007199254740993},{"id":"12"},{"id":12.0},{"id":"007"},{"id":"1e3"},{"id":1.10}])", wanting({"id"}));
  CHECK(spelt(table.find("id")) == Texts{"9007199254740993", "12", "12", "007", "1e3", "1.10"});
}

TEST_CASE("paths reach into objects, arrays and the text of strings") {
  const Table table = read_whole(
      R"({"a.b": {"c": [[7]]}, "s": "{\"p\": [1, 2]}", "e": "eyJwIjogM30=", "t": "1,0.5\n0,0.25", "bin": "[18, 25]"})",
      wanting({"a.b.c", "S.p[1]", "e[base64].p", "t[csv][1][1]", "bin"}));
  CHECK(spelt(table.find("a.b.c")) == Texts{"7"});
  CHECK(spelt(table.find("s.p[1]")) == Texts{"2"});
  CHECK(spelt(table.find("e[base64].p")) == Texts{"3"});
  CHECK(spelt(table.find("t[csv][1][1]")) == Texts{"0.25"});
  CHECK(spelt(table.find("bin")) == Texts{"[18, 25]"});
}

TEST_CASE("a batch makes a row of each element") {
  const ReadPlan plan = wanting({"id", "out[*].p", "y[*]"});
  const Table table =
      read_whole("{\"out\": [{\"p\": 1}, {}], \"id\": 5, \"y\": [0, 1]}\n{\"id\": 6, \"out\": []}", plan);
  CHECK(spelt(table.find("id")) == Texts{"5", "5", "6"});
  CHECK(spelt(table.find("out[*].p")) == Texts{"1", "(missing)", "(missing)"});
  CHECK(table.batch_index.number(1) == 1);
  CHECK(table.locate(2).line == 2);
  CHECK_THAT(outcome_of("{\"out\": [{}, {}], \"y\": [0], \"id\": 1}", plan), ContainsSubstring("equally long"));
}

TEST_CASE("a column keeps its values as it widens") {
  std::string text;
  Texts expected;
  for (int row = 0; row < 13000; ++row) {
    expected.push_back(row < 4100 ? std::to_string(row % 2)
                                  : (row < 8300 ? std::to_string(row) + ".5" : "-" + std::to_string(row)));
    text += "{\"a\":" + expected.back() + "}\n";
  }
  CHECK(spelt(read_in_chunks(text, wanting({"a"}), [] { return 4099; }).find("a")) == expected);
}

TEST_CASE("a column of many classes is translated value by value") {
  const auto cell_at = [](Row row) {
    if (row % 97 == 0) return Cell();
    return row % 2 == 0 ? Cell::of_text(row % 1000) : Cell::of_number(row % 700);
  };
  const auto translate = [](Occurrence value) {
    return value.cell.is_text() ? Cell::of_number(value.cell.text_index() + 0.5) : value.cell;
  };
  const Column translated = Column::generate(9000, cell_at).translated(Column::Among::all_values, translate);
  for (Row row = 0; row < 9000; ++row) REQUIRE(translated[row] == translate({.cell = cell_at(row)}));
}

TEST_CASE("faults in JSON name their line and cause") {
  const ReadPlan plan = wanting({"a"});
  CHECK_THAT(outcome_of("{\"a\":1}\n{\"a\":1,\n{\"a\":1}\n", plan), ContainsSubstring("line 2"));
  CHECK_THAT(outcome_of("[{\"a\":1},\n{\"a\":1}", plan), ContainsSubstring("cut off"));
  CHECK_THAT(outcome_of("[{\"a\":1,\"a\":2}]", plan), ContainsSubstring("comes twice"));
  CHECK_THAT(outcome_of("[{\"b\":\"caf\xE9\"}]", plan), ContainsSubstring("data.encoding"));
  CHECK_THAT(outcome_of("[{\"b\":" + std::string(100000, '[') + "}]", plan), ContainsSubstring("nested more than 64"));
}
