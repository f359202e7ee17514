#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "session/lone_table.hpp"
#include "support/evaluating.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr const char* kCriteria =
    R"({"criteria": {"min_accuracy_gain": 0, "max_latency_p95": 50, "min_agreement_rate": 0.5}})";
constexpr const char* kProductionCsv =
    "input_id,prediction,actual,latency_ms\n1,1,1,15\n2,0,1,20\n3,1,1,18\n4,0,0,22\n";
constexpr const char* kShadowLines = R"({"input_id": 4, "prediction": 0, "actual": 0, "latency_ms": 30}
{"input_id": 2, "prediction": 1, "actual": 1, "latency_ms": 25}
{"input_id": 3, "prediction": 1, "actual": 1, "latency_ms": 20}
{"input_id": 1, "prediction": 1, "actual": 1, "latency_ms": 10})";

Session::Start two_logs(std::string policy) {
  return {.request = std::move(policy), .streamed = {"production_log", "shadow_log"}};
}

// Each row's score is its own, so that no rows merge. The outcome is 1 in the upper half, but for every nth row.
std::string scored_csv(int nth) {
  std::string text = "input_id,score,actual,region\n";
  for (int row = 0; row < 1200; ++row) {
    const int rank = row % nth == 0 ? 1199 - row : row;
    text += "request " + std::to_string(row) + "," + std::to_string((rank + 0.5) / 1200) + (row < 600 ? ",0" : ",1") +
            (row % 2 == 0 ? ",north\n" : ",south\n");
  }
  return text;
}

// Through pieces of a size that no buffer has. Gives the number of bytes.
size_t copy_bytes(Sharing& from, Sharing& to) {
  size_t copied = 0;
  for (std::span<char> piece = from.next_bytes(1001); !piece.empty(); piece = from.next_bytes(1001)) {
    const std::span<char> room = to.next_bytes(piece.size());
    REQUIRE(room.size() == piece.size());
    copied += std::ranges::copy(piece, room.begin()).out - room.begin();
  }
  CHECK(to.next_bytes(1).empty());
  return copied;
}

void hand_over(const std::string& key, Evaluation& from, Evaluation& to) {
  Sharing giver = from.sharing();
  Sharing taker = to.sharing();
  const Sharing::Offer offer = giver.offer_table(key);
  taker.expect_table(offer.shape);
  CHECK(copy_bytes(giver, taker) == offer.bytes);
}

}  // namespace

TEST_CASE("streamed logs give the worked example's result, in chunks of any size") {
  for (const size_t chunk_bytes : {1, 7, 4096}) {
    Evaluation evaluation(two_logs(kCriteria));
    read_log(evaluation, "production_log", kProductionCsv, chunk_bytes);
    read_log(evaluation, "shadow_log", kShadowLines, chunk_bytes);
    run_steps(evaluation);
    CHECK(evaluation.result() ==
          Json::parse(R"({"promote": true, "metrics": {"shadow_accuracy": 1, "production_accuracy": 0.75,
        "accuracy_gain": 0.25, "shadow_latency_p95": 30, "agreement_rate": 0.75}})"));
  }
}

TEST_CASE("an evaluation says how its logs must be read, overrides included") {
  const Evaluation::Traits plain = Evaluation(two_logs(kCriteria)).traits();
  CHECK((plain.encoding == "utf-8" && plain.plain && !plain.resamples));
  Session::Start start = two_logs(R"({"data": {"encoding": "utf-16le"}})");
  start.overrides = Json::parse(R"({"data": {"encoding": "shift_jis"}})");
  const Evaluation::Traits compared = Evaluation(std::move(start)).traits();
  CHECK((compared.encoding == "shift_jis" && !compared.plain && compared.resamples));
}

TEST_CASE("a fault has its code and its place") {
  const Json in_policy =
      fault_of([] { Evaluation(two_logs(R"({"criteria": {"max_latency_p95": "slow"}})")).traits(); });
  CHECK(in_policy.at("code") == "INVALID_POLICY");
  CHECK(in_policy.at("location") == Json{{"setting", "criteria.max_latency_p95"}});

  Evaluation evaluation(two_logs(kCriteria));
  const Json in_log = fault_of([&] {
    feed_text(evaluation.open_log("shadow_log", "logs"), "{\"input_id\": 1}\n{\"input_id\": ]\n", 5, "logs/b.jsonl");
    evaluation.close_log();
  });
  CHECK(in_log.at("code") == "INVALID_SYNTAX");
  CHECK(in_log.at("location") == Json{{"log", "shadow_log"}, {"file", "logs/b.jsonl"}, {"line", 2}});

  CHECK(fault_of([] { throw std::bad_alloc(); }).at("code") == "LIMIT_EXCEEDED");
}

TEST_CASE("a preview stops at 200 rows, and describes their fields") {
  std::string text = "id,note\n";
  for (int row = 1; row <= 5000; ++row) text += std::to_string(row) + (row % 4 == 0 ? ",\n" : ",ok\n");
  LoneTable table({.key = "log", .preview = true});
  CHECK(feed_text(table.feed(), text, 1000));
  CHECK(table.close() == 200);
  CHECK(table.describe() == Json::parse(R"({"rows": 200, "fields": [
      {"name": "id", "type": "integer", "missing": 0, "distinct": 200, "examples": ["1", "2", "3", "4", "5"],
       "first": ["1", "2", "3", "4", "5"]},
      {"name": "note", "type": "text", "missing": 50, "distinct": 1, "examples": ["ok"],
       "first": ["ok", "ok", "ok", null, "ok"]}]})"));
}

TEST_CASE("a lone table gives typed columns across its files, and their folders' fields") {
  LoneTable table({.key = "table", .fields = {"age", "city", "day"}});
  LogFeed feed = table.feed();
  CHECK_FALSE(feed_text(feed, "age,city\n31,Oslo\n,OSLO\n"));
  feed.start_file("day=2/b.jsonl", {{"day", "2"}});
  const std::string_view line = R"({"age": 2.5, "city": "Bern"})";
  std::ranges::copy(line, feed.reserve(line.size()).begin());
  feed.commit(line.size());
  CHECK(table.close() == 3);
  CHECK(table.column("age", "") == Json{31, nullptr, 2.5});
  CHECK(table.column("City", "") == Json{"Oslo", "OSLO", "Bern"});
  CHECK(table.column("day", "") == Json{nullptr, nullptr, 2});
  const Json fault = fault_of([&] { table.column("aeg", "target"); });
  CHECK(fault.at("location").at("setting") == "target");
  CHECK_THAT(fault.at("message").get<std::string>(), ContainsSubstring("\"aeg\""));
}

TEST_CASE("a table that is handed to another instance keeps its values and places") {
  Evaluation reader(two_logs("{}"));
  Evaluation judge(two_logs("{}"));
  read_log(reader, "production_log", "input_id,prediction,actual\nfirst request,cat,cat\n\nsecond request,dog,cat\n");
  hand_over("production_log", reader, judge);
  read_log(judge, "shadow_log", "input_id,prediction\nsecond request,cat\nfirst request,cat\n");
  CHECK(judge.export_rows("fixes").next_rows(9) ==
        Json::parse(R"([["second request", "cat", "dog", "cat", "line 4", "line 2"]])"));
  CHECK_FALSE(judge.sharing().has_much_to_resample());
}

TEST_CASE("two instances that share the resamples give the bytes that one gives") {
  const char* policy =
      R"({"columns": {"segments": ["region"]}, "comparison": {"guardrails": ["brier"], "resamples": 100}})";
  Evaluation alone(two_logs(policy));
  Evaluation leader(two_logs(policy));
  Evaluation partner(two_logs(policy));
  for (const auto& [key, nth] : {std::pair{"production_log", 5}, std::pair{"shadow_log", 10}}) {
    read_log(alone, key, scored_csv(nth));
    hand_over(key, alone, leader);
    hand_over(key, alone, partner);
  }
  Sharing leading = leader.sharing();
  Sharing following = partner.sharing();
  CHECK(leading.has_much_to_resample());
  leading.resample_as(false);
  following.resample_as(true);
  for (Evaluation* evaluation : {&alone, &leader, &partner}) run_steps(*evaluation);
  const size_t bytes = following.offer_resamples();
  REQUIRE(bytes > 0);
  leading.expect_resamples(bytes);
  CHECK(copy_bytes(following, leading) == bytes);
  leading.merge_resamples();

  const Json result = leader.result();
  CHECK(to_text(result) == to_text(alone.result()));
  CHECK(result.at("metrics").at("production_accuracy") == 0.8);
  CHECK(result.at("metrics").at("shadow_accuracy") == 0.9);
}
