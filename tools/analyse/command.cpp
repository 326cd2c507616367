#include <fmt/format.h>

#include <limits>

#include "tools/analyse/inputs.hpp"
#include "tools/analyse/pipeline.hpp"
#include "tools/analyse/review_writer.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel::analyse {
namespace {

constexpr int largest_count = std::numeric_limits<std::int32_t>::max();

AnalysisSettings read_settings(const Flags& flags, const Format& format) {
    AnalysisSettings settings{.threads = read_threads(flags), .tables = read_tables(flags)};
    settings.hash_mb = value_of(flags, "hash").count(1, 1 << 18);
    Limits& limits = settings.limits;
    limits.depth = find_integer(flags, "depth", 1, max_depth);
    limits.nodes = find_integer(flags, "nodes", 1, std::numeric_limits<std::int64_t>::max());
    if (const auto time = find_integer(flags, "movetime", 0, largest_count)) limits.move_time = Milliseconds{*time};
    settings.detail = {.lines = static_cast<int>(find_integer(flags, "multipv", 1, max_moves).value_or(0)),
                       .choices = format.shows_choices};
    if (!limits.depth && !limits.nodes && !limits.move_time) {
        limits.nodes = default_nodes;
        settings.detail.confirms_faults = true;
    }
    return settings;
}

const Format& read_format(const Flags& flags, const std::filesystem::path& output) {
    if (const auto name = find_value(flags, "format")) return *value_or_usage_error(find_format(name->value));
    const std::string extension = output.extension().string();
    const auto by_extension = find_format(extension.empty() ? "" : extension.substr(1));
    return **(by_extension ? by_extension : find_format("table"));
}

// Makes the review one of the position after `ply` turns; none means all of them.
void narrow_to_position(Review& review, std::optional<std::size_t> ply, bool judges_turn) {
    if (!review.is_game()) return;
    Game& game = review.entry.record->game;
    if (ply > game.moves().size()) {
        review.entry.record = Error{fmt::format("--ply {} is past the game's end, at {}", *ply, game.moves().size())};
        return;
    }
    if (judges_turn && ply && *ply < game.moves().size()) review.next_turn = game.moves()[*ply];
    while (ply && game.moves().size() > *ply) game.undo();
    review.entry.is_position = true;
    review.entry.record->result = "*";
}

int run(const Flags& flags) try {
    std::string output = find_value(flags, "output").value_or(Setting{}).value;
    if (output == "-") output.clear();
    const Format& format = read_format(flags, output);
    const AnalysisSettings settings = read_settings(flags, format);
    const std::optional<std::size_t> ply = find_integer(flags, "ply", 0, largest_count);
    const std::optional<std::size_t> wanted = find_integer(flags, "entry", 1, largest_count);
    const FenFormat fen_format = read_fen_format(flags);
    const Rules rules = read_rules(flags);
    Inputs inputs{read_sources(flags, output), rules};

    const bool single = wanted || format.capacity != Capacity::everything;
    std::size_t seen = 0;
    bool found = false;
    const auto next = [&]() -> std::optional<Review> {
        if (found && wanted) return std::nullopt;
        std::optional<Review> review;
        do {
            review = inputs.next();
            if (review) ++seen;
        } while (review && seen < wanted);
        if (!review || (found && single)) return std::nullopt;
        found = wanted || review->entry.record;
        if (review->entry.record) set_fen_format(*review->entry.record, fen_format);
        if (ply || format.capacity == Capacity::one_position || review->file == "--position") {
            narrow_to_position(*review, ply, format.capacity == Capacity::one_position);
        }
        return review;
    };

    ReviewWriter writer{format, output, has_flag(flags, "quiet")};
    std::size_t shown = 0;
    run_pipeline(next, settings,
                 {.on_review =
                      [&](const Review& review) {
                          writer.show(review);
                          ++shown;
                      },
                  .on_wait = [&](std::size_t positions) { writer.show_progress(positions); },
                  .on_table_problem = [&](const std::string& problem) { writer.warn("merel: " + problem); }});
    for (const std::string& notice : inputs.last_notices()) writer.warn(notice);
    if ((single || format.open != nullptr) && shown == 0) {
        throw std::runtime_error{fmt::format("there is no entry {}: the input has {}", wanted.value_or(1), seen)};
    }
    if (!wanted && seen > shown) {
        writer.warn(fmt::format("merel: {} shows one entry, and the input has more; choose with --entry", format.name));
    }
    writer.finish();
    return writer.refused() == 0 ? exit_done : exit_failed;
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
            "lists, PlayOK and GoldToken games, position strings, tables and JSON, in any mix; standard input if\n"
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
            fen_format_flag,
            {"depth", "N", "plies to search in each position"},
            {"movetime", "MS", "time to search each position"},
            {"nodes", "N", "nodes to search in each position; a million if there is no other limit"},
            {"multipv", "N", "show the best N turns of each position, each with its line"},
            {"entry", "N", "only the Nth game or position; svg shows one, by default the first"},
            {"ply", "N", "of a game, only the position after N turns; svg shows the last by default"},
            tables_flag(),
            threads_flag,
            {"hash", "MB", "for each thread", std::to_string(analyse::AnalysisSettings{}.hash_mb)},
            {"quiet", "", "no progress and no summary", "", "q"},
        }),
        .run = analyse::run,
        .positional = "file"};
}
