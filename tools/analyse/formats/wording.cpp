#include "tools/analyse/formats/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "protocol/notation/notation.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/unicode.hpp"

namespace merel::analyse {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    if (count == 1) return fmt::format("1 {}", one);
    return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::string_view name_of(Judgement judgement) {
    return std::array{"", "inaccuracy", "mistake", "blunder"}[static_cast<std::size_t>(judgement)];
}

std::string_view mark_of(Judgement judgement) {
    return std::array{"", "?!", "?", "??"}[static_cast<std::size_t>(judgement)];
}

std::string_view name_of(Verdict verdict) { return std::array{"loss", "draw", "win"}[static_cast<int>(verdict) + 1]; }

Score for_white(const Line& line, Side mover) { return mover == Side::white ? line.score : -line.score; }

std::string score_text(const Line& line, Side mover, const Colours& colours) {
    const Score score = for_white(line, mover);
    const std::string_view leader = colours.of(score > 0 ? Side::white : Side::black);
    if (is_mate(score)) return fmt::format("{} in {}", leader, std::abs(mate_moves(line.score)));
    if (is_decisive(score)) return fmt::format("{} wins", leader);
    if (line.exact) return "draw";
    return score == 0 ? "0.00" : fmt::format("{:+.2f}", score / 100.0);
}

std::string score_after(const Line& line, Side mover, const Colours& colours) {
    if (line.score == mate_in(1)) return fmt::format("{} wins", colours.of(mover));
    if (!is_mate(line.score)) return score_text(line, mover, colours);
    return score_text({.score = line.score > 0 ? -line.score - 1 : 1 - line.score}, other(mover), colours);
}

std::string cost_text(const Finding& finding) {
    if (cost(finding) == 0) return {};
    if (proven_verdict(*finding.played) == Verdict::loss && judge(finding) != Judgement::sound) return "the game";
    if (proven_verdict(finding.best) == Verdict::win && judge(finding) != Judgement::sound) return "the win";
    return fmt::format("{:.2f}", cost(finding) / 100.0);
}

std::string ending_text(const Outcome& outcome, const Colours& colours) {
    if (outcome.ending == Ending::full_board) return "Drawn: the board is full";
    if (!outcome.winner) {
        return outcome.ending == Ending::repetition ? "Drawn by repetition" : "Drawn: too long without a mill";
    }
    return fmt::format("{} wins: {} {}", colours.of(*outcome.winner), colours.of(other(*outcome.winner)),
                       outcome.ending == Ending::blocked ? "cannot move" : "has fewer than three stones");
}

std::string distance_text(const Line& line, std::string_view before) {
    if (line.plies_to_mill == 0 || is_mate(line.score)) return {};
    if (line.least_plies_to_end > 0)
        return fmt::format("{}at least {} plies to the end", before, line.least_plies_to_end);
    return fmt::format("{}{} to a mill", before, counted(line.plies_to_mill, "ply", "plies"));
}

std::string advice_text(const Finding& finding, const Colours& colours) {
    if (finding.outcome) return ending_text(*finding.outcome, colours);
    return fmt::format("Best is {} ({}{}{})", to_text(finding.best.pv.front()),
                       score_text(finding.best, finding.mover(), colours), finding.is_exact() ? ", exact" : "",
                       distance_text(finding.best, ", "));
}

std::string reason_text(const Explanation& explanation, bool proven, const Colours& colours) {
    std::string text = motif_text(explanation.punishment, colours);
    if (!text.empty()) text += '.';
    if (const Demonstration& missed = explanation.missed; !missed.motifs.empty()) {
        text += fmt::format("{}After {} instead, {}.", text.empty() ? "" : " ", to_text(missed.moves.front()),
                            motif_text(missed, colours));
    }
    if (!text.empty()) return text;
    return proven ? "The result changes, but the cause lies beyond this line."
                  : "The line shows no forced gain, but Merel rates the position as worse.";
}

std::string reason_text(const Finding& finding, const Colours& colours) {
    return reason_text(*finding.explanation, proven_verdict(finding.best) && proven_verdict(*finding.played), colours);
}

bool is_explained(const Finding& finding, bool lost_here) {
    return finding.explanation && (lost_here || judge(finding) != Judgement::sound);
}

std::string place_text(const Review& review, std::size_t line) {
    return line == 0 ? review.file : fmt::format("{}:{}", review.file, line);
}

std::string turn_text(const Review& review, std::size_t index) {
    const Game& game = review.record().game;
    return move_label(game, index) + " " + to_text(game.moves()[index]);
}

std::string known_tag(const Record& record, std::string_view name) {
    const std::string_view value = record.tag(name);
    return value.find_first_not_of("?-. ") == std::string_view::npos ? "" : printable(value);
}

std::string player_name(const Record& record, Side side) {
    const std::string name = known_tag(record, to_text(side));
    return name.empty() ? std::string{colours_of(record).of(side)} : name;
}

std::string comment_on(const Review& review, std::size_t index) {
    const Record& record = review.record();
    const auto note = record.notes.find(review.is_game() ? index + 1 : record.game.moves().size());
    return note == record.notes.end() ? "" : printable(note->second.comment);
}

std::string solve_advice(const Rules& rules) {
    return fmt::format("The tables that '{}' writes would make them exact.", solve_command_for(rules));
}

std::string basis_text(const Review& review) {
    const auto& findings = review.findings;
    const std::size_t exact = std::count_if(findings.begin(), findings.end(), std::mem_fn(&Finding::is_exact));
    std::string text = "Scores are estimates by search.";
    if (exact == findings.size()) {
        text = findings.front().outcome ? "The game is over." : "Exact: every result is from the solved tables.";
    } else if (exact > 0) {
        text = fmt::format("Exact for {} of {} turns, from the solved tables; the rest are estimates by search.", exact,
                           findings.size());
    }
    if (exact < findings.size()) text += " " + solve_advice(review.record().game.rules());
    const auto past = std::find_if(findings.begin(), findings.end(), std::mem_fn(&Finding::past_draw));
    if (past != findings.end() && review.is_game()) {
        text += fmt::format(" These rules draw the game before {}; the count starts again there.",
                            turn_text(review, past - findings.begin()));
    }
    return text;
}

std::string fault_totals(const Review& review, Side side) {
    return fmt::format("{}: {}, {}, {}.", review.colours().of(side),
                       counted(count_judged(review, side, Judgement::inaccuracy), "inaccuracy", "inaccuracies"),
                       counted(count_judged(review, side, Judgement::mistake), "mistake"),
                       counted(count_judged(review, side, Judgement::blunder), "blunder"));
}

std::string loss_text(const Review& review) {
    const auto index = losing_turn(review);
    if (!index) return {};
    const Finding& turn = review.findings[*index];
    const bool certain = std::all_of(review.findings.begin() + static_cast<std::ptrdiff_t>(*index),
                                     review.findings.end(), std::mem_fn(&Finding::is_exact));
    return fmt::format("{} {}lost the game at {}; {} was better.", review.colours().of(turn.mover()),
                       certain ? "" : "probably ", turn_text(review, *index), to_text(turn.best.pv.front()));
}

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

}  // namespace merel::analyse
