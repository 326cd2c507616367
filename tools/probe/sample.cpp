#include "tools/probe/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/pocket/pocket_file.hpp"
#include "engine/rules/scatter.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/census.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/storage_policy.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"

namespace merel::probe {
namespace {

using tables::TableId;
using tables::TableName;

// A table that a solve has removed counts too, so that a sample is the same with --keep-all and without.
bool is_covered(TableId id, const Rules& rules, const std::vector<TableName>& files) {
    if (!id.exists() || std::ranges::count(files, TableName{id, rules}) > 0) return true;
    return !is_essential(id) && is_covered(id.after_quiet(), rules, files) && is_covered(id.after_mill(), rules, files);
}

std::string example_tables(const Rules& rules) {
    return slides_early(rules.variant) ? "5v4 or hands2v3-5v6" : "5v4 or ply13-5v6";
}

// "5v4" or "ply13-5v6", perhaps with the rest of its file's name.
TableId read_table_name(const Setting& setting, const Rules& rules) {
    const std::string name = to_lower(setting.value);
    const std::string file = name.ends_with(tables::file_extension) ? name : name + std::string{tables::file_extension};
    if (const auto whole = TableName::from_file_name(file)) {
        if (*whole == TableName{whole->id, rules}) return whole->id;
        throw UsageError{fmt::format("{}: {} is for other rules ({}); give them with the rules' flags", setting.label(),
                                     name, describe_table_rules(whole->rules))};
    }
    const std::string game = rules.variant == Variant::nine ? "" : fmt::format("{}-", to_text(rules.variant));
    const auto bare = TableName::from_file_name(game + "fly-0-" + file);
    if (!bare) setting.refuse_value("a table, such as " + example_tables(rules));
    return bare->id;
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

std::vector<TableId> tables_to_sample(const Flags& flags, const Rules& rules) {
    const std::filesystem::path folder = read_tables(flags);
    const std::vector<TableName> files = tables_in(folder);
    const int built_in = tables::exact_built_in_stones(rules);
    const auto is_known = [&](TableId id) {
        return (!id.is_placing() && id.mover + id.opponent <= built_in) || is_covered(id, rules, files);
    };
    std::vector<TableId> named;
    for (const Flag& flag : flags) {
        if (flag.name != "from") continue;
        for (const Setting& setting : flag.items()) {
            if (is_known(named.emplace_back(read_table_name(setting, rules)))) continue;
            throw std::runtime_error{fmt::format("there is no table {} for {}; {} writes it", setting.value,
                                                 describe_table_rules(rules), solve_command_for(rules))};
        }
    }
    std::vector<TableId> ids = tables::all_tables(rules.variant);
    std::erase_if(
        ids, [&](TableId id) { return has_flag(flags, "from") ? std::ranges::count(named, id) == 0 : !is_known(id); });
    if (ids.empty() && !has_flag(flags, "from")) {
        throw std::runtime_error{fmt::format("there are no tables for {}; {} writes them", describe_table_rules(rules),
                                             solve_command_for(rules))};
    }
    if (ids.empty()) throw UsageError{"--from needs a table, such as " + example_tables(rules)};
    return ids;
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

// People publish seeds, so the same tables and seed must give the same positions everywhere and in every release.
// That rules out the standard library's distributions.
void draw_sample(const Flags& flags, std::int64_t size, const std::function<void(Game)>& on_position) {
    const Rules rules = read_rules(flags);
    std::mt19937_64 random{value_of(flags, "seed").seed()};
    const std::vector<TableId> ids = tables_to_sample(flags, rules);
    std::vector<std::uint64_t> running_totals(ids.size());
    std::ranges::transform(ids, running_totals.begin(), tables::arrangements);
    std::partial_sum(running_totals.begin(), running_totals.end(), running_totals.begin());
    for (std::int64_t drawn = 0; drawn < size; ++drawn) {
        const auto place = std::ranges::upper_bound(running_totals, random() % running_totals.back());
        on_position(Game{rules, {random_position(ids[place - running_totals.begin()], random)}});
    }
}

}  // namespace merel::probe
