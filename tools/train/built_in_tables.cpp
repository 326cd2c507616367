#include "tools/train/built_in_tables.hpp"

#include <fmt/format.h>

#include "engine/tables/built_in.hpp"
#include "engine/tables/solver/output_folder.hpp"
#include "engine/tables/solver/solver.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel::train {
namespace {

tables::FileImage pack_opening(const Tablebase& solved, tables::TableId id) {
    tables::WorkTable table{tables::TableIndex{id}.size()};
    table.reset(id);
    for (std::uint32_t offset = 0; offset < table.index().size(); ++offset) {
        const std::optional<Position> position = table.index().position_at(offset);
        const std::optional<TableValue> value = position ? solved.probe({*position}) : TableValue{};
        if (!value)
            throw std::runtime_error{
                fmt::format("this needs the whole tables for {}", describe_table_rules(solved.rules()))};
        table.codes()[offset] = tables::code_of(*value);
    }
    return tables::pack_table(table, solved.rules(), {}, 1);
}

}  // namespace

void write_endings(const std::filesystem::path& out) {
    constexpr int tight_zstd_level = 22;  // saves a quarter of these few tables, in seconds
    for (const Variant variant : all_variants) {
        for (const bool flying : {true, false}) {
            const Rules rules = tables::built_in_rules({.flying = flying, .variant = variant});
            const int stones = tables::built_in_stones_for(rules);
            tables::Solver{{.folder = out, .rules = rules, .max_stones = stones, .zstd_level = tight_zstd_level}}.run();
        }
    }
}

void write_openings(const std::filesystem::path& tables, const std::filesystem::path& out) {
    tables::OutputFolder folder{out};
    for (const bool flying : {true, false}) {
        const Tablebase solved{tables, {.flying = flying}};
        for (const tables::TableId id : tables::all_tables(Variant::nine)) {
            if (id.ply <= tables::built_in_plies && id.may_follow_start()) {
                folder.write(tables::TableName{id, solved.rules()}.file_name(), pack_opening(solved, id));
            }
        }
    }
    folder.finish_writing();
}

}  // namespace merel::train
