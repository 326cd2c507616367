#include "tools/play/phrases.hpp"

#include <fmt/format.h>

#include "protocol/notation/notation.hpp"

namespace merel::play {
namespace {

constexpr int draw_warning_plies = 12;

constexpr std::array placing_tips{
    "Three in a line is a mill, and a mill takes a stone.",
    "Start on the four crossings, d6, f4, d2 and b4: they have the most ways out.",
    "When your opponent has two in a line, take the third point.",
    "A stone that makes two lines of two at once cannot be stopped.",
    "Room to move is worth more than an early mill. Do not crowd your own stones.",
};
constexpr std::array moving_tips{
    "Step out of a mill and back in: it takes a stone each time it closes.",
    "Before you move a stone, look at what it was blocking.",
    "A player who cannot move loses, so hem your opponent in.",
};
constexpr std::string_view flying_tip = "Before you leave your opponent three stones, which fly, have two mills ready.";

// As the subject of a sentence.
std::string subject(const PlaySession& session, Side side) {
    if (!session.players().computer) return colour_of(side);
    return session.is_computer(side) ? "Merel" : "You";
}

std::string draw_reason(const Game& game, Ending ending) {
    if (ending == Ending::repetition) return "the same position has come up three times";
    if (ending == Ending::full_board) return "the board is full";
    return fmt::format("{} turns in a row have passed without a mill", game.rules().no_mill_limit);
}

}  // namespace

std::string last_turn_phrase(const PlaySession& session) {
    const Game& game = session.game();
    if (game.moves().empty()) return "";
    const Move move = game.moves().back();
    const Position& before = game.history()[game.moves().size() - 1].position;
    std::string phrase =
        fmt::format("{} {} {}", subject(session, before.side()), move.is_placement() ? "placed a stone on" : "moved",
                    to_text({move.from, move.to}));
    if (move.is_capture()) return fmt::format("{}, closed a mill and took {}.", phrase, to_text(move.captured));
    return phrase + (before.closes_mill(move, game.rules().variant) ? " and closed a mill." : ".");
}

std::string prompt_phrase(const PlaySession& session) {
    if (session.is_solved()) return "Press Enter to go on";
    if (session.is_over()) return "Review, rematch, undo, save or quit?";
    if (session.computer_to_move()) return "Merel is thinking...";
    const Position& position = session.game().position();
    const std::string mover = session.players().computer ? "Your turn" : colour_of(position.side()) + "'s turn";
    if (session.must_take()) return "A mill! Take one of the stones marked x";
    const Point chosen = session.draft().from;
    if (chosen != Point::none) return fmt::format("{}: move {} to a marked point", mover, to_text(chosen));
    constexpr std::array tasks{"place a stone", "choose a stone to move", "choose a stone to fly",
                               "place a stone, or move one"};
    return fmt::format("{}: {}", mover, tasks[static_cast<std::size_t>(gait_of(position, session.game().rules()))]);
}

std::string ending_phrase(const PlaySession& session) {
    if (!session.is_over()) return "";
    const Ending ending = session.game().outcome().value_or(Outcome{}).ending;
    const std::optional<Side> winner = session.winner();
    if (!winner) return fmt::format("A draw: {}.", draw_reason(session.game(), ending));

    const std::string victor = subject(session, *winner);
    std::string loser = subject(session, other(*winner));
    if (loser == "You") loser = "you";
    std::string reason = loser == "you" ? "have only two stones left" : "has only two stones left";
    if (ending == Ending::blocked) reason = "cannot move: every stone is blocked";
    if (session.resigned()) reason = "resigned";
    return fmt::format("{}, because {} {}.", victor == "You" ? "You win" : victor + " wins", loser, reason);
}

std::string warning_phrase(const PlaySession& session) {
    const Game& game = session.game();
    if (game.outcome() || session.is_solved()) return "";
    if (session.is_puzzle()) return session.task();
    const Rules& rules = game.rules();
    const int left = rules.no_mill_limit - game.clock();
    const bool clock_runs =
        rules.no_mill_limit > 0 && (rules.count_placements || rules.forced_placements(game.position()) == 0);
    if (clock_runs && left == 1) return "The game is a draw unless this turn closes a mill.";
    if (clock_runs && left <= draw_warning_plies) {
        return fmt::format("The game is a draw in {} turns unless a mill is closed.", left);
    }
    return game.occurrences(game.position()) == 2 ? "This position has come up twice; a third time is a draw." : "";
}

std::string hint_phrase(Move move) {
    return fmt::format("Hint: {}{}{}.", move.is_placement() ? "place a stone on " : "move ",
                       to_text({move.from, move.to}),
                       move.is_capture() ? " and take " + std::string{to_text(move.captured)} : "");
}

std::string tip_phrase(const Game& game) {
    const Position& position = game.position();
    // A tip stays for two whole moves: long enough to be read.
    const std::size_t period = game.moves().size() / 4;
    if (position.our_hand() > 0) return placing_tips[period % placing_tips.size()];
    const int fewest = std::min(position.total(Side::white), position.total(Side::black));
    if (game.rules().flying && fewest == fewest_stones + 1) return std::string{flying_tip};
    return moving_tips[period % moving_tips.size()];
}

Page rules_page(const Rules& rules) {
    const Variant variant = rules.variant;
    Page page{
        "The rules",
        "",
        fmt::format("- Each player has {} stones, and Blue starts. Take turns to place them on empty points.",
                    stone_word(variant)),
        fmt::format(
            "- {} one of your stones along a line to an empty point next to it.",
            slides_early(variant) ? "On any turn you may instead slide" : "When your hand is empty, a turn slides"),
        fmt::format("- Three of your stones in a line{} are a mill. Each time you close one, take an opposing stone.",
                    has_diagonals(variant) ? ", a diagonal too," : ""),
        "- Stones in a mill cannot be taken, unless there are no others.",
        rules.flying ? "- With only three stones left, you may fly to any empty point."
                     : "- Flying is off: your last three stones slide like any others.",
        "- You win when your opponent has only two stones, or cannot move.",
        "- It is a draw when a position comes up for the third time" +
            (rules.no_mill_limit == 0
                 ? "."
                 : fmt::format(", or after {} turns in a row without a mill, counting both players' {}.",
                               rules.no_mill_limit, rules.count_placements ? "turns" : "turns but not placements")),
    };
    if (can_fill_board(variant)) {
        page.push_back(rules.full_board_draws ? "- If the board fills up, the game is a draw."
                                              : "- If the board fills up, Blue cannot move and loses.");
    }
    return page;
}

Page tips_page() {
    Page page{"Tips", ""};
    for (const char* tip : placing_tips) page.push_back(std::string{"- "} + tip);
    for (const char* tip : moving_tips) page.push_back(std::string{"- "} + tip);
    page.push_back("- " + std::string{flying_tip});
    return page;
}

}  // namespace merel::play
