#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "engine/tables/folder_listing.hpp"
#include "protocol/session/version.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/analyse/batch.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel::analyse {
namespace {

constexpr int largest_count = std::numeric_limits<std::int32_t>::max();

AnalysisSettings read_settings(const Flags& flags, Format format) {
    AnalysisSettings settings{.threads = read_threads(flags)};
    settings.hash_mb = value_of(flags, "hash").count(1, 1 << 18);
    Limits& limits = settings.limits;
    limits.depth = find_integer(flags, "depth", 1, max_depth);
    limits.nodes = find_integer(flags, "nodes", 1, std::numeric_limits<std::int64_t>::max());
    if (const auto time = find_integer(flags, "movetime", 0, largest_count)) limits.move_time = Milliseconds{*time};
    settings.detail = {.lines = static_cast<int>(find_integer(flags, "multipv", 1, max_moves).value_or(0)),
                       .choices = format == Format::html};
    if (!limits.depth && !limits.nodes && !limits.move_time) {
        limits.nodes = default_analysis_nodes;
        settings.detail.adapts_nodes = true;
    }
    return settings;
}

Format read_format(const Flags& flags, const std::filesystem::path& output) {
    if (const auto name = find_value(flags, "format")) return static_cast<Format>(name->choice(format_names));
    const auto named = std::ranges::find(format_names, to_lower(output.extension().string()).erase(0, 1));
    return named == format_names.end() ? Format::table : static_cast<Format>(named - format_names.begin());
}

// All that the output depends on, apart from the entries themselves, in words for a refusal to resume.
std::string describe_settings(const Flags& flags, const Batch& batch) {
    std::vector<std::string> names;
    names.reserve(batch.sources.size());
    for (const Source& source : batch.sources) names.push_back(printable(source.name));
    std::string text =
        fmt::format("Merel {}\nthe input {}\n--format {}\n--shard {}/{}\n", version(), fmt::join(names, " "),
                    format_names[static_cast<std::size_t>(batch.format)], batch.shard.number, batch.shard.count);
    std::vector<std::string_view> deciding{"depth", "nodes", "movetime",   "multipv",     "hash",
                                           "entry", "ply",   "fen-format", "input-format"};
    for (const RuleField& rule : rule_table) deciding.push_back(rule.flag);
    for (const std::string_view flag : deciding) {
        const std::optional<Setting> setting = find_value(flags, flag);
        text += setting ? fmt::format("--{} {}\n", flag, printable(setting->value)) : fmt::format("no --{}\n", flag);
    }
    // Not their folder, which another machine may call by another name.
    const std::filesystem::path folder = read_tables(flags);
    const tables::FolderListing listing{folder};
    return text + fmt::format("{} solved tables (--tables)\n",
                              listing.is_pocket ? "pocket" : fmt::to_string(listing.all().size()));
}

int run(const Flags& flags) try {
    const std::string path = read_output_path(flags, {"jsonl", "csv", "pgn", "svg", "html"});
    const Format format = read_format(flags, path);
    refuse_together(flags, "shard", "entry");
    if (has_flag(flags, "shard") && format == Format::svg) throw UsageError{"--shard: svg shows only one entry"};
    Batch batch{.read_options = read_record_options(flags),
                .format = format,
                .settings = read_settings(flags, format),
                .entry = find_integer(flags, "entry", 1, largest_count),
                .ply = find_integer(flags, "ply", 0, largest_count),
                .fen_format = read_fen_format(flags),
                .shard = read_shard(flags),
                .sources = read_sources(flags, path)};
    if (!path.empty()) refuse_to_overwrite(ResumableOutput::part_path_of(path), "--output", files_of(batch.sources));
    ResumableOutput output{path, describe_settings(flags, batch), has_flag(flags, "resume")};
    return run_batch(flags, std::move(batch), output);
} catch (const std::bad_alloc&) {
    throw std::runtime_error{"out of memory; lower --hash or --threads"};
}

}  // namespace
}  // namespace merel::analyse

merel::Subcommand merel::analyse_command() {
    return {
        .name = "analyse",
        .summary = "find the best turn in positions and the mistakes in games",
        .usage = "merel analyse [FILE...] [options]",
        .about =
            "Finds the best turn in positions, and the mistakes in games with the reason for each. Reads PGN, move\n"
            "lists, PlayOK and GoldToken games, position strings, tables and JSON; standard input if\n"
            "there is no FILE, or for -.\n\n"
            "  merel analyse game.pgn\n"
            "  merel analyse game.pgn -o report.html\n"
            "  merel analyse positions.txt --depth 10 --format jsonl\n"
            "  merel analyse --position \"d6 f4 b4\"",
        .flags = with_rule_flags({
            {"file", "FILE...", "a file to read, as without the flag"},
            {"position", "TEXT...", position_flag.help},
            {"format", "table|jsonl|csv|pgn|svg|html", "by default the output's extension, or table"},
            {"output", "FILE", "write there, not to standard output", "", "o"},
            {"resume", "", "go on with an output that was interrupted; harmless on a first run"},
            {"shard", "K/N", "only the Kth of N parts of the input; cat joins their outputs"},
            input_format_flag(),
            fen_format_flag,
            {"depth", "N", "plies to search in each position"},
            {"movetime", "MS", "time to search each position"},
            {"nodes", "N", "nodes to search in each position; a million if there is no other limit"},
            {"multipv", "N", "show the best N turns of each position, each with its line"},
            {"entry", "N", "only the Nth game or position; svg shows one, by default the first"},
            {"ply", "N", "of a game, only the position after N turns; svg shows the last by default"},
            tables_flag(),
            threads_flag,
            {"hash", "MB", "for each thread", std::to_string(AnalysisSettings{}.hash_mb)},
            {"quiet", "", "no progress and no summary", "", "q"},
        }),
        .run = analyse::run,
        .positional = "file"};
}
