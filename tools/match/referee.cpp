#include "tools/match/referee.hpp"

#include <fmt/format.h>

#include <random>

#include "protocol/notation/notation.hpp"

namespace merel::match {
namespace {

std::string describe_outcome(const Outcome& outcome, const Rules& rules) {
    if (outcome.winner) {
        return fmt::format("{} wins: {} {}", to_text(*outcome.winner), to_text(other(*outcome.winner)),
                           outcome.ending == Ending::blocked ? "is blocked" : "has two stones");
    }
    if (outcome.ending == Ending::repetition) return "Draw by 3-fold repetition";
    return fmt::format("Draw by {} plies without a mill", rules.no_mill_limit);
}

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

client::Tap Referee::make_tap(const Player& player) {
    client::Tap outer = venue_.make_tap ? venue_.make_tap(player) : client::Tap{};
    if (!venue_.match_lines) return outer;
    return [this, outer](bool sent, std::string_view line) {
        if (outer) outer(sent, line);
        if (!sent) heard_.emplace_back(line.substr(0, max_matched_bytes));
        if (sent && (line.starts_with("go") || line == "ponderhit")) heard_.clear();
    };
}

client::Client& Referee::engine(int player) {
    auto& running = engines_[player];
    if (!running) {
        const Player& spec = venue_.players[player];
        running = std::make_unique<client::Client>(
            spec.engine, venue_.rules, client::Surroundings{venue_.patience, &venue_.interruption, make_tap(spec)});
    }
    return *running;
}

void Referee::prepare(int player, Side side, PlayedGame& played) {
    client::OptionValues settings;
    const std::string& seed_option = venue_.players[player].seed_option;
    if (!seed_option.empty()) settings.emplace_back(seed_option, seed_for(venue_.seed, played.fixture, side));
    engine(player).new_game(settings);
    played.engine_names[index_of(side)] = engine(player).id_name();
}

PlayedTurn Referee::ask(int player, PlayedGame& played, const Clocks& clocks) {
    const Game& game = played.game;
    const Side mover = game.position().side();
    PlayedTurn turn{.answer = engine(player).play(game, clocks.allowance(mover))};
    if (venue_.match_lines) turn.matched_lines = venue_.match_lines(heard_);
    // In Sanmill's dialect a line may begin with half a turn.
    if (std::string& complaint = played.illegal_pvs[index_of(mover)];
        complaint.empty() && venue_.players[player].engine.protocol != client::Protocol::sanmill) {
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
    Clocks clocks{venue_.players[fixture.white].pace, venue_.players[fixture.black].pace};
    Adjudicator adjudicator{venue_.adjudication};
    Side asked = Side::white;
    try {
        for (const Side side : {Side::white, Side::black}) {
            asked = side;
            prepare(player_of(side), side, played);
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
                played.reason = describe_outcome(*outcome, game.rules());
                played.termination = "normal";
            } else if (const auto ruling = adjudicator.judge(game, answer.info.score)) {
                played.winner = ruling->winner;
                played.reason =
                    (played.winner ? fmt::format("{} wins", to_text(*played.winner)) : "Draw") + " by adjudication";
                played.termination = "adjudication";
            } else if (venue_.players[player_of(asked)].engine.ponders) {
                engine(player_of(asked)).ponder(game, answer.expected_reply, clocks.allowance(asked));
            }
        }
    } catch (const client::Fault& fault) {
        // A scheduler that ends a job signals the engines too, and perhaps first. That is no crash of theirs.
        if (fault.kind() == client::FaultKind::crash) venue_.interruption.sleep(Milliseconds{50});
        record_forfeit(played, asked, fault);
        engines_[player_of(asked)].reset();
    }
    played.end = std::chrono::system_clock::now();
    for (const int player : {fixture.white, fixture.black}) {
        rest(player);
        if (venue_.players[player].restarts) dismiss(player);
    }
    return played;
}

void Referee::dismiss(int player) {
    try {
        if (engines_[player]) engines_[player]->quit();
    } catch (const client::Interrupted&) {
        // There is no time for manners, but a finished game must not be lost over them.
    }
    engines_[player].reset();
}

void Referee::dismiss_engines() {
    for (int player = 0; player < std::ssize(engines_); ++player) dismiss(player);
}

}  // namespace merel::match
