// js/engine/bindings.ts declares the same in TypeScript.
#include "session/describe.hpp"
#include "session/evaluation.hpp"
#include "session/lone_table.hpp"
#include "wasm/crossing.hpp"

namespace shadowgate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Evaluation::Traits, encoding, plain, resamples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Sharing::Offer, shape, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoneTable::Start, key, name, fields, preview)

static void from_json(const Json& json, BatchColumn& column) {
  constexpr std::array<std::string_view, 6> kTypes{"INT32", "INT64", "FLOAT", "DOUBLE", "BYTE_ARRAY", "mixed"};
  const auto type = std::ranges::find(kTypes, json.at("type").get<std::string>()) - kTypes.begin();
  column = {json.at("name"), static_cast<BatchColumn::Type>(type), json.at("hasPicks"), json.at("values")};
}

namespace wasm {

using emscripten::class_;

template <>
void declare<LogFeed>() {
  class_<LogFeed>("LogFeed")
      .function("startFile", guarded<&LogFeed::start_file>)
      .function("reserve", guarded<&LogFeed::reserve>)
      .function("commit", guarded<&LogFeed::commit>)
      .function("wants", guarded<&LogFeed::wants>)
      .function("addColumn", guarded<&LogFeed::add_column>)
      .function("appendRows", guarded<&LogFeed::append_rows>);
}

template <>
void declare<RowExport>() {
  class_<RowExport>("RowExport")
      .function("size", &RowExport::size)
      .function("columns", guarded<&RowExport::columns>)
      .function("nextRows", guarded<&RowExport::next_rows>);
}

template <>
void declare<Sharing>() {
  class_<Sharing>("Sharing")
      .function("offerTable", guarded<&Sharing::offer_table>)
      .function("expectTable", guarded<&Sharing::expect_table>)
      .function("nextBytes", guarded<&Sharing::next_bytes>)
      .function("hasMuchToResample", guarded<&Sharing::has_much_to_resample>)
      .function("resampleAs", guarded<&Sharing::resample_as>)
      .function("offerResamples", guarded<&Sharing::offer_resamples>)
      .function("expectResamples", guarded<&Sharing::expect_resamples>)
      .function("mergeResamples", guarded<&Sharing::merge_resamples>);
}

template <>
void declare<Evaluation>() {
  class_<Evaluation>("Evaluation")
      .function("traits", guarded<&Evaluation::traits>)
      .function("openLog", guarded<&Evaluation::open_log>)
      .function("closeLog", guarded<&Evaluation::close_log>)
      .function("step", guarded<&Evaluation::step>)
      .function("result", guarded<&Evaluation::result>)
      .function("recipe", guarded<&Evaluation::recipe>)
      .function("exportRows", guarded<&Evaluation::export_rows>)
      .function("sharing", guarded<&Evaluation::sharing>);
}

template <>
void declare<LoneTable>() {
  class_<LoneTable>("LoneTable")
      .function("feed", guarded<&LoneTable::feed>)
      .function("close", guarded<&LoneTable::close>)
      .function("describe", guarded<&LoneTable::describe>)
      .function("column", guarded<&LoneTable::column>);
}

namespace {

// Takes a string or its UTF-8 bytes. Bytes are copied once, into room for the scanner's padding.
std::string request_text(const val& request) {
  if (request.isString()) return request.as<std::string>();
  std::string text = padded_zeros(request["length"].as<size_t>());
  to_js(std::span<char>(text)).call<void>("set", request);
  return text;
}

std::unique_ptr<Evaluation> begin_evaluation(const val& request, const std::string& settings) {
  const Json start = Json::parse(settings);
  return std::make_unique<Evaluation>(Session::Start{.request = request_text(request),
                                                     .file = start.value("file", ""),
                                                     .overrides = start.value("overrides", Json::object()),
                                                     .streamed = start.at("logs"),
                                                     .may_be_plain = start.value("plain", true),
                                                     .wants_report = start.value("report", false),
                                                     .is_counted = start.value("counted", false)});
}

std::unique_ptr<LoneTable> open_table(const LoneTable::Start& start) { return std::make_unique<LoneTable>(start); }

std::string evaluate_request(const val& request) {
  try {
    return evaluate(request_text(request));
  } catch (const std::exception&) {
    return current_error_json();
  }
}

std::string describe_as_text() { return to_text(describe_engine()); }

// The linker runs this (EVAL_CTORS) and stores the memory that it leaves, so that no start has to parse the schema.
[[gnu::constructor(101)]] void prepare_constants() {
  policy_schema();
  out_of_memory_json();
}

}  // namespace

EMSCRIPTEN_BINDINGS(shadowgate) {
  emscripten::function("evaluate", &evaluate_request);
  emscripten::function("describe", &describe_as_text);
  emscripten::function("beginEvaluation", guarded<&begin_evaluation>);
  emscripten::function("openTable", guarded<&open_table>);
}

}  // namespace wasm
}  // namespace shadowgate
