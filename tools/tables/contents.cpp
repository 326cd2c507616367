// `merel tables`: what a folder or a pocket file holds.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/pocket/pocket_file.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/longest_win.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/notation/row_writer.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/tables/progress.hpp"

namespace merel {
namespace {

constexpr std::string_view contents_columns = "{:<{}}  {:>9}  {:>13}  {:>13}  {:>13}  {:>13}  {:>11}  {}";

struct TableContents {
    tables::TableName name{{}, {}};
    std::uint64_t bytes = 0;
    std::optional<tables::ResultCounts> counts;  // a pocket file stores too few positions to count
    bool distinct = false;
    std::optional<tables::LongestWin> longest;  // none if it is not known

    [[nodiscard]] bool has_example() const { return longest && longest->plies > 0; }
    [[nodiscard]] std::string example() const { return has_example() ? to_text(Setup{longest->example}) : ""; }
    // The positions, wins, draws and losses.
    [[nodiscard]] std::array<std::optional<std::uint64_t>, 4> numbers() const {
        if (!counts) return {};
        return {counts->positions(), counts->wins, counts->draws, counts->losses};
    }
    [[nodiscard]] std::string table() const { return std::filesystem::path{name.file_name()}.stem().string(); }
};

std::string contents_row(const TableContents& contents, RowFormat format, bool names_only = false) {
    const tables::TableId id = contents.name.id;
    std::string text;
    RowWriter row{text, format, names_only};
    row.add_word("table", contents.table());
    row.add_number("mover_stones", id.mover);
    row.add_number("opponent_stones", id.opponent);
    row.add_number("mover_hand", id.mover_hand());
    row.add_number("opponent_hand", id.opponent_hand());
    row.add_number("bytes", contents.bytes);
    row.add_bool("distinct", contents.distinct);
    const auto [positions, wins, draws, losses] = contents.numbers();
    row.add_number("positions", positions);
    row.add_number("wins", wins);
    row.add_number("draws", draws);
    row.add_number("losses", losses);
    row.add_number("longest_win", contents.has_example() ? std::optional{contents.longest->plies} : std::nullopt);
    row.add_word("example", contents.example());
    row.add_rules(contents.name.rules);
    row.add_word("plies_to", contents.name.metric == tables::Metric::mill ? "mill" : "end");
    row.add_game(contents.name.rules);
    row.add_house_rules(contents.name.rules);
    row.end();
    return text;
}

std::string contents_line(std::string_view title, std::size_t width, const TableContents& contents) {
    const auto [positions, wins, draws, losses] = contents.numbers();
    const auto text = [](std::optional<std::uint64_t> number) { return number ? std::to_string(*number) : "unknown"; };
    const std::string longest = contents.has_example() ? std::to_string(contents.longest->plies)
                                : contents.longest     ? "none"
                                                       : "unknown";
    std::string line = fmt::format(contents_columns, title, width, size_text(contents.bytes), text(positions),
                                   text(wins), text(draws), text(losses), longest, contents.example());
    return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

std::string contents_heading(RowFormat format, std::size_t width) {
    if (format != RowFormat::table) return format == RowFormat::csv ? contents_row({}, format, true) : "";
    return fmt::format(contents_columns, "Table", width, "Size", "Positions", "Wins", "Draws", "Losses", "Longest win",
                       "Example\n");
}

void add_to_total(TableContents& total, const TableContents& more) {
    total.bytes += more.bytes;
    if (total.counts && more.counts) {
        total.counts->add(*more.counts);
    } else {
        total.counts.reset();
    }
    if (total.longest && (!more.longest || more.longest->plies > total.longest->plies)) total.longest = more.longest;
}

// Each set of rules by itself, the usual one first, and in it the endings first.
auto listing_order(const tables::TableName& name) {
    std::array<std::pair<std::size_t, std::string>, rule_table.size()> values;  // with their lengths, for numbers
    std::ranges::transform(rule_table, values.begin(), [&](const RuleField& rule) {
        const std::string value = rule.text(name.rules) == rule.text({}) ? "" : rule.text(name.rules);
        return std::pair{value.size(), value};
    });
    const tables::TableId id = name.id;
    return std::tuple{id.variant, name.metric, values, -id.ply, id.mover_hand(), id.mover + id.opponent, id.mover};
}

TableContents count_contents(const std::filesystem::path& folder, const tables::TableName& name, bool distinct,
                             int threads) {
    const tables::TableFile file{folder / name.file_name(), name};
    const tables::Census census = tables::take_census(file, threads);
    return {name, file.header().file_size, distinct ? census.distinct : census.all, distinct,
            name.metric == tables::Metric::end ? census.longest_listed
                                               : tables::find_longest_win(folder, name, census, threads)};
}

int run_tables(const Flags& flags) {
    const std::filesystem::path folder = read_needed_tables(flags, find_table_folder());
    const RowFormat format = read_row_format(flags, RowFormat::table);
    const bool distinct = has_flag(flags, "distinct");
    const int threads = read_threads(flags);

    const tables::FolderListing listing{folder};
    std::optional<pocket::PocketFile> pocket;
    try {
        if (listing.is_pocket) pocket.emplace(pocket::Source::of_file(folder));
    } catch (const tables::TableError& error) {
        throw std::runtime_error{to_text(error.problem)};
    }
    std::vector<tables::TableName> names = pocket ? pocket->table_names() : listing.all();
    if (names.empty() && listing.problems.empty()) {
        throw std::runtime_error{fmt::format("there are no tables in {}; merel solve writes them", folder.string())};
    }
    std::ranges::sort(names, {}, listing_order);

    Console console;
    int status = exit_done;
    const auto complain = [&](const std::string& message) {
        console.note(message + '\n');
        status = exit_failed;
    };
    for (const TableProblem& problem : listing.problems) complain(to_text(problem));
    std::size_t width = 20;
    for (const tables::TableName& name : names) width = std::max(width, TableContents{name}.table().size());
    console.result(contents_heading(format, width));

    const TableContents nothing{.counts = tables::ResultCounts{}, .longest = tables::LongestWin{}};
    TableContents total = nothing;
    for (auto name = names.begin(); name != names.end(); ++name) {
        try {
            const TableContents contents = pocket ? TableContents{*name, pocket->bytes_for(name->id), {}, distinct}
                                                  : count_contents(folder, *name, distinct, threads);
            if (!contents.longest && !pocket) {
                complain(
                    fmt::format("the longest win of {} needs a table that is missing or damaged; merel verify "
                                "names it",
                                contents.table()));
            }
            console.result(format == RowFormat::table ? contents_line(contents.table(), width, contents)
                                                      : contents_row(contents, format));
            add_to_total(total, contents);
        } catch (const tables::TableError& error) {
            complain(to_text(error.problem));
        }
        const bool ends_set = name + 1 == names.end() || name[1].rules != name->rules || name[1].metric != name->metric;
        if (format == RowFormat::table && ends_set) console.result(contents_line("Total", width, total) + '\n');
        if (ends_set) total = nothing;
    }
    if (format != RowFormat::table) return status;
    if (pocket) {
        console.result("A pocket file stores too few positions to count, and searches for the others.\n");
        return status;
    }
    console.result(fmt::format(
        "In 5v4 the player to move has five stones on the board. Results are that player's, with the clock at zero.\n"
        "Every arrangement of the stones counts, even if no game can reach it, and mirror images count {}.\n"
        "A win's length is in plies to the next mill or the end.\n",
        distinct ? "once" : "apart"));
    if (!listing.distances.empty()) {
        console.result("Tables with \"end\" in their name count the plies to the end of a game that has no limit.\n");
    }
    return status;
}

}  // namespace

Subcommand tables_command() {
    return {.name = "tables",
            .summary = "count the wins, draws and losses in the solved tables",
            .usage = "merel tables [DIR] [options]",
            .about =
                "Lists the solved tables of a folder, each with its wins, draws and losses for the player\n"
                "to move, and its longest win. merel probe --sample draws positions from them.",
            .flags = {{"tables", "DIR", "the tables; by default where merel solve writes them"},
                      {"distinct", "", "count positions once that are alike under the board's 16 symmetries"},
                      {"format", "table|jsonl|csv", "for people, or for scripts", "table"},
                      threads_flag},
            .run = run_tables,
            .positional = "tables"};
}

}  // namespace merel
