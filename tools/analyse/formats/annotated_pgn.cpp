#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/version.hpp"
#include "tools/analyse/formats/formats.hpp"

namespace merel::analyse {
namespace {

constexpr std::string_view signature = "[Merel: ";

// Ours goes last and in brackets, so that a second analysis can replace it and leave the user's words.
void set_remark(Note& note, std::string_view remark) {
    const auto old = note.comment.rfind(signature);
    if (old != std::string::npos && note.comment.find(']', old) + 1 == note.comment.size()) note.comment.erase(old);
    note.comment += fmt::format(" {}{}]", signature, remark);
}

void add_variation(Note& note, std::string line) {
    if (std::ranges::count(note.variations, line) == 0) note.variations.push_back(std::move(line));
}

void annotate_turn(Note& note, const Review& review, std::size_t index) {
    const bool lost_here = index == review.losing_turn;
    const Finding& turn = review.findings[index];
    const Game& game = review.record.game;
    const Colours colours = review.colours;
    const auto scored = [&](const Line& line) {
        return fmt::format("{} ({})", to_text(line.pv.front()), score_after(line, turn.mover(), colours));
    };
    const Judgement judgement = judge(turn);
    std::string remark = score_after(*turn.played, turn.mover(), colours) + (turn.is_exact() ? ", exact" : "") +
                         distance_text(*turn.played, ", ");
    if (judgement != Judgement::sound) remark += fmt::format("; {}", name_of(judgement));
    if (cost(turn) > 0) remark += fmt::format("; cost {}; best {}", cost_text(turn), scored(turn.best));
    if (lost_here) remark += "; lost here";
    for (const Line& line : turn.lines) remark += (&line == turn.lines.data() ? "; lines " : ", ") + scored(line);
    const bool explained = is_explained(turn, lost_here);
    if (explained) remark += ". " + reason_text(turn, colours);
    if (turn.merit && turn.merit->next_best) remark += ". " + hint_reason(*turn.merit, colours);
    set_remark(note, remark);

    if (explained) {
        if (note.glyph == 0) note.glyph = std::array{0, 6, 2, 4}[static_cast<std::size_t>(judgement)];
        const Demonstration& punishment = turn.explanation->punishment;
        const Demonstration& missed = turn.explanation->missed;
        add_variation(note, to_variation(game, index, missed.moves.empty() ? turn.best.pv : missed.moves));
        std::vector<Move> line = punishment.moves;
        line.insert(line.begin(), game.moves()[index]);
        if (line.size() > 1) add_variation(note, to_variation(game, index, line));
    }
    for (const Line& line : std::span{turn.lines}.subspan(explained && !turn.lines.empty() ? 1 : 0)) {
        add_variation(note, to_variation(game, index, line.pv));
    }
}

std::string position_remark(const Review& review) {
    const Finding& finding = review.findings.front();
    const Game& game = review.record.game;
    const auto numbered = [&](const Line& line) { return to_variation(game, game.moves().size(), line.pv); };
    std::string remark = advice_text(review);
    if (!finding.outcome) remark += ": " + numbered(finding.best);
    for (std::size_t rank = 1; rank < finding.lines.size(); ++rank) {
        const Line& line = finding.lines[rank];
        remark += fmt::format("; then {} ({}): {}", to_text(line.pv.front()),
                              score_text(line, finding.mover(), review.colours), numbered(line));
    }
    return review.passed_draw() && !finding.outcome ? remark + ". " + passed_draw_text(review) : remark;
}

}  // namespace

std::string to_annotated_pgn(const Review& review) {
    Record record = review.record;
    if (record.tag("Annotator").empty()) record.set_tag("Annotator", fmt::format("Merel {}", version()));
    if (!review.is_game) {
        set_remark(record.notes[record.game.moves().size()], position_remark(review));
        return to_pgn(record);
    }
    set_remark(record.notes[0], passed_draw_text(review) + (review.passed_draw() ? " " : "") + basis_text(review));
    for (std::size_t index = 0; index < review.findings.size(); ++index)
        annotate_turn(record.notes[index + 1], review, index);
    return to_pgn(record);
}

}  // namespace merel::analyse
