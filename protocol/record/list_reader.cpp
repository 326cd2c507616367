#include "protocol/record/list_reader.hpp"

#include <algorithm>
#include <map>

#include "protocol/record/line_kind.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

constexpr std::size_t turns_of_a_move = 2;

// A placement first, and no move numbers.
bool is_bare_line(const RecordLine& line) {
    if (line.tokens.empty() || count_tokens(line).numbers > 0) return false;
    const RecordToken& first = line.tokens.front();
    return first.kind == RecordToken::Kind::turn && !first.is_numeric() && first.text.size() == 2;
}

// After bare turns, "(1-0)" is a result and no variation.
void unwrap_result(RecordLine& line) {
    using Kind = RecordToken::Kind;
    auto& tokens = line.tokens;
    if (tokens.size() < 4 || !is_bare_line(line) || tokens.back().kind != Kind::close_variation) return;
    if (tokens.end()[-2].kind != Kind::result || tokens.end()[-3].kind != Kind::open_variation) return;
    tokens.pop_back();
    tokens.erase(tokens.end() - 2);
}

// 0 unless the line's only move number leads it.
int leading_number(const RecordLine& line) {
    const bool leads = count_tokens(line).numbers == 1 && line.tokens.front().kind == RecordToken::Kind::number;
    return leads ? line.tokens.front().number : 0;
}

}  // namespace

bool ListReader::is_game_by_itself(const RecordLine& line) const {
    return is_bare_line(line) && line.tokens[0].side != Side::black && GameBuilder::can_open_game(line);
}

// "Host: d6" and "Round 2: b4 d2" may label parts of one game, but "Main line: d6 f4" does not.
bool ListReader::has_label_of_game(const RecordLine& line) const {
    const std::string label = to_lower(line.label);
    const std::size_t turns = count_tokens(line).real_turns;
    const bool counts_moves = label.find_first_of("0123456789") != std::string::npos && !label.starts_with("game") &&
                              !label.starts_with("opening") && !label.starts_with("line");
    return !label.empty() && turns >= turns_of_a_move + (counts_moves ? 1 : 0) && is_game_by_itself(line);
}

bool ListReader::starts_game(const RecordLine& line, LinePlace place) {
    const GameBuilder* const game = games_.game();
    if (game == nullptr || game->shape().tagged || game->shape().turns == 0 || !is_bare_line(line)) return false;
    const GameBuilder::Shape& shape = game->shape();
    if (has_label_of_game(line)) return true;
    if (!shape.numbered && (place.after_gap || game_for_each_line_ || !entries_.prose().empty())) return true;
    const bool one_line =
        !shape.numbered && shape.turns > turns_of_a_move && shape.last_turn_line == game->first_line();
    if (count_tokens(line).lettered_turns <= turns_of_a_move || (!one_line && !place.after_gap)) return false;
    if (game->position_after(line)) return false;
    game_for_each_line_ = game_for_each_line_ || one_line;
    return true;
}

// One point that is named twice may be a slip in a game. Openings share their turns, and in the same places.
bool ListReader::run_is_book() const {
    const std::size_t last_turns = count_tokens(run_.back().second).real_turns;
    if (last_turns < turns_of_a_move || games_.game()->position_after({})) return false;
    std::map<std::string, std::size_t> places;
    int signs = last_turns > turns_of_a_move ? 2 : 0;
    for (const auto& [number, line] : run_) {
        for (std::size_t place = 0; place < line.tokens.size(); ++place) {
            if (line.tokens[place].kind != RecordToken::Kind::turn) continue;
            const auto [first, is_new] = places.emplace(line.tokens[place].text, place);
            if (!is_new) signs += first->second == place ? 2 : 1;
        }
    }
    return signs >= 2;
}

void ListReader::extend_run(RecordLine line, LinePlace place) {
    run_.emplace_back(place.number, std::move(line));
    if (run_.size() == 1) after_first_line_ = *games_.game();
    if (run_.size() == 1) return;
    if (!run_is_book()) {
        // A remark between two such lines may have been meant to part them.
        const auto& [above_number, above] = run_.end()[-2];
        if (place.number > above_number + 1 && count_tokens(above).real_turns > turns_of_a_move) {
            entries_.notify(Notice{place.number, "these turns are taken to continue the game above"});
        }
        return;
    }
    entries_.notify(Notice{place.number, "these turns cannot follow those above, so each line is taken as a game"});
    game_for_each_line_ = true;
    *games_.game() = *after_first_line_;
    auto lines = std::exchange(run_, {});
    for (auto& [number, turns] : std::span{lines}.subspan(1)) {
        games_.close_game();
        games_.add(std::move(turns), {number});
    }
}

void ListReader::read(RecordLine line, LinePlace place, bool item) {
    mark_move_numbers(line, games_.shape());
    unwrap_result(line);
    const int number = leading_number(line);
    const bool numbers_game = number > 1 && number == next_game_number_;
    if (numbers_game) line.tokens.erase(line.tokens.begin());
    const bool whole = item && count_tokens(line).real_turns > turns_of_a_move && is_game_by_itself(line) &&
                       games_.shape() != nullptr && !games_.shape()->tagged;
    if (numbers_game || whole || starts_game(line, place)) games_.close_game();
    const bool goes_on = games_.game() != nullptr && is_undecided(games_.shape()->last_turn_line);
    const bool joins_run = !game_for_each_line_ && run_.size() < point_count && (goes_on || games_.game() == nullptr) &&
                           !line.open_comment && is_game_by_itself(line);
    if (!goes_on || !joins_run) run_.clear();

    games_.add(line, place);
    const GameBuilder* const game = games_.game();
    // "1. d6 f4 b4" has too many turns for move 1.
    const bool first_of_list =
        number == 1 && game != nullptr && game->first_line() == place.number && game->shape().turns > turns_of_a_move;
    next_game_number_ = numbers_game || first_of_list ? number + 1 : 0;
    if (joins_run && game->first_line() == (run_.empty() ? place.number : run_.front().first)) {
        extend_run(std::move(line), place);
    }
}

}  // namespace merel
