#include "tools/match/stored_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "engine/platform/environment.hpp"
#include "engine/platform/scramble.hpp"
#include "engine/rules/symmetry.hpp"

namespace merel::match {
namespace {

// Zero unless it is a positive number.
std::int64_t count_in(std::string_view text) {
    const auto number = parse_integer(text, "", 1, std::numeric_limits<std::int64_t>::max() / 2);
    return number ? *number : 0;
}

// A flood counts as a disconnection.
std::string_view termination_of(const Record& record) {
    const std::string tag = to_lower(record.tag("Termination"));
    for (const char* known : {"time forfeit", "illegal move", "adjudication", "stalled connection"}) {
        if (tag == known) return known;
    }
    if (tag == "abandoned") {
        const bool stalls = !record.notes.empty() &&
                            record.notes.rbegin()->second.comment.find("connection stalls") != std::string::npos;
        return stalls ? "stalled connection" : "disconnection";
    }
    const auto outcome = record.game.outcome();
    if (!outcome) return "other";
    switch (outcome->ending) {
        case Ending::two_stones: return "two stones";
        case Ending::blocked: return "blocked";
        case Ending::repetition: return "repetition";
        case Ending::no_mill: return "no mill";
        case Ending::max_plies: return "max plies";
        default: return "other";
    }
}

std::uint64_t course_of(const Record& record) {
    // A list of other runners' results has no turns to compare.
    if (record.game.moves().empty() && record.tag(match_id_tag).empty()) return 0;
    std::uint64_t hash = 0;
    for (const Setup& setup : record.game.history()) hash = platform::scramble(hash + canonical(setup.position).key);
    return hash;
}

}  // namespace

ReadOptions as_pgn(const Rules& rules) {
    ReadOptions options{rules};
    options.format = InputFormat::pgn;
    return options;
}

MatchTags read_match_tags(const Record& record) {
    const auto tag = [&](std::string_view name) { return std::string{record.tag(name)}; };
    const auto engine = [&](const std::string& side) {
        return EngineId{tag(side + "Build"), tag(side + "Settings"), tag("Engine" + side + "Name")};
    };
    return {.run = tag(match_id_tag),
            .setup = tag("EngineSetup"),
            .number = count_in(tag("GameNumber")),
            .scheduled = count_in(tag("ScheduledGames")),
            .shard = parse_shard(tag("Shard")).value_or(Shard{}),
            .first_engine = tag("FirstEngine"),
            .engines = {engine("White"), engine("Black")}};
}

Record new_record(const Config& config, const Identity& run, const Fixture& fixture, const Game& opening) {
    Record record{.game = opening};
    record.set_tag("Event", config.pgn_style.event);
    record.set_tag("Site", config.pgn_style.site);
    record.set_tag("Date", platform::local_time(std::chrono::system_clock::now(), "%Y.%m.%d"));
    record.set_tag("Round", std::to_string(fixture.round));
    record.set_tag("White", config.players[fixture.white].name);
    record.set_tag("Black", config.players[fixture.black].name);
    record.set_tag(match_id_tag, run.match);
    record.set_tag("EngineSetup", run.setup);
    record.set_tag("GameNumber", std::to_string(fixture.number));
    record.set_tag("ScheduledGames", std::to_string(config.schedule().size()));
    if (config.shard.count > 1) record.set_tag("Shard", fmt::format("{}/{}", config.shard.number, config.shard.count));
    record.set_tag("FirstEngine", config.players[std::min(fixture.white, fixture.black)].name);
    for (const Side side : {Side::white, Side::black}) {
        record.set_tag(fmt::format("{}Build", to_text(side)), run.engines[fixture.player(side)].build);
        record.set_tag(fmt::format("{}Settings", to_text(side)), run.engines[fixture.player(side)].settings);
    }
    return record;
}

std::optional<GameResult> result_of(const Record& record) {
    constexpr std::array<std::string_view, 3> results{"0-1", "1/2-1/2", "1-0"};
    const auto* const found = std::ranges::find(results, record.result);
    if (found == results.end()) return std::nullopt;
    return GameResult{.white = std::string{record.tag("White")},
                      .black = std::string{record.tag("Black")},
                      .white_half_points = static_cast<int>(found - results.begin()),
                      .termination = termination_of(record),
                      .course = course_of(record)};
}

std::optional<GameResult> result_of(const Entry& entry, const MatchTags& tags) {
    if (!tags.run.empty() && (tags.number == 0 || entry.marker != entry.record->result)) return std::nullopt;
    return result_of(*entry.record);
}

}  // namespace merel::match
