#include "tools/play/play_session.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <utility>
#include <vector>

#include "engine/platform/environment.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::play {
namespace {

constexpr std::string_view colours_tag = "Colours";

// The players under which a session would have written the record's names.
std::optional<Players> players_in(const Record& record) {
    std::vector<Players> opponents{{std::nullopt}, {Level::easy}, {Level::medium}, {Level::hard}};
    for (int skill = 0; skill <= max_skill; ++skill) opponents.push_back({.computer = Level::max, .skill = skill});
    for (Players& players : opponents) {
        for (const Side host : {Side::white, Side::black}) {
            players.host = host;
            const auto is_named = [&](Side side) { return record.tag(to_text(side)) == players.name_of(side); };
            if (is_named(Side::white) && is_named(Side::black)) return players;
        }
    }
    return std::nullopt;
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

std::string Players::name_of(Side side) const {
    if (!computer) return side == host ? "Player 1" : "Player 2";
    return side == host ? "You" : "Merel (" + strength() + ")";
}

PlaySession::PlaySession(const Players& players, Record record)
    : players_(players), colours_(colours_of(record)), record_(std::move(record)) {
    if (const std::optional<Players> named = players_in(record_)) {
        players_ = *named;
        if (record_.tag(colours_tag).empty()) colours_ = play_colours;  // as Merel 1.0 saved it
    } else {
        players_.host = game().position().side();
        inherited_turns_ = game().moves().size();
        is_inherited_ = inherited_turns_ > 0;
    }
    if (!outcome() && record_.result == "1-0") resigned_ = Side::black;
    if (!outcome() && record_.result == "0-1") resigned_ = Side::white;
}

Record PlaySession::record(FenFormat fen_format) const {
    Record record = record_;
    set_fen_format(record, fen_format);
    // Other players' names and result stand until somebody plays on.
    if (is_inherited_ && (is_over() || !record.tag("White").empty())) return record;
    record.tags.clear();
    record.set_tag("Event", "Casual game");
    record.set_tag("Date", platform::local_time(std::chrono::system_clock::now(), "%Y.%m.%d"));
    for (const Side side : {Side::white, Side::black}) record.set_tag(to_text(side), players_.name_of(side));
    // Also for White and Black, since without the tag it would pass for a game that Merel 1.0 saved.
    record.set_tag(colours_tag, fmt::format("{} {}", colours_.first, colours_.second));
    record.result = result_text(resigned_ ? Outcome{.winner = winner()} : outcome());
    if (resigned_) record.set_tag("Termination", "resignation");
    return record;
}

int PlaySession::wins_of(Side side) const {
    return earlier_wins_[index_of(side)] + (winner() == side && !is_inherited_ ? 1 : 0);
}

Bitboard PlaySession::choices() const {
    if (must_take()) return victims_after(game().position(), draft_, game().rules());
    Bitboard points = 0;
    if (draft_ == Move{}) return points;
    for (const Move move : game().legal_moves()) {
        if (move.from == draft_.from) points |= bit(move.to);
    }
    return points;
}

std::optional<Error> PlaySession::choose(Point point) {
    if (must_take()) return take(point);
    const Position& position = game().position();
    const Gait gait = gait_of(position, game().rules());
    const bool is_ours = (position.ours() & bit(point)) != 0;
    if (gait == Gait::placing || (gait == Gait::either && !is_ours && draft_.from == Point::none)) {
        return enter({.to = point});
    }

    const std::string name{to_text(point)};
    if (is_ours) {
        if (gait != Gait::flying && (neighbours(point, game().rules().variant) & position.empty()) == 0) {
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
    std::optional<Error> fault =
        game().outcome() ? Error{"the game is over"} : check_move(game().position(), game().rules(), move);
    if (!fault) {
        play(move);
        return std::nullopt;
    }
    if (!game().outcome() && !captures_after(move, game()).empty()) {
        draft_ = move;
        return std::nullopt;
    }
    // The notation's refusals speak of White and Black.
    for (const Side side : {Side::white, Side::black})
        boost::replace_first(fault->message, to_text(side), colour_of(side));
    return fault;
}

std::optional<Error> PlaySession::take(Point point, Point second) {
    if (!must_take()) return Error{"close a mill first; only then can you take a stone"};
    if (second == Point::none) return enter(draft_.taking(point));
    if (draft_.is_capture()) return Error{"only one more stone may be taken"};
    return enter(draft_.taking(point).taking(second));
}

void PlaySession::play(Move move) {
    record_.game.play(move);
    is_inherited_ = false;
    draft_ = {};
}

bool PlaySession::undo() {
    if (std::exchange(resigned_, std::nullopt)) {
        is_inherited_ = false;
        return true;
    }
    // A stone that is only chosen has not moved, so there is nothing of it to take back.
    const Move draft = std::exchange(draft_, {});
    if (!draft.is_none()) return true;

    const std::optional<Draw> draw = game().passed_draw();
    for (std::size_t turns = draw ? draw->plies : game().moves().size(); turns-- > 0;) {
        if (is_computer(game().history()[turns].position.side())) continue;
        while (game().moves().size() > turns) record_.game.undo();
        record_.notes.erase(record_.notes.upper_bound(turns), record_.notes.end());
        inherited_turns_ = std::min(inherited_turns_, turns);
        is_inherited_ = false;
        return true;
    }
    return draft != Move{};
}

void PlaySession::resign(Side side) {
    resigned_ = side;
    is_inherited_ = false;
    draft_ = {};
}

PlaySession PlaySession::rematch() const {
    PlaySession next{{players_.computer, other(players_.host), players_.skill}, Game{game().rules()}, colours_};
    next.earlier_wins_ = {wins_of(Side::black), wins_of(Side::white)};
    return next;
}

}  // namespace merel::play
