#include "tools/match/play/referee.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <random>

#include "protocol/notation/ending.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::match {
namespace {

// The words are fastchess's where it has the same case, since scripts look for them.
void record_forfeit(PlayedGame& played, Side loser, const client::Fault& fault) {
    const auto set = [&](std::string_view termination, std::string_view deed) {
        played.termination = termination;
        played.reason = fmt::format("{}{} ({})", to_text(loser), deed, fault.what());
    };
    played.winner = other(loser);
    played.clues = fault.clues();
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

}  // namespace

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

client::Tap Referee::make_tap(const Player& player) {
    client::Tap outer = context_.make_tap ? context_.make_tap(player) : client::Tap{};
    if (!context_.match_lines) return outer;
    return [this, outer](bool sent, std::string_view line) {
        if (outer) outer(sent, line);
        if (!sent) heard_.emplace_back(line.substr(0, max_matched_bytes));
        if (sent && (line.starts_with("go") || line == "ponderhit")) heard_.clear();
    };
}

client::Client& Referee::engine(int player) {
    auto& running = engines_[player];
    if (!running) {
        const Player& spec = context_.config.players[player];
        running = std::make_unique<client::Client>(
            spec.engine, context_.config.rules,
            client::Surroundings{context_.config.patience, &context_.interruption, make_tap(spec)});
        if (!context_.engines.empty() && build_of(spec, *running) != context_.engines[player].build) {
            throw std::runtime_error{fmt::format(
                "the build of {} has changed during the match; to resume, bring the first one back or give it build={}",
                spec.name, context_.engines[player].build)};
        }
    }
    return *running;
}

void Referee::prepare(int player, Side side, const Fixture& fixture) {
    client::OptionValues settings;
    const std::string& seed_option = context_.config.players[player].seed_option;
    if (!seed_option.empty()) settings.emplace_back(seed_option, seed_for(context_.config.seed, fixture, side));
    engine(player).new_game(settings);
}

PlayedTurn Referee::ask(int player, PlayedGame& played, const Clocks& clocks) {
    const Game& game = played.game;
    const Side mover = game.position().side();
    PlayedTurn turn{.answer = engine(player).play(game, clocks.allowance(mover))};
    if (context_.match_lines) turn.matched_lines = context_.match_lines(heard_);
    // In Sanmill's dialect a line may begin with half a turn.
    if (std::string& complaint = played.illegal_pvs[index_of(mover)];
        complaint.empty() && context_.config.players[player].engine.protocol != client::Protocol::sanmill) {
        if (const auto fault = client::check_pv(turn.answer.info, game)) {
            complaint = fmt::format("{}\nPosition; {}\nPV; {}", fault->message, to_text(game.current()),
                                    turn.answer.info.pv.substr(0, 200));
        }
    }
    return turn;
}

// An engine that ponders on after the game would take time from the next. The result stands whatever it does now.
void Referee::rest(int player) {
    try {
        if (engines_[player]) engines_[player]->stop_pondering();
    } catch (const std::runtime_error&) {
        engines_[player].reset();
    }
}

PlayedGame Referee::play(const Fixture& fixture, const Game& opening) {
    PlayedGame played{.fixture = fixture, .game = opening, .start = std::chrono::system_clock::now()};
    const auto player_of = [&](Side side) { return side == Side::white ? fixture.white : fixture.black; };
    Game& game = played.game;
    Clocks clocks{context_.config.players[fixture.white].limits, context_.config.players[fixture.black].limits};
    Adjudicator adjudicator{context_.config.adjudication};
    Side asked = Side::white;
    try {
        for (const Side side : {Side::white, Side::black}) {
            asked = side;
            prepare(player_of(side), side, fixture);
        }
        while (played.reason.empty()) {
            asked = game.position().side();
            PlayedTurn& turn = played.turns.emplace_back(ask(player_of(asked), played, clocks));
            const client::Answer& answer = turn.answer;
            clocks.charge(asked, answer.elapsed);
            game.play(answer.move);
            turn.time_left = clocks.remaining(asked);
            if (const auto outcome = game.outcome()) {
                played.winner = outcome->winner;
                played.reason = describe(*outcome, game.rules());
                played.termination = "normal";
            } else if (const auto ruling = adjudicator.judge(game, answer.info.score)) {
                played.winner = ruling->winner;
                played.reason =
                    (played.winner ? fmt::format("{} wins", to_text(*played.winner)) : "Draw") + " by adjudication";
                played.termination = "adjudication";
            } else if (context_.config.players[player_of(asked)].engine.ponders) {
                engine(player_of(asked)).ponder(game, answer.expected_reply, clocks.allowance(asked));
            }
        }
    } catch (const client::Fault& fault) {
        // A scheduler that ends a job signals the engines too, and perhaps first. That is no crash of theirs.
        if (fault.kind() == client::FaultKind::crash) context_.interruption.sleep(Milliseconds{50});
        record_forfeit(played, asked, fault);
        engines_[player_of(asked)].reset();
    }
    played.end = std::chrono::system_clock::now();
    for (const int player : {fixture.white, fixture.black}) {
        rest(player);
        if (context_.config.players[player].restarts) dismiss(player);
    }
    return played;
}

void Referee::dismiss(int player) {
    try {
        if (engines_[player]) engines_[player]->quit();
    } catch (const client::Interrupted&) {
        // The engine is killed instead, and the game that has just ended is still saved.
    }
    engines_[player].reset();
}

void Referee::dismiss_engines() {
    for (int player = 0; player < std::ssize(engines_); ++player) dismiss(player);
}

}  // namespace merel::match
