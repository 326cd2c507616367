#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <thread>

#include "engine/platform/cores.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"
#include "tools/analyse/console.hpp"
#include "tools/analyse/inputs.hpp"
#include "tools/analyse/pipeline.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel::analyse {
namespace {

namespace po = boost::program_options;

// Nodes and not time, so that every run and every machine gives the same answers.
constexpr std::uint64_t default_nodes = 1'000'000;

constexpr std::string_view usage =
    "Usage: merel analyse [FILE...] [options]\n"
    "Finds the best turn in positions, and the mistakes in games. Reads PGN, move lists, PlayOK and GoldToken\n"
    "games, position strings, tables and JSON, in any mix; standard input if there is no FILE, or for -.\n\n"
    "  merel analyse game.pgn\n"
    "  merel analyse game.pgn -o report.html\n"
    "  merel analyse positions.txt --depth 10 --format jsonl\n"
    "  merel analyse --position \"d6 f4 b4\"";

po::options_description describe_options() {
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    const auto list = [](const char* name) { return po::value<std::vector<std::string>>()->value_name(name); };
    po::options_description options{"Options", 100};
    auto add = options.add_options();
    add("file", list("FILE"), "a file to read, as without the flag");
    add("position", list("TEXT"), "a position, or the turns that lead to it");
    add("format", text("NAME"), "table, jsonl, csv, pgn, svg or html; by default the output's extension, or table");
    add("output,o", text("FILE"), "write there, not to standard output");
    add("fen-format", text("merel|sanmill"), "the form of FEN tags in pgn; by default as they were read");
    add("depth", text("N"), "plies to search in each position");
    add("movetime", text("MS"), "time to search each position");
    add("nodes", text("N"), "nodes to search in each position; a million if there is no other limit");
    add("entry", text("N"), "only the Nth game or position; svg and html show one, by default the first");
    add("ply", text("N"), "of a game, only the position after N turns; svg shows the last by default");
    add("tables", text("DIR|none"), "solved tables; by default where merel solve writes them");
    add("threads", text("N"), "by default one for each core");
    add("hash", text("MB"), "for each thread; 16 by default");
    add("quiet,q", "no progress and no summary");
    add_rule_options(options);
    return options;
}

std::string text_option(const po::variables_map& values, const std::string& name) {
    return values.count(name) != 0 ? values[name].as<std::string>() : "";
}

std::optional<std::int64_t> number_option(const po::variables_map& values, const std::string& name, std::int64_t min,
                                          std::int64_t max = std::numeric_limits<std::int32_t>::max()) {
    if (values.count(name) == 0) return std::nullopt;
    return value_or_usage_error(parse_integer(text_option(values, name), "--" + name, min, max));
}

Effort read_effort(const po::variables_map& values) {
    Effort effort;
    Limits& limits = effort.limits;
    limits.depth = number_option(values, "depth", 1, max_depth);
    limits.nodes = number_option(values, "nodes", 1, std::numeric_limits<std::int64_t>::max());
    if (const auto time = number_option(values, "movetime", 0)) limits.move_time = Milliseconds{*time};
    if (!limits.depth && !limits.nodes && !limits.move_time) limits.nodes = default_nodes;
    effort.threads = static_cast<int>(number_option(values, "threads", 1, 1024).value_or(platform::core_count()));
    effort.hash_mb = number_option(values, "hash", 1, 1 << 18).value_or(effort.hash_mb);

    const std::string tables = text_option(values, "tables");
    if (values.count("tables") == 0) {
        effort.tables = find_table_folder();
    } else if (!tables.empty() && tables != "none") {
        if (std::error_code error; !std::filesystem::is_directory(tables, error)) {
            throw UsageError{fmt::format("--tables: {} is not a folder", printable(tables))};
        }
        effort.tables = tables;
    }
    return effort;
}

const Format& read_format(const po::variables_map& values) {
    if (values.count("format") != 0) return *value_or_usage_error(find_format(text_option(values, "format")));
    const std::string extension = std::filesystem::path{text_option(values, "output")}.extension().string();
    const auto by_extension = find_format(extension.empty() ? "" : extension.substr(1));
    return **(by_extension ? by_extension : find_format("table"));
}

std::vector<Source> read_sources(const po::variables_map& values, const std::string& output) {
    std::vector<Source> sources;
    for (const char* option : {"position", "file"}) {
        if (values.count(option) == 0) continue;
        for (const std::string& value : values[option].as<std::vector<std::string>>()) {
            sources.push_back(option[0] == 'p' ? Source{"--position", value} : Source{value});
        }
    }
    if (sources.empty()) {
        if (isatty(STDIN_FILENO) != 0) std::fputs("Type or paste positions or games; end with Ctrl-D.\n", stderr);
        sources.push_back({"-"});
    }
    std::vector<std::filesystem::path> files;
    for (const Source& source : sources) {
        if (!source.text) files.emplace_back(source.name == "-" ? "/dev/stdin" : source.name);
    }
    refuse_to_overwrite(output, "--output", files);
    return sources;
}

// Makes the review one of the position after `ply` turns; none means all of them.
void narrow_to_position(Review& review, std::optional<std::size_t> ply) {
    if (!review.is_game()) return;
    Game& game = review.entry.record->game;
    if (ply > game.moves().size()) {
        review.entry.record = Error{fmt::format("--ply {} is past the game's end, at {}", *ply, game.moves().size())};
        return;
    }
    while (ply && game.moves().size() > *ply) game.undo();
    review.entry.is_position = true;
    review.entry.record->result = "*";
}

int run(const po::variables_map& values) {
    const Format& format = read_format(values);
    const Effort effort = read_effort(values);
    const std::optional<std::size_t> ply = number_option(values, "ply", 0);
    const std::optional<std::size_t> wanted = number_option(values, "entry", 1);
    const std::string output = text_option(values, "output") == "-" ? "" : text_option(values, "output");
    const Rules rules = read_rule_options(values);
    const FenFormat fen_format =
        values.count("fen-format") == 0
            ? FenFormat::as_read
            : value_or_usage_error(parse_fen_format(text_option(values, "fen-format"), "--fen-format"));
    Inputs inputs{read_sources(values, output), rules};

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
            narrow_to_position(*review, ply);
        }
        return review;
    };

    Console console{format, output, values.count("quiet") != 0};
    std::size_t shown = 0;
    run_pipeline(next, effort,
                 {.on_review =
                      [&](const Review& review) {
                          console.show(review);
                          ++shown;
                      },
                  .on_wait = [&](std::size_t positions) { console.show_progress(positions); },
                  .on_table_problem = [&](const std::string& problem) { console.warn("merel: " + problem); }});
    for (const std::string& notice : inputs.last_notices()) console.warn(notice);
    if (single && shown == 0) {
        throw std::runtime_error{fmt::format("there is no entry {}: the input has {}", wanted.value_or(1), seen)};
    }
    if (!wanted && seen > shown) {
        console.warn(
            fmt::format("merel: {} shows one entry, and the input has more; choose with --entry", format.name));
    }
    console.finish();
    return console.refused() == 0 ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::analyse

int merel::run_analyse(const Arguments& arguments) {
    const auto values = parse_arguments(arguments, analyse::usage, analyse::describe_options(),
                                        boost::program_options::positional_options_description{}.add("file", -1));
    try {
        return values ? analyse::run(*values) : exit_done;
    } catch (const std::bad_alloc&) {
        throw std::runtime_error{"out of memory; lower --hash or --threads"};
    }
}
