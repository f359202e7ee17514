#include "session/channel.hpp"

#include "session/preview.hpp"
#include "table/parcel.hpp"

namespace shadowgate {

namespace {

// Whether resampling will take long: rows that differ only in their labels fall into a few cells.
bool has_many_values(const Pairs& pairs) {
  return pairs.models[kShadow].has_scores() || !pairs.is_classification() || pairs.weight || pairs.cluster ||
         pairs.classes.size() > 30;
}

}  // namespace

template <class Work>
std::string Channel::reply_to(Work work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    // The reply needs memory too.
    *this = {};
    return current_error_json();
  } catch (const std::exception&) {
    return current_error_json();
  }
}

std::string Channel::send(const std::string& message) {
  return reply_to([&] { return to_text(handle(Json::parse(message))); });
}

std::string Channel::commit(size_t bytes) {
  return reply_to([&] {
    reader().commit(bytes);
    return reader().builder().is_full() ? "true" : "false";
  });
}

std::span<char> Channel::reserve(size_t bytes) noexcept {
  try {
    if (is_reading_text_) return reader_->reserve(bytes);
    scratch_.reserve(bytes + kPadding + 1);
    resize_with_zeros(scratch_, bytes);
    return scratch_;
  } catch (const std::exception&) {
    return {};
  }
}

LogReader& Channel::reader() {
  if (reader_ == nullptr) throw std::logic_error("no log is open");
  return *reader_;
}

Session& Channel::session() {
  if (!session_) throw std::logic_error("the session has not begun");
  return *session_;
}

Json Channel::begin(const Json& message) {
  session_ = std::make_unique<Session>(Session::Start{.request = std::exchange(scratch_, {}),
                                                      .file = message.value("file", ""),
                                                      .overrides = message.value("overrides", Json::object()),
                                                      .streamed = message.at("logs"),
                                                      .may_be_plain = message.value("plain", true),
                                                      .wants_report = message.value("report", false),
                                                      .is_counted = message.value("counted", false)});
  return {{"encoding", session_->policy().data.encoding},
          {"plain", session_->policy().needs_clean_data},
          {"resamples", session_->may_resample()}};
}

void Channel::add_column(const Json& message) {
  constexpr std::array<std::string_view, 6> kTypes{"INT32", "INT64", "FLOAT", "DOUBLE", "BYTE_ARRAY", "mixed"};
  const auto type = std::ranges::find(kTypes, message.at("type").get<std::string>()) - kTypes.begin();
  batch_.push_back({.name = message.at("name"),
                    .type = static_cast<BatchColumn::Type>(type),
                    .has_picks = message.at("picks"),
                    .values = message.at("values"),
                    .bytes = std::exchange(scratch_, {})});
}

Json Channel::close() {
  const bool is_preview = reader().builder().is_preview();
  reader_ = nullptr;
  is_reading_text_ = false;
  if (!lone_reader_) {
    session().close_log();
    return Json::object();
  }
  table_ = std::make_unique<Table>(std::move(*std::exchange(lone_reader_, nullptr)).finish());
  if (is_preview) return describe_fields(*table_);
  return {{"rows", table_->rows}};
}

Json Channel::handle_export(const std::string& command, const Json& message) {
  if (command == "export_field" && table_)
    return {{"values", export_field(*table_, message.at("name"), message.at("setting"))}};
  if (command == "export_rows" && export_) return {{"rows", export_->next_rows(message.at("count"))}};
  export_ = std::make_unique<RowExport>(session().pairs(), message.at("which"));
  return {{"columns", export_->columns()}, {"total", export_->size()}};
}

// Buffers go to JavaScript as a flat list of addresses and sizes, for it to copy from or into.
Json Channel::handle_sharing(const std::string& command, const Json& message) {
  Json reply = Json::object();
  std::vector<std::span<char>> buffers;
  if (command == "share_table") {
    Table& table = message.contains("shape")
                       ? session().add_table(blank_table(Json::parse(message.at("shape").get<std::string>())))
                       : session().table_to_copy(message.at("log"));
    if (!message.contains("shape")) reply["shape"] = to_text(describe_shape(table));
    buffers = buffers_of(table);
  } else if (command == "share_as") {
    session().jobs().set_share(message.at("partner") ? Share::partner : Share::leader);
  } else if (command == "share_merge") {
    session().jobs().take_resamples(std::exchange(resamples_, {}));
  } else {
    resamples_ = message.contains("bytes") ? std::vector<double>(message.at("bytes").get<size_t>() / sizeof(double))
                                           : session().jobs().give_resamples();
    buffers = {{reinterpret_cast<char*>(resamples_.data()), resamples_.size() * sizeof(double)}};
  }
  std::vector<size_t> places;
  for (const std::span<char> buffer : buffers)
    places.insert(places.end(), {reinterpret_cast<uintptr_t>(buffer.data()), buffer.size()});
  reply["buffers"] = places;
  return reply;
}

Json Channel::handle(const Json& message) {
  const auto& command = message.at("do").get_ref<const std::string&>();
  if (command == "step") return {{"progress", session().step()}};
  if (command == "pair") return {{"is_heavy", has_many_values(session().pairs())}};
  if (command == "result") return session().result();
  if (command == "recipe") return Recipe(session().policy()).to_json();
  if (command == "begin") return begin(message);
  if (command == "wanted") {
    Json wanted = Json::array();
    for (const Json& name : message.at("names")) {
      if (wants_column(reader().builder(), name.get<std::string>())) wanted.push_back(name);
    }
    return {{"names", wanted}};
  }
  if (command == "close") return close();
  if (command.starts_with("share")) return handle_sharing(command, message);
  if (command.starts_with("export")) return handle_export(command, message);
  if (command == "open") {
    reader_ = &session().open_log(message.at("log"), message.at("name"));
  } else if (command == "preview" || command == "table") {
    ReadPlan plan{.preview_rows = command == "preview" ? kPreviewRows : 0};
    for (const Json& name : message.value("fields", Json::array())) plan.fields.push_back({.path = name});
    lone_reader_ = std::make_unique<LogReader>(message.at("log"), message.at("name"), plan);
    reader_ = lone_reader_.get();
  } else if (command == "file") {
    reader().start_file(message.at("name"), message.at("constants"));
    is_reading_text_ = message.at("text");
  } else if (command == "column") {
    add_column(message);
  } else if (command == "rows") {
    append_batch(reader().builder(), batch_, message.at("rows"), message.at("first"));
    batch_.clear();
    return {{"full", reader().builder().is_full()}};
  } else if (command == "out_of_memory") {
    throw std::bad_alloc();
  } else {
    throw std::logic_error("unknown message " + command);
  }
  return Json::object();
}

}  // namespace shadowgate
