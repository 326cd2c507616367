#include "tools/match/engine_watch.hpp"

#include <fmt/format.h>

namespace merel::match {

client::Tap EngineWatch::make_tap(const Player& player) {
    if (!config_.logs_engines && !config_.shows_dialogue) return {};
    return [this, name = fmt::format("{}({})", player.name, ++engines_started_)](bool sent, std::string_view line) {
        const std::chrono::duration<double> time = TimePoint::clock::now() - start_;
        // The layouts are cutechess-cli's and fastchess's. What is printed goes to the log as well.
        if (config_.shows_dialogue) {
            console_.result(fmt::format("{:.0f} {}{}: {}\n", 1000 * time.count(), sent ? '>' : '<', name, line));
        } else {
            console_.log(fmt::format("[{:.6f}] {} {} {}\n", time.count(), name, sent ? "<---" : "--->", line));
        }
    };
}

void EngineWatch::comment_on(const PlayedGame& played) {
    const auto player_of = [&](Side side) { return side == Side::white ? played.fixture.white : played.fixture.black; };
    const auto name_of = [&](Side side) -> const std::string& { return config_.players[player_of(side)].name; };
    const std::size_t book_plies = played.game.moves().size() - played.turns.size();
    for (std::size_t i = 0; config_.shows_latency && i < played.turns.size(); ++i) {
        const client::Answer& answer = played.turns[i].answer;
        const std::int64_t elapsed = std::chrono::floor<Milliseconds>(answer.elapsed).count();
        const std::int64_t reported = std::max<std::int64_t>(answer.info.time_ms, 0);
        console_.progress(fmt::format("Engine {} latency: {}ms (elapsed: {}, reported: {})\n",
                                      name_of(played.game.history()[book_plies + i].position.side()),
                                      elapsed - reported, elapsed, reported));
    }
    for (const Side side : {Side::white, Side::black}) {
        const std::string& complaint = played.illegal_pvs[index_of(side)];
        if (complaint.empty() || !warned_of_pv_.insert(player_of(side)).second) continue;
        console_.warn(fmt::format("illegal pv from {} in game {} (only the first is shown): {}", name_of(side),
                                  played.fixture.number, complaint));
    }
    if (played.winner && !played.clues.empty()) {
        console_.warn(fmt::format("{} failed in game {}: {}{}", name_of(other(*played.winner)), played.fixture.number,
                                  played.reason, played.clues));
    }
}

}  // namespace merel::match
