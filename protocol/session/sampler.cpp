#include "protocol/session/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/pocket/pocket_file.hpp"
#include "engine/rules/scatter.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/census.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/storage_policy.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"

namespace merel {
namespace {

using tables::TableId;
using tables::TableName;

// A table that a solve has removed counts too, so that a sample is the same with --keep-all and without.
bool is_covered(TableId id, const Rules& rules, const std::vector<TableName>& files) {
    if (!id.exists() || std::ranges::count(files, TableName{id, rules}) > 0) return true;
    return !is_essential(id) && is_covered(id.after_quiet(), rules, files) && is_covered(id.after_mill(), rules, files);
}

// Of a pocket file only the endings, as it lacks most arrangements with stones in hand.
std::vector<TableName> tables_in(const std::filesystem::path& folder) try {
    const tables::FolderListing listing{folder};
    if (!listing.is_pocket) return listing.tables;
    std::vector<TableName> names = pocket::PocketFile{pocket::Source::of_file(folder)}.table_names();
    std::erase_if(names, [](const TableName& name) { return name.id.is_placing(); });
    return names;
} catch (const tables::TableError& error) {
    throw std::runtime_error{to_text(error.problem)};
}

std::vector<TableId> tables_to_sample(const std::filesystem::path& folder, const Rules& rules,
                                      std::span<const TableId> named) {
    const std::vector<TableName> files = tables_in(folder);
    const int built_in = tables::exact_built_in_stones(rules);
    const auto is_known = [&](TableId id) {
        return (!id.is_placing() && id.mover + id.opponent <= built_in) || is_covered(id, rules, files);
    };
    for (const TableId id : named) {
        if (is_known(id)) continue;
        throw std::runtime_error{fmt::format("there is no table {} for {}; {} writes it",
                                             TableName{id, rules}.short_name(), describe_table_rules(rules),
                                             solve_command_for(rules))};
    }
    std::vector<TableId> ids = tables::all_tables(rules.variant);
    std::erase_if(ids, [&](TableId id) { return named.empty() ? !is_known(id) : std::ranges::count(named, id) == 0; });
    if (!ids.empty()) return ids;
    throw std::runtime_error{fmt::format("there are no tables for {}; {} writes them", describe_table_rules(rules),
                                         solve_command_for(rules))};
}

Position random_position(TableId id, std::mt19937_64& random) {
    const Bitboard ours = scatter(random, id.mover);
    const Bitboard theirs = scatter(random, id.opponent, ours);
    if (id.is_placing() && !slides_early(id.variant)) return id.position(ours, theirs);
    // The hands do not tell who is to move, so the table serves both colours.
    return random() % 2 == 1 ? Position{theirs, ours, id.opponent_hand(), id.mover_hand(), Side::black}
                             : Position{ours, theirs, id.mover_hand(), id.opponent_hand(), Side::white};
}

}  // namespace

Result<TableId> parse_table_name(std::string_view text, std::string_view what, const Rules& rules) {
    const std::string name = to_lower(text);
    const std::string file = name.ends_with(tables::file_extension) ? name : name + std::string{tables::file_extension};
    if (const auto whole = TableName::from_file_name(file)) {
        if (*whole == TableName{whole->id, rules}) return whole->id;
        return Error{fmt::format("{}: {} is for other rules ({}); give those too", what, name,
                                 describe_table_rules(whole->rules))};
    }
    const std::string game = rules.variant == Variant::nine ? "" : fmt::format("{}-", to_text(rules.variant));
    if (const auto bare = TableName::from_file_name(game + "fly-0-" + file)) return bare->id;
    return Error{fmt::format("{} must be a table, such as 5v4 or {}-5v6, not {}", what,
                             slides_early(rules.variant) ? "hands2v3" : "ply13", quote(text))};
}

Sampler::Sampler(const std::filesystem::path& folder, const Rules& rules, std::span<const TableId> named,
                 std::uint64_t seed)
    : ids_(tables_to_sample(folder, rules, named)), running_totals_(ids_.size()), random_(seed) {
    std::ranges::transform(ids_, running_totals_.begin(), tables::arrangements);
    std::partial_sum(running_totals_.begin(), running_totals_.end(), running_totals_.begin());
}

// People publish seeds, so the same tables and seed must give the same positions everywhere and in every release.
// That rules out the standard library's distributions.
Position Sampler::draw() {
    const auto place = std::ranges::upper_bound(running_totals_, random_() % running_totals_.back());
    return random_position(ids_[place - running_totals_.begin()], random_);
}

}  // namespace merel
