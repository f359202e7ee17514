#include "table/parcel.hpp"

namespace shadowgate {
namespace {

Json shape_of(const Column& column) { return {column.size(), column.width()}; }

Column blank_column(const Json& shape) {
  return shape.at(1) == 0 ? Column() : Column(ColumnWriter::blank(shape.at(0), shape.at(1)));
}

}  // namespace

Json describe_shape(const Table& table) {
  Json fields = Json::array();
  for (const Field& field : table.fields) {
    fields.push_back({{"name", field.name},
                      {"member", field.member},
                      {"vector", field.vector},
                      {"depth", field.depth},
                      {"cells", shape_of(field.cells)},
                      {"texts", field.texts->size()},
                      {"packed", field.texts->is_packed()},
                      {"blocks", field.texts->block_sizes()}});
  }
  return {{"key", table.key},
          {"name", table.name},
          {"rows", table.rows},
          {"fields", fields},
          {"names_seen", table.names_seen},
          {"batch_index", shape_of(table.batch_index)},
          {"files", table.places.files()},
          {"jumps", table.places.jumps()}};
}

Table blank_table(const Json& shape) {
  Table table{.key = shape.at("key"),
              .name = shape.at("name"),
              .rows = shape.at("rows"),
              .names_seen = shape.at("names_seen"),
              .batch_index = blank_column(shape.at("batch_index")),
              .places = Places::blank(shape.at("files"), shape.at("jumps"))};
  for (const Json& field : shape.at("fields")) {
    table.fields.push_back({.name = field.at("name"),
                            .member = field.at("member"),
                            .vector = field.at("vector"),
                            .depth = field.at("depth"),
                            .cells = blank_column(field.at("cells")),
                            .texts = std::make_shared<TextPool>(
                                TextPool::blank(field.at("texts"), field.at("packed"), field.at("blocks")))});
  }
  return table;
}

std::vector<std::span<char>> buffers_of(Table& table) {
  std::vector<std::span<char>> buffers{table.places.buffer()};
  table.batch_index.list_buffers(buffers);
  for (Field& field : table.fields) {
    field.cells.list_buffers(buffers);
    field.texts->list_buffers(buffers);
  }
  return buffers;
}

}  // namespace shadowgate
