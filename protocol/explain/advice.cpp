#include "protocol/explain/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "protocol/explain/cause.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

// What the gainer does.
std::string motif_clause(const Motif& motif, std::string_view loser) {
    const std::string move = to_text(motif.move);
    switch (motif.kind) {
        case Motif::Kind::flying: return fmt::format("is down to three stones and flies, with {}", move);
        case Motif::Kind::squeeze:
            return fmt::format("leaves {} only {} after {}", loser, motif.count == 1 ? "one turn" : "two turns", move);
        case Motif::Kind::two_threats:
            return fmt::format("threatens {} mills at once with {}, on {}",
                               count(motif.points) == 2 ? "two" : "several", move, point_list(motif.points));
        case Motif::Kind::running_mill:
            return fmt::format("has a running mill between {} and {}", to_text(motif.move.from),
                               to_text(motif.move.to));
        case Motif::Kind::stone_lost:
            if (motif.count == 1) return fmt::format("takes a stone with {}", move);
            if (motif.given == 0) return fmt::format("takes {} stones, starting with {}", motif.count, move);
            return fmt::format("takes {} stones for {}", motif.count, motif.given);
        case Motif::Kind::blockade: return fmt::format("wins by a blockade: after {}, {} cannot move", move, loser);
        case Motif::Kind::two_stones: return fmt::format("wins, as {} is down to two stones", loser);
        case Motif::Kind::repetition: return "gets a draw, as the position is repeated";
        case Motif::Kind::no_mill: return "gets a draw, as too many turns have passed without a mill";
        case Motif::Kind::full_board: return "gets a draw, as the board is full";
        case Motif::Kind::max_plies: return "gets a draw, as the game has reached its limit of plies";
        case Motif::Kind::more_room:
            return fmt::format("hems {} in: the line ends with {} ways to slide against {}", loser, motif.count,
                               motif.given);
    }
    return {};
}

std::string motif_clauses(const Demonstration& shown, const Colours& colours) {
    std::string text;
    for (const Motif& motif : shown.motifs) {
        text += text.empty() ? "" : &motif == &shown.motifs.back() ? ", and " : ", ";
        text += motif_clause(motif, colours.of(other(shown.gainer)));
    }
    return text;
}

// Leaves out those that are empty.
std::string sentences(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text += text.empty() || part.empty() ? part : " " + part;
    return text;
}

bool is_in_sight(const Demonstration& shown) {
    const auto is_a_gain = [](const Motif& motif) { return motif.kind >= Motif::Kind::stone_lost; };
    return shown.moves.size() <= plies_in_sight + 1 && std::ranges::any_of(shown.motifs, is_a_gain);
}

// How long the win takes. `shown` starts `skipped` turns into the line.
std::string outlook(const Line& line, const Demonstration& shown, int skipped, const Colours& colours) {
    const std::string_view winner = colours.of(shown.gainer);
    if (is_mate(line.score)) {
        return fmt::format("{} wins within {}.", winner,
                           counted(std::abs(mate_plies(line.score)) - skipped, "ply", "plies"));
    }
    // The winner's first capture after the line's own first turn.
    std::size_t ply = skipped == 0 ? 2 : 0;
    bool is_forced = shown.is_forced;
    for (; ply < shown.moves.size(); ply += 2) {
        // The tables count to the next mill of either side.
        is_forced = is_forced && (ply == 0 || !shown.moves[ply - 1].is_capture());
        if (!shown.moves[ply].is_capture()) continue;
        return fmt::format("{} {}'s next mill comes in {}, with {}.", is_forced ? "With best play" : "In Merel's line",
                           winner, counted(ply + 1, "ply", "plies"), to_text(shown.moves[ply]));
    }
    if (line.plies_to_mill <= 1) return {};
    return fmt::format("With best play {} needs {} to the next mill or the end.", winner,
                       counted(line.plies_to_mill - skipped, "ply", "plies"));
}

// What a winning line does first, and how long it takes.
std::string slow_win_text(const Line& line, const Demonstration& shown, const Colours& colours) {
    std::string pressure = pressure_clause(shown, colours);
    if (!pressure.empty()) pressure = "A" + pressure.substr(1) + ".";  // "after"
    return sentences({pressure, outlook(line, shown, 0, colours)});
}

// What a winning line gains, if that is in sight, or else how long it takes.
std::string gain_text(const Line& line, const Demonstration& shown, const Colours& colours,
                      std::string_view then = "") {
    if (!is_in_sight(shown)) return slow_win_text(line, shown, colours);
    return fmt::format("{} {} {}{}.", proven_verdict(line) ? "With best play" : "In Merel's line",
                       colours.of(shown.gainer), then, motif_clauses(shown, colours));
}

// The opponent's first, or none.
Move mill_in_sight(const Demonstration& reply) {
    for (std::size_t ply = 0; ply < std::min(reply.moves.size(), plies_in_sight); ply += 2) {
        if (reply.moves[ply].is_capture()) return reply.moves[ply];
    }
    return {};
}

std::string without_cause(const Explanation& explanation, const Colours& colours) {
    const std::optional<Verdict> proven = proven_verdict(explanation.worse);
    const Demonstration& reply = explanation.punishment;
    if (proven == Verdict::draw && !reply.moves.empty()) {
        return fmt::format("It lets {} hold the draw with {}.", colours.of(reply.gainer), to_text(reply.moves.front()));
    }
    if (likely_verdict(explanation.worse) != Verdict::loss) {
        return proven ? "It only draws." : "Merel rates it lower, but sees nothing forced.";
    }
    const char* const loses = proven ? "loses" : "seems to lose";
    const Move mill = mill_in_sight(reply);
    if (mill.is_none()) return fmt::format("It {}, by nothing that shows within eight plies.", loses);
    return fmt::format("{} can close a mill on {} after either turn, but only this one {}.", colours.of(reply.gainer),
                       to_text(mill.to), loses);
}

// What the worse turn does, and what comes of that.
std::string fault_text(const Explanation& explanation, const Colours& colours) {
    const Line& worse = explanation.worse;
    const Demonstration& reply = explanation.punishment;
    const auto& [deed, effect, remedy] = explanation.cause;
    if (deed.kind == Deed::Kind::draws && !reply.motifs.empty()) return motif_text(reply, colours) + ".";
    // A slide more or less says less than the turn that saves the game.
    const bool is_slight = deed.kind == Deed::Kind::none && effect.kind >= Effect::Kind::frees_opponent &&
                           proven_verdict(worse) == Verdict::draw;
    const std::string cause = is_slight ? "" : cause_clause(explanation, colours);
    const bool is_far = is_mate(worse.score) ? worse.score != mated_in(2) : mill_in_sight(reply).is_none();
    return sentences({cause.empty() ? without_cause(explanation, colours) : fmt::format("It {}.", cause),
                      likely_verdict(worse) == Verdict::loss && is_far ? outlook(worse, reply, 1, colours) : ""});
}

std::string better_text(const Explanation& explanation, const Colours& colours) {
    const Line& better = explanation.better;
    const std::optional<Verdict> verdict = proven_verdict(better);
    const bool ends_game = explanation.cause.remedy.kind == Remedy::Kind::ends_game;
    const std::string result = ends_game                  ? ""
                               : verdict == Verdict::win  ? "wins"
                               : verdict == Verdict::draw ? "holds the draw"
                                                          : "";
    std::string does = remedy_clause(explanation, colours);
    does += does.empty() || result.empty() ? result : ", and " + result;
    const bool shows_more = !ends_game && explanation.missed.moves.size() > 1;
    return sentences(
        {fmt::format("Better is {}{}{}.", to_text(better.pv.front()), does.empty() ? "" : ", which ", does),
         shows_more ? gain_text(better, explanation.missed, colours, "then ") : ""});
}

// For a turn that does nothing at once, where others would do too.
std::string quiet_reason(const Hint& hint, const Colours& colours) {
    if (hint.slides_gained > 0 && hint.slides_gained >= hint.slides_taken) {
        return fmt::format("It makes room: {} to move.", counted(hint.slides_gained, "more way"));
    }
    if (hint.slides_taken > 0) {
        return fmt::format("It takes {} to move from {}.", counted(hint.slides_taken, "way"),
                           colours.of(other(hint.mover)));
    }
    return hint.is_proven ? "It keeps the draw." : "Nothing is forced here, and it gives the least away.";
}

std::string only_turn_text(const Hint& hint, const Colours& colours) {
    if (!hint.next_best) return hint.has_choice ? "" : "There is no other choice.";
    const Line& rival = hint.next_best->worse;
    const bool is_proven = hint.is_proven && proven_verdict(rival);
    const std::string only =
        fmt::format("No other turn {} the {}.", is_proven ? "keeps" : "seems to keep", name_of(hint.verdict));
    const std::string cause = cause_clause(*hint.next_best, colours);
    return sentences(
        {only, cause.empty() ? "" : fmt::format("The next best, {}, {}.", to_text(rival.pv.front()), cause)});
}

}  // namespace

std::string motif_text(const Demonstration& shown, const Colours& colours) {
    return shown.motifs.empty() ? "" : fmt::format("{} {}", colours.of(shown.gainer), motif_clauses(shown, colours));
}

std::string reason_text(const Finding& finding, const Colours& colours) {
    return sentences({refutation_text(finding, colours), better_text(*finding.explanation, colours)});
}

std::string refutation_text(const Finding& finding, const Colours& colours) {
    return finding.explanation ? fault_text(*finding.explanation, colours) : "";
}

std::string hint_reason(const Hint& hint, const Colours& colours) {
    constexpr std::array purposes{"",
                                  "That wins the game.",
                                  "That wins by a blockade.",
                                  "That closes a mill.",
                                  "That stops a mill.",
                                  "That threatens a mill.",
                                  "That threatens two mills at once."};
    std::string purpose = purposes[static_cast<std::size_t>(hint.purpose)];
    if (hint.ends_game()) return purpose;
    const std::string only = only_turn_text(hint, colours);
    if (hint.verdict == Verdict::loss) {
        return sentences({purpose, only.empty() ? "The game looks lost, but this resists best." : only});
    }
    if (hint.verdict == Verdict::draw) {
        return purpose.empty() && only.empty() ? quiet_reason(hint, colours) : sentences({purpose, only});
    }
    // A line that shows the gain says all that the purpose would.
    if (is_in_sight(hint.shown) && hint.shown.moves.size() > 1 && !hint.move.is_capture()) {
        return sentences({gain_text(hint.line, hint.shown, colours), only});
    }
    return sentences({purpose, hint.is_proven ? "It wins." : "It seems to win.",
                      slow_win_text(hint.line, hint.shown, colours), only});
}

std::string task_text(const Puzzle& puzzle, const Colours& colours) {
    return fmt::format("{} to move and {}.", colours.of(puzzle.game.position().side()),
                       puzzle.goal == Verdict::win ? "win" : "draw");
}

std::string solution_text(const Puzzle& puzzle, const Colours& colours) {
    if (puzzle.merit) return hint_reason(*puzzle.merit, colours);
    Game solved = puzzle.game;
    for (const Move move : puzzle.line) solved.play(move);
    const std::string gain = motif_text(find_motifs(solved, 0, puzzle.game.position().side()), colours);
    return gain.empty() ? gain : gain + ".";
}

}  // namespace merel
