#include "protocol/explain/advice.hpp"

#include <fmt/format.h>

#include <array>

#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
namespace {

std::string point_list(Bitboard points) {
    std::string text;
    int left = count(points);
    for (const Point point : Points{points}) {
        text.append(to_text(point)).append(--left > 1 ? ", " : left == 1 ? " and " : "");
    }
    return text;
}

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
            return fmt::format("takes {} stones for {}, getting ahead with {}", motif.count, motif.given, move);
        case Motif::Kind::blockade: return fmt::format("wins by a blockade: after {}, {} cannot move", move, loser);
        case Motif::Kind::two_stones: return fmt::format("wins, as {} is down to two stones", loser);
        case Motif::Kind::repetition: return "gets a draw, as the position stands for the third time";
        case Motif::Kind::no_mill: return "gets a draw, as too many turns have passed without a mill";
        case Motif::Kind::full_board: return "gets a draw, as the board is full";
        case Motif::Kind::more_room:
            return fmt::format("hems {} in: the line ends with {} ways to slide against {}", loser, motif.count,
                               motif.given);
    }
    return {};
}

std::string why_hinted(const Hint& hint, const Colours& colours) {
    switch (hint.reason) {
        case Hint::Reason::none: break;
        case Hint::Reason::gain: return fmt::format("With best play {}.", motif_text(hint.shown, colours));
        case Hint::Reason::only_turn: return "There is no other choice.";
        case Hint::Reason::punishment:
            return fmt::format("After the next best, {}, {}.", to_text(hint.next_best),
                               motif_text(hint.shown, colours));
        case Hint::Reason::only_keeps:
            return fmt::format("No other turn {} the {}.", hint.is_proven ? "keeps" : "seems to keep",
                               hint.verdict == Verdict::win ? "win" : "draw");
        case Hint::Reason::resists: return "The game looks lost, but this resists best.";
        case Hint::Reason::slow_win: return "It wins with best play, though slowly.";
        case Hint::Reason::makes_room:
            return fmt::format("It makes room: {} to move.", counted(hint.slides, "more way"));
        case Hint::Reason::takes_room:
            return fmt::format("It takes {} to move from {}.", counted(hint.slides, "way"),
                               colours.of(other(hint.mover)));
        case Hint::Reason::gives_least:
            return hint.is_proven ? "It keeps the draw." : "Nothing is forced here, and it gives the least away.";
    }
    return {};
}

std::string join_sentences(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + " " + second;
}

}  // namespace

std::string motif_text(const Demonstration& shown, const Colours& colours) {
    std::string text;
    for (const Motif& motif : shown.motifs) {
        const bool last = &motif == &shown.motifs.back();
        text += text.empty() ? std::string{colours.of(shown.gainer)} + " " : last ? ", and " : ", ";
        text += motif_clause(motif, colours.of(other(shown.gainer)));
    }
    return text;
}

std::string reason_text(const Finding& finding, const Colours& colours) {
    const auto& [punishment, missed] = *finding.explanation;
    std::string text = punishment.motifs.empty() ? "" : motif_text(punishment, colours) + ".";
    if (!missed.motifs.empty()) {
        return join_sentences(
            text, fmt::format("After {} instead, {}.", to_text(missed.moves.front()), motif_text(missed, colours)));
    }
    if (!text.empty()) return text;
    return proven_verdict(finding.best) && proven_verdict(*finding.played)
               ? "The result changes, but the cause lies beyond this line."
               : "The line shows no forced gain, but Merel rates the position as worse.";
}

std::string refutation_text(const Finding& finding, const Colours& colours) {
    if (!finding.explanation) return {};
    const Demonstration& punishment = finding.explanation->punishment;
    if (!punishment.motifs.empty()) return motif_text(punishment, colours) + ".";
    if (punishment.moves.empty()) return {};
    return fmt::format("{} answers {} and {}.", colours.of(punishment.gainer), to_text(punishment.moves.front()),
                       likely_verdict(*finding.played) == Verdict::loss ? "wins in the end" : "holds the draw");
}

std::string hint_reason(const Hint& hint, const Colours& colours) {
    constexpr std::array purposes{"",
                                  "That wins the game.",
                                  "That closes a mill.",
                                  "That stops a mill.",
                                  "That threatens a mill.",
                                  "That threatens two mills at once."};
    // A line that shows the gain says all that the purpose would.
    const char* purpose = hint.reason == Hint::Reason::gain ? "" : purposes[static_cast<std::size_t>(hint.purpose)];
    return join_sentences(purpose, why_hinted(hint, colours));
}

std::string task_text(const Puzzle& puzzle, const Colours& colours) {
    return fmt::format("{} to move and {}.", colours.of(puzzle.game.position().side()),
                       puzzle.goal == Verdict::win ? "win" : "draw");
}

std::string solution_text(const Puzzle& puzzle, const Colours& colours) {
    const std::string_view basis = puzzle.exact ? "" : ", as far as Merel can see";
    if (puzzle.goal != Verdict::win) return fmt::format("Every other turn loses{}.", basis);
    Game solved = puzzle.game;
    for (const Move move : puzzle.line) solved.play(move);
    const std::string gain = motif_text(find_motifs(solved, 0, puzzle.game.position().side()), colours);
    return fmt::format("{}{}No other turn wins{}.", gain, gain.empty() ? "" : ". ", basis);
}

}  // namespace merel
