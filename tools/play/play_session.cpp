#include "tools/play/play_session.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/explain/colours.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::play {
namespace {

// The notation's refusals speak of White and Black.
Error in_board_colours(Error error) {
    for (const Side side : {Side::white, Side::black}) {
        const std::string_view name = to_text(side);
        const std::size_t at = error.message.find(name);
        if (at != std::string::npos) error.message.replace(at, name.size(), colour_of(side));
    }
    return error;
}

}  // namespace

std::string Players::strength() const {
    return skill < max_skill ? fmt::format("skill {}", skill) : std::string{to_text(computer.value_or(Level::max))};
}

Result<Players> Players::with_strength(std::string_view text, std::string_view what) const {
    const Result<Level> level = parse_level(text, what);
    if (level) return Players{*level, host};
    const auto number = parse_integer(text, what, 0, max_skill);
    if (number) return Players{Level::max, host, static_cast<int>(*number)};
    return Error{fmt::format("{} must be easy, medium, hard, max or a skill from 0 to {}, not {}", what, max_skill,
                             quote(text))};
}

std::string colour_of(Side side) { return std::string{play_colours.of(side)}; }

std::string PlaySession::name_of(Side side) const {
    if (!players_.computer) return side == players_.host ? "Player 1" : "Player 2";
    return side == players_.host ? "You" : "Merel (" + players_.strength() + ")";
}

std::optional<Side> PlaySession::winner() const {
    if (resigned_) return other(*resigned_);
    return game_.outcome().value_or(Outcome{}).winner;
}

int PlaySession::wins_of(Side side) const { return earlier_wins_[index_of(side)] + (winner() == side ? 1 : 0); }

Bitboard PlaySession::choices() const {
    Bitboard points = 0;
    if (draft_ == Move{}) return points;
    for (const Move move : game_.legal_moves()) {
        if (move.from != draft_.from) continue;
        if (!must_take()) {
            points |= bit(move.to);
        } else if (move.to == draft_.to) {
            points |= bit(move.captured);
        }
    }
    return points;
}

std::optional<Error> PlaySession::choose(Point point) {
    if (must_take()) return take(point);
    const Position& position = game_.position();
    const Gait gait = gait_of(position, game_.rules());
    const bool is_ours = (position.ours() & bit(point)) != 0;
    if (gait == Gait::placing || (gait == Gait::either && !is_ours && draft_.from == Point::none)) {
        return enter({.to = point});
    }

    const std::string name{to_text(point)};
    if (is_ours) {
        if (gait != Gait::flying && (neighbours(point, game_.rules().variant) & position.empty()) == 0) {
            return Error{"the stone on " + name + " is blocked: no point next to it is empty"};
        }
        draft_.from = draft_.from == point ? Point::none : point;
        return std::nullopt;
    }
    if (draft_.from != Point::none) return enter({draft_.from, point});
    const std::string found = (position.empty() & bit(point)) != 0
                                  ? "your hand is empty"
                                  : "the stone on " + name + " is " + colour_of(other(position.side())) + "'s";
    return Error{found + "; first choose one of your own stones to move"};
}

std::optional<Error> PlaySession::enter(Move move) {
    for (const Move legal : game_.legal_moves()) {
        if (legal == move) {
            play(move);
            return std::nullopt;
        }
        if (Move{legal.from, legal.to} == move) {
            draft_ = move;
            return std::nullopt;
        }
    }
    return in_board_colours(check_move(game_.position(), game_.rules(), move).value_or(Error{"the game is over"}));
}

std::optional<Error> PlaySession::take(Point point) {
    if (!must_take()) return Error{"close a mill first; only then can you take a stone"};
    return enter({draft_.from, draft_.to, point});
}

void PlaySession::play(Move move) {
    game_.play(move);
    draft_ = {};
}

bool PlaySession::drop_draft() { return std::exchange(draft_, {}) != Move{}; }

bool PlaySession::undo() {
    if (std::exchange(resigned_, std::nullopt)) return true;
    // A stone that is only chosen has not moved, so there is nothing of it to take back.
    const bool had_closed_mill = must_take();
    const bool had_draft = drop_draft();
    if (had_closed_mill) return true;

    Game earlier = game_;
    while (earlier.undo()) {
        if (is_computer(earlier.position().side())) continue;
        game_ = std::move(earlier);
        return true;
    }
    return had_draft;
}

void PlaySession::resign(Side side) {
    resigned_ = side;
    draft_ = {};
}

void PlaySession::rematch() {
    const std::array swapped_wins{wins_of(Side::black), wins_of(Side::white)};
    *this = PlaySession{{players_.computer, other(players_.host), players_.skill}, Game{game_.rules()}};
    earlier_wins_ = swapped_wins;
}

}  // namespace merel::play
