#include "tools/play/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/ending.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "tools/play/quiz.hpp"

namespace merel::play {
namespace {

constexpr int draw_warning_plies = 12;

std::vector<std::string_view> placing_tips(const Rules& rules) {
    std::vector<std::string_view> tips{
        "Three in a line is a mill, and a mill takes a stone.",
        has_diagonals(rules.variant) ? "Start on a corner, such as b6: it lies on three lines, and other points on two."
                                     : "Start on the four crossings, d6, f4, d2 and b4: they have the most ways out.",
        "When your opponent has two in a line, take the third point.",
        "Make two lines of two with one stone: only one of them can be blocked.",
    };
    if (can_fill_board(rules.variant)) {
        tips.emplace_back(rules.draws_full_board()
                              ? "If nobody closes a mill, the board fills up, which is a draw."
                              : "If nobody closes a mill, the board fills up and the starter loses.");
    } else if (slides_early(rules.variant)) {
        tips.emplace_back("A stone in hand can go to any empty point; one on the board, only to a neighbour.");
    } else {
        tips.emplace_back("Room to move is worth more than an early mill. Do not crowd your own stones.");
    }
    return tips;
}

constexpr std::array moving_tips{
    "Step out of a mill and back in: it takes a stone each time it closes.",
    "Before you move a stone, look at what it was blocking.",
    "A player who cannot move loses, so hem your opponent in.",
};
constexpr std::string_view flying_tip = "Before you leave your opponent three stones, which fly, have two mills ready.";

// As the subject of a sentence.
std::string subject(const PlaySession& session, Side side) {
    if (!session.players().computer || session.is_inherited()) return session.colour_of(side);
    return session.is_computer(side) ? "Merel" : "You";
}

std::string ending_phrase(const PlaySession& session) {
    const Game& game = session.game();
    const Ending ending = session.outcome().value_or(Outcome{}).ending;
    const std::optional<Side> winner = session.winner();
    if (const std::optional<Draw> draw = game.passed_draw(); draw && draw->plies > 0) {
        return fmt::format("A draw at {} {}: {}. The turns after that do not count.", move_label(game, draw->plies - 1),
                           to_text(game.moves()[draw->plies - 1]),
                           cause_of(ending, game.rules(), game.history()[draw->plies].position));
    }
    if (!winner) return fmt::format("A draw: {}.", cause_of(ending, game.rules(), game.position()));

    const std::string victor = subject(session, *winner);
    if (session.resigned() && session.is_inherited()) return victor + " wins, as the record says.";
    std::string loser = subject(session, other(*winner));
    if (loser == "You") loser = "you";
    return fmt::format(
        "{}, because {}.", victor == "You" ? "You win" : victor + " wins",
        session.resigned() ? loser + " resigned" : cause_of(ending, game.rules(), game.position(), loser));
}

std::string draw_warning(const Game& game) {
    const Rules& rules = game.rules();
    const int left = rules.plies_to_draw(game.position(), game.clock());
    const bool clock_runs = rules.count_placements || rules.forced_placements(game.position()) == 0;
    if (const int last = game.plies_to_max(); last <= std::min(left, draw_warning_plies)) {
        return last == 1 ? "The game is a draw unless this turn wins it."
                         : fmt::format("The game is a draw in {} turns.", last);
    }
    const bool placing_resets = rules.resets_clock(false, game.position().hands() > 0);
    if (clock_runs && left == 1) {
        return fmt::format("The game is a draw unless this turn closes a mill{}.",
                           placing_resets && game.position().our_hand() > 0 ? " or places a stone" : "");
    }
    if (clock_runs && left <= draw_warning_plies) {
        return fmt::format("The game is a draw in {} turns unless a mill is closed{}.", left,
                           placing_resets ? " or a stone placed" : "");
    }
    const int times = game.occurrences(game.position());
    if (times < 2 || !game.would_draw(game.position())) return "";
    return fmt::format("This position has come up {}; {} is a draw.", times_text(times),
                       times == 2 ? "a third time" : "once more");
}

std::string draws_phrase(const Rules& rules) {
    std::vector<std::string> ways;
    if (rules.repetitions > 0)
        ways.push_back("when a position comes up " +
                       (rules.repetitions == 3 ? "for the third time" : times_text(rules.repetitions)));
    const auto add_limit = [&](int plies, std::string_view when) {
        ways.push_back(fmt::format("after {} turns in a row without a mill{}", plies, when));
    };
    if (rules.no_mill_limit > 0)
        add_limit(rules.no_mill_limit, rules.count_placements ? ", counting both players' turns"
                                                              : ", counting both players' turns but not placements");
    if (rules.has_endgame_limit()) add_limit(rules.shortest_limit(), " once a player is down to three stones");
    if (rules.max_plies > 0) ways.push_back(fmt::format("after {} turns in all", rules.max_plies));
    return ways.empty() ? "" : fmt::format("- It is a draw {}.", fmt::join(ways, ", or "));
}

std::string fault_paragraph(const Review& review, std::size_t index) {
    const Finding& turn = review.findings[index];
    std::string text =
        fmt::format("- {}{} {}", turn_text(review, index), mark_of(judge(turn)), reason_text(turn, review.colours));
    const Demonstration& punishment = turn.explanation->punishment;
    const Demonstration& missed = turn.explanation->missed;
    const Game& game = review.record.game;
    if (!punishment.motifs.empty() && !punishment.moves.empty()) {
        text += " The reply: " + to_variation(game, index + 1, punishment.moves);
    } else if (!missed.moves.empty()) {
        text += " The line: " + to_variation(game, index, missed.moves);
    }
    return text;
}

}  // namespace

std::string title_phrase(const Rules& rules) {
    std::vector<std::string> unusual;
    for (const RuleField& rule : rule_table) {
        if (!rule.is_unusual(rules)) continue;
        unusual.push_back(fmt::format("{} {}", rule.flag, rule.flag_text(rules)));
    }
    if (unusual.empty()) return std::string{title_of(rules.variant)};
    return fmt::format("{} ({})", title_of(rules.variant), fmt::join(unusual, ", "));
}

std::string victims_phrase(Move move, Move made) {
    const bool is_first_due = (bit(move.captured) & made.victims()) == 0;
    if (!move.takes_two() || made.is_capture())
        return std::string{to_text(is_first_due ? move.captured : move.second_captured)};
    return fmt::format("{} and {}", to_text(move.captured), to_text(move.second_captured));
}

std::string last_turn_phrase(const PlaySession& session) {
    const Game& game = session.game();
    if (game.moves().empty() || session.must_take() || session.resigned()) return "";
    const Move move = game.moves().back();
    const Position& before = game.history()[game.moves().size() - 1].position;
    std::string phrase = fmt::format("{} {} {}", subject(session, before.side()),
                                     move.is_placement() ? "placed a stone on" : "moved", to_text(move.step()));
    if (move.is_capture())
        return fmt::format("{}, closed {} and took {}.", phrase, move.takes_two() ? "two mills" : "a mill",
                           victims_phrase(move));
    return phrase +
           (before.closes_mill(move, game.rules().variant) ? " and closed a mill, with no stone to take." : ".");
}

std::string prompt_phrase(const PlaySession& session) {
    if (session.is_solved()) return "Press Enter to go on";
    if (session.is_over()) return "Review, retry, rematch, undo, save or quit?";
    if (session.computer_to_move()) return "Merel is thinking...";
    const Position& position = session.game().position();
    const std::string mover = session.players().computer ? "Your turn" : session.colour_of(position.side()) + "'s turn";
    if (session.draft().is_capture()) return "Two mills! Take a second of the stones marked x";
    if (session.must_take() && is_owed_two(position, session.draft(), session.game().rules()))
        return "Two mills! Take the first of the stones marked x";
    if (session.must_take()) return "A mill! Take one of the stones marked x";
    const Point chosen = session.draft().from;
    if (chosen != Point::none) return fmt::format("{}: move {} to a marked point", mover, to_text(chosen));
    constexpr std::array tasks{"place a stone", "choose a stone to move", "choose a stone to fly",
                               "place a stone, or move one"};
    return fmt::format("{}: {}", mover, tasks[static_cast<std::size_t>(gait_of(position, session.game().rules()))]);
}

std::string status_phrase(const PlaySession& session) {
    if (session.is_over()) return ending_phrase(session);
    if (session.is_puzzle()) return session.is_solved() ? "" : session.task();
    const Move ban = session.game().position().our_ban();
    if (ban.is_none() || session.must_take() || session.computer_to_move()) return draw_warning(session.game());
    return fmt::format("{} is barred this turn: no running straight back.", to_text(ban));
}

std::string hint_phrase(Move move) {
    return fmt::format("Hint: {}{}{}.", move.is_placement() ? "place a stone on " : "move ", to_text(move.step()),
                       move.is_capture() ? " and take " + victims_phrase(move) : "");
}

std::string tip_phrase(const Game& game) {
    const Position& position = game.position();
    // A tip stays for two whole moves: long enough to be read.
    const std::size_t period = game.moves().size() / 4;
    if (position.our_hand() > 0) {
        const std::vector<std::string_view> tips = placing_tips(game.rules());
        return std::string{tips[period % tips.size()]};
    }
    const int fewest = std::min(position.total(Side::white), position.total(Side::black));
    if (game.rules().flying && fewest == fewest_stones + 1) return std::string{flying_tip};
    return moving_tips[period % moving_tips.size()];
}

Page rules_page(const PlaySession& session) {
    const Rules& rules = session.game().rules();
    const std::string starter = session.colour_of(Side::white);
    const Variant variant = rules.variant;
    constexpr std::array taking{"- Stones in a mill cannot be taken, unless there are no others.",
                                "- Stones in a mill are never taken; if there are no others, a mill takes nothing.",
                                "- Any stone may be taken, even one in a mill."};
    Page page{
        "The rules",
        "",
        fmt::format("- Each player has {} stones, and {} starts. Take turns to place them on empty points.",
                    stone_word(variant), starter),
        fmt::format(
            "- {} one of your stones along a line to an empty point next to it.",
            slides_early(variant) ? "On any turn you may instead slide" : "When your hand is empty, a turn slides"),
        fmt::format("- Three of your stones in a line{} are a mill. Each time you close one, take an opposing stone.",
                    has_diagonals(variant) ? ", a diagonal too," : ""),
        taking[static_cast<std::size_t>(rules.take_from_mills)],
        rules.flying ? "- With only three stones left, none in hand, you may fly to any empty point."
                     : "- Flying is off: your last three stones slide like any others.",
        "- You win when your opponent has only two stones, or cannot move.",
    };
    if (rules.double_mill_takes_two) page.emplace_back("- Two mills at once take two stones.");
    if (bars_return(variant))
        page.emplace_back("- A stone that has just slid into a mill may not go straight back to close another.");
    if (std::string draws = draws_phrase(rules); !draws.empty()) page.push_back(std::move(draws));
    if (can_fill_board(variant)) {
        page.push_back(rules.draws_full_board() ? "- If the board fills up, the game is a draw."
                                                : "- If the board fills up, " + starter + " cannot move and loses.");
    }
    return page;
}

Page tips_page(const PlaySession& session) {
    const Rules& rules = session.game().rules();
    std::vector<std::string_view> tips = placing_tips(rules);
    tips.insert(tips.end(), moving_tips.begin(), moving_tips.end());
    if (rules.flying) tips.push_back(flying_tip);
    Page page{"Tips", ""};
    for (const std::string_view tip : tips) page.push_back(fmt::format("- {}", tip));
    return page;
}

Page review_page(const PlaySession& session, const Review& review) {
    Page page{"Review", ""};
    if (review.passed_draw()) page.push_back(passed_draw_text(review));
    if (std::string loss = loss_text(review); !loss.empty()) page.push_back(std::move(loss));
    for (const Side side : {Side::white, Side::black}) {
        if (!session.is_computer(side) || session.inherited_turns() > 0) page.push_back(fault_totals(review, side));
    }
    page.emplace_back();
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        if (session.is_persons(index) && is_explained(review.findings[index], index == review.losing_turn))
            page.push_back(fault_paragraph(review, index));
    }
    if (!page.back().empty()) page.emplace_back();
    page.push_back(basis_text(review));
    if (!turns_to_retry(session, review).empty()) page.emplace_back("Type retry to look for better turns yourself.");
    page.emplace_back("For more, save the game, and give its file to merel analyse or merel puzzles.");
    return page;
}

}  // namespace merel::play
