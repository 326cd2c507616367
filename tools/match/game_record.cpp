#include "tools/match/game_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "protocol/notation/notation.hpp"
#include "tools/match/time_text.hpp"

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
        if (style.extras.contains(std::string{extra.key})) {
            comment += fmt::format(", {}={}", extra.label, extra.value(turn));
        }
    }
    for (const std::string& line : turn.matched_lines) comment += fmt::format(", line=\"{}\"", line);
    return comment;
}

void add_details(Record& record, const PlayedGame& played, const Config& config) {
    for (const Side side : {Side::white, Side::black}) {
        const std::string& name = played.engine_names[index_of(side)];
        if (!name.empty()) record.set_tag(fmt::format("Engine{}Name", to_text(side)), name.substr(0, 200));
    }
    record.set_tag("GameDuration", duration_text(played.end - played.start));
    record.set_tag("GameStartTime", local_time(played.start, "%Y-%m-%dT%H:%M:%S %z"));
    record.set_tag("GameEndTime", local_time(played.end, "%Y-%m-%dT%H:%M:%S %z"));
    record.set_tag("PlyCount", std::to_string(played.game.moves().size()));
    const std::string white_time = time_control_text(config.players[played.fixture.white].pace);
    const std::string black_time = time_control_text(config.players[played.fixture.black].pace);
    record.set_tag(white_time == black_time ? "TimeControl" : "WhiteTimeControl", white_time);
    if (white_time != black_time) record.set_tag("BlackTimeControl", black_time);

    std::size_t ply = 0;
    while (ply < played.game.moves().size() - played.turns.size()) record.notes[++ply].comment = "book";
    for (const PlayedTurn& turn : played.turns) record.notes[++ply].comment = comment_on(turn, config.pgn_style);
}

Finish finish_of(const Record& record) {
    const std::string termination = to_lower(record.tag("Termination"));
    if (termination == "time forfeit") return Finish::time_forfeit;
    if (termination == "illegal move") return Finish::illegal_turn;
    if (termination == "adjudication") return Finish::adjudication;
    if (termination == "stalled connection") return Finish::stall;
    if (termination == "abandoned") {
        const bool stalls = !record.notes.empty() &&
                            record.notes.rbegin()->second.comment.find("connection stalls") != std::string::npos;
        return stalls ? Finish::stall : Finish::disconnection;
    }
    const auto outcome = record.game.outcome();
    if (!outcome) return Finish::other;
    switch (outcome->ending) {
        case Ending::two_stones: return Finish::two_stones;
        case Ending::blocked: return Finish::blocked;
        case Ending::repetition: return Finish::repetition;
        case Ending::no_mill: break;
    }
    return Finish::no_mill;
}

}  // namespace

bool is_comment_extra(std::string_view key) {
    return std::any_of(extras.begin(), extras.end(), [&](const Extra& extra) { return extra.key == key; });
}

Record to_record(const PlayedGame& played, const Config& config, const Identity& run) {
    const Fixture& fixture = played.fixture;
    Record record{.game = played.game, .result = std::string{result_text(Outcome{.winner = played.winner})}};
    record.set_tag("Event", config.pgn_style.event);
    record.set_tag("Site", config.pgn_style.site);
    record.set_tag("Date", local_time(played.start, "%Y.%m.%d"));
    record.set_tag("Round", std::to_string(fixture.round));
    record.set_tag("White", config.players[fixture.white].name);
    record.set_tag("Black", config.players[fixture.black].name);
    record.set_tag(match_id_tag, run.match);
    record.set_tag(engine_setup_tag, run.setup);
    record.set_tag(game_number_tag, std::to_string(fixture.number));
    record.set_tag(first_engine_tag, config.players[std::min(fixture.white, fixture.black)].name);
    record.set_tag("Termination", played.termination);
    if (!config.pgn_style.minimal) add_details(record, played, config);
    std::string& last_comment = record.notes[played.game.moves().size()].comment;
    last_comment += (last_comment.empty() ? "" : ", ") + played.reason;
    return record;
}

std::optional<GameResult> result_of(const Record& record) {
    constexpr std::array<std::string_view, 3> results{"0-1", "1/2-1/2", "1-0"};
    const auto* const found = std::find(results.begin(), results.end(), record.result);
    if (found == results.end()) return std::nullopt;
    return GameResult{.white = std::string{record.tag("White")},
                      .black = std::string{record.tag("Black")},
                      .white_half_points = static_cast<int>(found - results.begin()),
                      .finish = finish_of(record)};
}

std::int64_t game_number_of(const Record& record) {
    const auto number = parse_integer(record.tag(game_number_tag), "", 1, std::numeric_limits<std::int64_t>::max() / 2);
    return number ? *number : 0;
}

}  // namespace merel::match
