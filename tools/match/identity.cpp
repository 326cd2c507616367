#include "tools/match/identity.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <span>

#include "protocol/notation/rule_table.hpp"
#include "protocol/text/unicode.hpp"

// The texts behind these hashes are stored formats: any change to them stops old matches from resuming.
// A new setting may add a line only where it is not at its default.
namespace merel::match {
namespace {

namespace fs = std::filesystem;

// Any other file that an argument names may be a log, which changes while the build does not.
bool holds_code(const fs::path& file) {
    constexpr std::array<std::string_view, 13> extensions{".bat", ".cjs", ".cmd", ".dll", ".exe", ".jar", ".js",
                                                          ".lua", ".mjs", ".py",  ".rb",  ".sh",  ".wasm"};
    std::error_code unknown;
    const fs::file_status status = fs::status(file, unknown);
    return fs::is_regular_file(status) && ((status.permissions() & fs::perms::owner_exec) != fs::perms::none ||
                                           std::ranges::count(extensions, to_lower(file.extension().string())) > 0);
}

// Shells, interpreters and the like come and go beside an engine, and differ between machines.
bool is_system_program(const std::string& path) {
    return std::ranges::any_of(std::array{"/bin/", "/usr/bin/", "/usr/lib"},
                               [&](std::string_view folder) { return path.starts_with(folder); });
}

std::uint64_t hash_of_file(const fs::path& path) {
    std::ifstream file{path, std::ios::binary};
    std::uint64_t hash = 0;
    for (std::string chunk(1 << 16, '\0'); file.read(chunk.data(), std::ssize(chunk)).gcount() > 0;) {
        hash = XXH3_64bits_withSeed(chunk.data(), static_cast<std::size_t>(file.gcount()), hash);
    }
    return hash;
}

}  // namespace

std::string build_of(const Player& player, const client::Client& engine) {
    if (!player.build.empty()) return player.build;
    std::vector<client::Program> programs = engine.running_programs();
    programs.push_back(player.engine.program);
    std::error_code unknown;
    std::set<fs::path> files{fs::canonical(client::find_program(programs.back()).value_or(""), unknown)};
    for (const client::Program& program : programs) {
        std::vector<fs::path> named{fs::path{program.directory} / program.path};
        for (const std::string& argument : program.arguments) named.push_back(fs::path{program.directory} / argument);
        for (const fs::path& file : named) {
            const fs::path target = fs::canonical(file, unknown);
            if (holds_code(target) && !is_system_program(target.string())) files.insert(target);
        }
    }
    // A sum, as the files' names and their order differ between machines.
    std::uint64_t sum = XXH3_64bits(engine.id_name().data(), engine.id_name().size());
    for (const fs::path& file : files) sum += hash_of_file(file);
    return fmt::format("{:016x}", sum);
}

std::string match_id(const Config& config, const Openings& openings) {
    const Format& format = config.format;
    // The first release had three rules, and the others came later.
    const auto later_rules = std::span{rule_table}.subspan(common_rules.size());
    const Rules rules = config.rules.normalised();
    std::string text =
        fmt::format("{} {} {} {}\n", format.games, format.gauntlet ? format.seeds : 0, format.swaps, format.reversed);
    for (const RuleField& rule : common_rules) text += rule.text(rules) + (&rule == &common_rules.back() ? "\n" : " ");
    text += fmt::format("{} {}\n", config.seed, openings.identity());
    const auto& [draw, resign, max_moves] = config.adjudication;
    if (draw) text += fmt::format("draw {} {} {}\n", draw->from_move, draw->moves, draw->score);
    if (resign) text += fmt::format("resign {} {} {}\n", resign->moves, resign->score, resign->two_sided);
    if (max_moves > 0) text += fmt::format("maxmoves {}\n", max_moves);
    if (format.rounds_per_opening > 1) text += fmt::format("repeat {}\n", format.rounds_per_opening);
    if (format.shares_openings && config.players.size() > 2) text += "policy round\n";
    for (const RuleField& rule : later_rules) {
        if (rule.text(rules) != rule.text({})) text += fmt::format("{} {}\n", to_lower(rule.tag), rule.text(rules));
    }
    for (const Player& player : config.players) {
        text += fmt::format("{}\n{}\n", player.name, limits_text(player.limits));
        for (const auto& [name, value] : player.engine.options) text += fmt::format("{}={}\n", name, value);
    }
    return fingerprint(text);
}

std::string setup_id(const std::vector<Player>& players) {
    std::string text;
    const auto add = [&](std::string_view key, std::string_view value) {
        text += fmt::format("{} {} {}\n", key, value.size(), value);
    };
    for (const Player& player : players) {
        const client::EngineSpec& engine = player.engine;
        add("proto", engine.dialect->name);
        for (const std::string& argument : engine.program.arguments) add("arg", argument);
        add("seedoption", to_lower(player.seed_option));
        add("timemargin", std::to_string(player.limits.effective_margin().count()));
        if (!engine.preamble.empty()) add("initstr", engine.preamble);
        if (engine.ponders) add("ponder", "");
        if (engine.scores_for_white) add("whitepov", "");
    }
    return fingerprint(text);
}

EngineId identify(const Player& player, const client::Client& engine) {
    std::map<std::string, std::string> options;
    for (const auto& [name, value] : player.engine.options) options[to_lower(name)] = value;
    std::string text = fmt::format("{}\n{}\n", setup_id({player}), limits_text(player.limits));
    for (const auto& [name, value] : options) text += fmt::format("{}={}\n", name, value);
    return {build_of(player, engine), fingerprint(text),
            join_words(split_words(printable(engine.id_name().substr(0, 200))))};
}

}  // namespace merel::match
