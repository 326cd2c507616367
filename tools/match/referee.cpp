#include "tools/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "engine/platform/environment.hpp"
#include "protocol/notation/ending.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/match/stored_game.hpp"

namespace merel::match {
namespace {

void conclude(PlayedGame& played, std::optional<Side> winner, std::string_view termination, std::string reason) {
    played.record.result = result_text(Outcome{.winner = winner});
    played.record.set_tag("Termination", termination);
    played.reason = std::move(reason);
}

// The words are fastchess's where it has the same case, since scripts look for them.
void forfeit(PlayedGame& played, Side loser, const client::Fault& fault) {
    const auto set = [&](std::string_view termination, std::string_view deed) {
        conclude(played, other(loser), termination, fmt::format("{}{} ({})", to_text(loser), deed, fault.what()));
    };
    switch (fault.kind()) {
        case client::FaultKind::crash: set("abandoned", " disconnects"); break;
        case client::FaultKind::stall: set("abandoned", "'s connection stalls"); break;
        case client::FaultKind::flood: set("abandoned", " floods its output"); break;
        case client::FaultKind::illegal_turn: set("illegal move", " makes an illegal move"); break;
        case client::FaultKind::overtime: set("time forfeit", " loses on time"); break;
    }
}

// From 1 to a million, which any spin option for a seed should take.
std::string seed_for(std::uint64_t match_seed, const Fixture& fixture, Side side) {
    const std::uint64_t seat = 2 * static_cast<std::uint64_t>(fixture.number) + index_of(side);
    return std::to_string((std::mt19937_64{match_seed}() % 1'000'000 + seat) % 1'000'000 + 1);
}

// In stones, or as in fastchess "+M5" for a win in five plies.
std::string score_text(const std::optional<client::ReportedScore>& score) {
    if (!score) return "";
    if (!score->is_mate) return fmt::format("{:+.2f}", static_cast<double>(score->value) / 100);
    return score->value > 0 ? fmt::format("+M{}", 2 * score->value - 1) : fmt::format("-M{}", -2 * score->value);
}

// The tags that min=true leaves out.
void add_details(Record& record, const Fixture& fixture, std::chrono::system_clock::time_point start,
                 const MatchContext& context) {
    const auto end = std::chrono::system_clock::now();
    for (const Side side : {Side::white, Side::black}) {
        const std::string& name = context.run.engines[fixture.player(side)].id_name;
        if (!name.empty()) record.set_tag(fmt::format("Engine{}Name", to_text(side)), name);
    }
    record.set_tag("GameDuration", duration_text(end - start));
    record.set_tag("GameStartTime", platform::local_time(start, "%Y-%m-%dT%H:%M:%S %z"));
    record.set_tag("GameEndTime", platform::local_time(end, "%Y-%m-%dT%H:%M:%S %z"));
    record.set_tag("PlyCount", std::to_string(record.game.moves().size()));
    const std::string white_time = time_control_text(context.config.players[fixture.white].limits);
    const std::string black_time = time_control_text(context.config.players[fixture.black].limits);
    record.set_tag(white_time == black_time ? "TimeControl" : "WhiteTimeControl", white_time);
    if (white_time != black_time) record.set_tag("BlackTimeControl", black_time);
}

std::string latency_line(const std::string& name, const client::Answer& answer) {
    const std::int64_t elapsed = std::chrono::floor<Milliseconds>(answer.elapsed).count();
    const std::int64_t reported = std::max<std::int64_t>(answer.info.time_ms, 0);
    return fmt::format("Engine {} latency: {}ms (elapsed: {}, reported: {})\n", name, elapsed - reported, elapsed,
                       reported);
}

}  // namespace

std::string duration_text(std::chrono::nanoseconds duration) {
    const auto seconds = std::max(std::chrono::floor<std::chrono::seconds>(duration).count(), std::int64_t{0});
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::optional<Adjudicator::Ruling> Adjudicator::judge(const Game& game,
                                                      const std::optional<client::ReportedScore>& score) {
    const Side mover = other(game.position().side());
    const auto count_if = [](int& run, bool holds) { run = holds ? run + 1 : 0; };
    ++plies_;
    if (const auto& resign = settings_.resign) {
        const bool is_large = score && (score->is_mate || std::abs(score->value) >= resign->score);
        count_if(losing_[index_of(mover)], is_large && score->value < 0);
        count_if(winning_[index_of(mover)], is_large && score->value > 0);
        for (const Side loser : {mover, other(mover)}) {
            const bool is_agreed = !resign->two_sided || winning_[index_of(other(loser))] >= resign->moves;
            if (losing_[index_of(loser)] >= resign->moves && is_agreed) return Ruling{other(loser)};
        }
    }
    if (const auto& draw = settings_.draw) {
        if (game.moves().back().is_capture()) level_ = 0;
        count_if(level_, score && !score->is_mate && std::abs(score->value) <= draw->score);
        if (level_ / 2 >= draw->moves && std::ssize(game.moves()) / 2 >= draw->from_move) return Ruling{};
    }
    if (settings_.max_moves > 0 && plies_ / 2 >= settings_.max_moves) return Ruling{};
    return std::nullopt;
}

Referee::Referee(MatchContext& context) : context_(context), config_(context.config), engines_(config_.players.size()) {
    for (const std::string& pattern : config_.pgn_style.line_patterns) {
        try {
            patterns_.emplace_back(pattern);
        } catch (const std::regex_error&) {
            throw UsageError{"-pgnout match_line must be a regular expression, not " + quote(pattern)};
        }
    }
}

client::Tap Referee::make_tap(const Player& player) {
    if (!config_.logs_engines && !config_.shows_dialogue && patterns_.empty()) return {};
    return [this, name = fmt::format("{}({})", player.name, ++context_.engines_started)](bool sent,
                                                                                         std::string_view line) {
        const double seconds = std::chrono::duration<double>{TimePoint::clock::now() - context_.start}.count();
        // The layouts are cutechess-cli's and fastchess's. What is printed goes to the log as well.
        if (config_.shows_dialogue) {
            context_.console.result(fmt::format("{:.0f} {}{}: {}\n", 1000 * seconds, sent ? '>' : '<', name, line));
        } else if (config_.logs_engines) {
            context_.console.log(fmt::format("[{:.6f}] {} {} {}\n", seconds, name, sent ? "<---" : "--->", line));
        }
        // std::regex needs stack for every character.
        constexpr std::size_t max_matched_bytes = 1000;
        if (!sent && !patterns_.empty()) heard_.emplace_back(line.substr(0, max_matched_bytes));
        if (sent && (line.starts_with("go") || line == "ponderhit")) heard_.clear();
    };
}

client::Client& Referee::engine(int player) {
    auto& running = engines_[player];
    if (running) return *running;
    const Player& spec = config_.players[player];
    running = std::make_unique<client::Client>(
        spec.engine, config_.rules, client::Surroundings{config_.patience, &context_.interruption, make_tap(spec)});
    if (const auto& first = context_.run.engines; !first.empty() && build_of(spec, *running) != first[player].build) {
        throw std::runtime_error{fmt::format(
            "the build of {} has changed during the match; to resume, bring the first one back or give it build={}",
            spec.name, first[player].build)};
    }
    return *running;
}

std::string Referee::comment_on(const client::Answer& answer, client::Microseconds time_left) const {
    using Seconds = std::chrono::duration<double>;
    const auto seconds = [](Seconds time) { return fmt::format("{:.3f}s", time.count()); };
    const client::SearchInfo& info = answer.info;
    std::string comment = fmt::format("{}/{} {}", score_text(info.score), info.depth, seconds(answer.elapsed));
    const auto add = [&](std::string_view key, std::string_view label, const auto& value) {
        if (config_.pgn_style.extras.at(key)) comment += fmt::format(", {}={}", label, value);
    };
    add("timeleft", "tl", seconds(time_left));
    add("latency", "latency", seconds(answer.elapsed - Seconds{static_cast<double>(info.time_ms) / 1000}));
    add("nodes", "n", info.nodes);
    add("seldepth", "sd", info.selective_depth);
    add("nps", "nps", info.nodes_per_second);
    add("hashfull", "hashfull", info.hash_full);
    add("tbhits", "tbhits", info.table_hits);
    add("pv", "pv", '"' + info.pv + '"');
    for (const std::regex& pattern : patterns_) {
        const auto fits = [&](const std::string& line) { return std::regex_search(line, pattern); };
        const auto last = std::find_if(heard_.rbegin(), heard_.rend(), fits);
        if (last != heard_.rend()) comment += fmt::format(", line=\"{}\"", *last);
    }
    return comment;
}

void Referee::warn_of_pv(const Fixture& fixture, const Game& game, const client::SearchInfo& info) {
    const int player = fixture.player(game.position().side());
    // In Sanmill's dialect a line may begin with half a turn.
    if (config_.players[player].engine.dialect->split_captures) return;
    const auto fault = client::check_pv(info, game);
    if (!fault || context_.warned_of_pv[player].exchange(true)) return;
    context_.console.warn(fmt::format(
        "illegal pv from {} in game {} (only the first is shown): {}\nPosition; {}\nPV; {}",
        config_.players[player].name, fixture.number, fault->message, to_text(game.current()), info.pv.substr(0, 200)));
}

void Referee::play_turns(const Fixture& fixture, PlayedGame& played) {
    Game& game = played.record.game;
    Clocks clocks{config_.players[fixture.white].limits, config_.players[fixture.black].limits};
    Adjudicator adjudicator{config_.adjudication};
    std::string latencies;
    Side asked = Side::white;
    try {
        for (const Side side : {Side::white, Side::black}) {
            asked = side;
            client::OptionValues settings;
            const std::string& seed_option = config_.players[fixture.player(side)].seed_option;
            if (!seed_option.empty()) settings.emplace_back(seed_option, seed_for(config_.seed, fixture, side));
            engine(fixture.player(side)).new_game(settings);
        }
        while (played.reason.empty()) {
            asked = game.position().side();
            const int player = fixture.player(asked);
            const client::Answer answer = engine(player).play(game, clocks.allowance(asked));
            const client::Microseconds time_left = clocks.charge(asked, answer.elapsed);
            warn_of_pv(fixture, game, answer.info);
            game.play(answer.move);
            if (config_.shows_latency) latencies += latency_line(config_.players[player].name, answer);
            if (has_details()) played.record.notes[game.moves().size()].comment = comment_on(answer, time_left);

            if (const auto outcome = game.outcome()) {
                conclude(played, outcome->winner, "normal", describe(*outcome, game.rules(), game.position()));
            } else if (const auto ruling = adjudicator.judge(game, answer.info.score)) {
                const std::string result = ruling->winner ? fmt::format("{} wins", to_text(*ruling->winner)) : "Draw";
                conclude(played, ruling->winner, "adjudication", result + " by adjudication");
            } else if (config_.players[player].engine.ponders) {
                engine(player).ponder(game, answer.expected_reply, clocks.allowance(asked));
            }
        }
    } catch (const client::Fault& fault) {
        // A scheduler that ends a job signals the engines too, and perhaps first. That is no crash of theirs.
        if (fault.kind() == client::FaultKind::crash) context_.interruption.sleep(Milliseconds{50});
        forfeit(played, asked, fault);
        engines_[fixture.player(asked)].reset();
        if (!fault.clues().empty()) {
            context_.console.warn(fmt::format("{} failed in game {}: {}{}", config_.players[fixture.player(asked)].name,
                                              fixture.number, played.reason, fault.clues()));
        }
    }
    context_.console.note(latencies);
}

PlayedGame Referee::play(const Fixture& fixture, const Game& opening) {
    const auto start = std::chrono::system_clock::now();
    PlayedGame played{new_record(config_, context_.run, fixture, opening)};
    Record& record = played.record;
    play_turns(fixture, played);
    if (has_details()) {
        add_details(record, fixture, start, context_);
        for (std::size_t ply = 1; ply <= opening.moves().size(); ++ply) record.notes[ply].comment = "book";
    }
    std::string& last_comment = record.notes[record.game.moves().size()].comment;
    last_comment += (last_comment.empty() ? "" : ", ") + played.reason;
    for (const int player : {fixture.white, fixture.black}) release(player, config_.players[player].restarts);
    return played;
}

// An engine that ponders on would take time from the next game. If it fails now, or the match is interrupted, it is
// killed, and the game that has just ended still counts.
void Referee::release(int player, bool quits) {
    auto& running = engines_[player];
    try {
        if (running) running->stop_pondering();
        if (running && quits) std::exchange(running, nullptr)->quit();
    } catch (const std::runtime_error&) {
        running.reset();
    }
}

void Referee::dismiss_engines() {
    for (int player = 0; player < std::ssize(engines_); ++player) release(player, true);
}

}  // namespace merel::match
