#include <fmt/format.h>

#include <algorithm>

#include "engine/platform/environment.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/match/archive/stored_game.hpp"
#include "tools/match/play/referee.hpp"

namespace merel::match {
namespace {

std::string seconds_text(client::Microseconds time) {
    return fmt::format("{:.3f}s", std::chrono::duration<double>{time}.count());
}

struct Extra {
    std::string_view key;
    std::string_view label;
    std::string (*value)(const PlayedTurn&);
};

template <std::int64_t client::SearchInfo::*field>
std::string counter_text(const PlayedTurn& turn) {
    return std::to_string(turn.answer.info.*field);
}

std::string latency_text(const PlayedTurn& turn) {
    const double measured = std::chrono::duration<double>{turn.answer.elapsed}.count();
    return fmt::format("{:.3f}s", measured - static_cast<double>(turn.answer.info.time_ms) / 1000);
}

constexpr std::array extras{
    Extra{"timeleft", "tl", [](const PlayedTurn& turn) { return seconds_text(turn.time_left); }},
    Extra{"latency", "latency", latency_text},
    Extra{"nodes", "n", counter_text<&client::SearchInfo::nodes>},
    Extra{"seldepth", "sd", counter_text<&client::SearchInfo::selective_depth>},
    Extra{"nps", "nps", counter_text<&client::SearchInfo::nodes_per_second>},
    Extra{"hashfull", "hashfull", counter_text<&client::SearchInfo::hash_full>},
    Extra{"tbhits", "tbhits", counter_text<&client::SearchInfo::table_hits>},
    Extra{"pv", "pv", [](const PlayedTurn& turn) { return fmt::format("\"{}\"", turn.answer.info.pv); }},
};

// In stones, or as in fastchess "+M5" for a win in five plies.
std::string score_text(const std::optional<client::ReportedScore>& score) {
    if (!score) return "";
    if (!score->is_mate) return fmt::format("{:+.2f}", static_cast<double>(score->value) / 100);
    return score->value > 0 ? fmt::format("+M{}", 2 * score->value - 1) : fmt::format("-M{}", -2 * score->value);
}

std::string comment_on(const PlayedTurn& turn, const PgnStyle& style) {
    const client::Answer& answer = turn.answer;
    std::string comment =
        fmt::format("{}/{} {}", score_text(answer.info.score), answer.info.depth, seconds_text(answer.elapsed));
    for (const Extra& extra : extras) {
        if (const auto wanted = style.extras.find(std::string{extra.key});
            wanted != style.extras.end() && wanted->second) {
            comment += fmt::format(", {}={}", extra.label, extra.value(turn));
        }
    }
    for (const std::string& line : turn.matched_lines) comment += fmt::format(", line=\"{}\"", line);
    return comment;
}

void add_details(Record& record, const PlayedGame& played, const Config& config, const MatchTags& tags) {
    for (const Side side : {Side::white, Side::black}) {
        const std::string& name = tags.engines[index_of(side)].id_name;
        if (!name.empty()) record.set_tag(fmt::format("Engine{}Name", to_text(side)), name);
    }
    record.set_tag("GameDuration", duration_text(played.end - played.start));
    record.set_tag("GameStartTime", platform::local_time(played.start, "%Y-%m-%dT%H:%M:%S %z"));
    record.set_tag("GameEndTime", platform::local_time(played.end, "%Y-%m-%dT%H:%M:%S %z"));
    record.set_tag("PlyCount", std::to_string(played.game.moves().size()));
    const std::string white_time = time_control_text(config.players[played.fixture.white].limits);
    const std::string black_time = time_control_text(config.players[played.fixture.black].limits);
    record.set_tag(white_time == black_time ? "TimeControl" : "WhiteTimeControl", white_time);
    if (white_time != black_time) record.set_tag("BlackTimeControl", black_time);

    std::size_t ply = 0;
    while (ply < played.game.moves().size() - played.turns.size()) record.notes[++ply].comment = "book";
    for (const PlayedTurn& turn : played.turns) record.notes[++ply].comment = comment_on(turn, config.pgn_style);
}

}  // namespace

std::string duration_text(std::chrono::nanoseconds duration) {
    const auto seconds = std::max(std::chrono::floor<std::chrono::seconds>(duration).count(), std::int64_t{0});
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

Record to_record(const PlayedGame& played, const Config& config, const Identity& run) {
    const Fixture& fixture = played.fixture;
    Record record{.game = played.game, .result = std::string{result_text(Outcome{.winner = played.winner})}};
    record.set_tag("Event", config.pgn_style.event);
    record.set_tag("Site", config.pgn_style.site);
    record.set_tag("Date", platform::local_time(played.start, "%Y.%m.%d"));
    record.set_tag("Round", std::to_string(fixture.round));
    record.set_tag("White", config.players[fixture.white].name);
    record.set_tag("Black", config.players[fixture.black].name);
    const MatchTags tags{.run = run.match,
                         .setup = run.setup,
                         .number = fixture.number,
                         .scheduled = Schedule{config.format, static_cast<int>(config.players.size())}.size(),
                         .shard = config.shard,
                         .first_engine = config.players[std::min(fixture.white, fixture.black)].name,
                         .engines = {run.engines[fixture.white], run.engines[fixture.black]}};
    write_match_tags(tags, record);
    record.set_tag("Termination", played.termination);
    if (!config.pgn_style.minimal) add_details(record, played, config, tags);
    std::string& last_comment = record.notes[played.game.moves().size()].comment;
    last_comment += (last_comment.empty() ? "" : ", ") + played.reason;
    return record;
}

}  // namespace merel::match
