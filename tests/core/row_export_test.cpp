#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/evaluating.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

// The shadow fails 1, fixes 2, agrees on 3, differs on 4 (which has no label), never logs 5 and breaks 6.
Session::Start six_requests() {
  return {.request = R"({"columns": {"segments": ["region"]},
      "production_log": "input_id,prediction,actual,region\n1,1,1,n\n2,0,1,s\n3,1,1,n\n4,0,,s\n5,1,1,n\n6,0,0,s\n",
      "shadow_log": "input_id,prediction\n6,1\n4,1\n3,1\n2,1\n1,\n"})"};
}

}  // namespace

TEST_CASE("each list holds its requests, in the order of production's log") {
  Evaluation evaluation(six_requests());
  const auto ids_of = [&](const std::string& which) {
    RowExport rows = evaluation.export_rows(which);
    std::vector<int> ids;
    for (const Json& row : rows.next_rows(9)) ids.push_back(row.at(0));
    CHECK(rows.size() == ids.size());
    return ids;
  };
  CHECK(ids_of("breaks") == std::vector{1, 6});
  CHECK(ids_of("fixes") == std::vector{2});
  CHECK(ids_of("disagreements") == std::vector{1, 2, 4, 6});
  CHECK(ids_of("unlabelled-disagreements") == std::vector{4});
  CHECK(ids_of("lost") == std::vector{1, 5});
  CHECK_THROWS_WITH(ids_of("all"), ContainsSubstring("Use breaks, fixes"));
}

TEST_CASE("rows come a page at a time, with their states and places") {
  Evaluation evaluation(six_requests());
  RowExport lost = evaluation.export_rows("lost");
  CHECK(lost.columns() == std::vector<std::string>{"input_id", "actual", "production", "shadow", "shadow_state",
                                                   "region", "production_place", "shadow_place"});
  CHECK(lost.next_rows(1) == Json::parse(R"([[1, 1, 1, null, "failed", "n", "line 2", "line 6"]])"));
  CHECK(lost.next_rows(1) == Json::parse(R"([[5, 1, 1, null, "absent", "n", "line 6", null]])"));
  CHECK(lost.next_rows(1) == Json::array());
}

TEST_CASE("scores are listed beside their decisions, and amounts have no fixes") {
  Evaluation scored({.request = R"({"production_log": "input_id,score,actual\na,0.25,1\nb,0.1,0\n",
                                    "shadow_log": "input_id,score\na,0.75\nb,0.2\n"})"});
  CHECK(scored.export_rows("fixes").next_rows(9) == Json::parse(R"([["a", 1, 0, 0.25, 1, 0.75, "line 2", "line 2"]])"));
  Evaluation amounts({.request = R"({"task": "regression", "production_log": "input_id,prediction,actual\na,2.5,3\n",
                                     "shadow_log": "input_id,prediction\na,2.75\n"})"});
  CHECK_THROWS_WITH(amounts.export_rows("fixes"), ContainsSubstring("need answers that are right or wrong"));
}
