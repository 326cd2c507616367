#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/version.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

constexpr std::string_view signature = "[Merel: ";

// Ours goes last and in brackets, so that a second analysis can replace it and leave the user's words.
void set_remark(Note& note, std::string_view remark) {
    const auto old = note.comment.rfind(signature);
    if (old != std::string::npos && note.comment.find(']', old) + 1 == note.comment.size()) note.comment.erase(old);
    note.comment += fmt::format(" {}{}]", signature, remark);
}

void annotate_turn(Note& note, const Review& review, std::size_t index, bool lost_here) {
    const Finding& turn = review.findings[index];
    const Judgement judgement = judge(turn);
    std::string remark = score_after(*turn.played, turn.mover()) + (turn.is_exact() ? ", exact" : "");
    if (judgement != Judgement::sound) remark += fmt::format("; {}", name_of(judgement));
    if (cost(turn) > 0) {
        remark += fmt::format("; cost {}; best {} ({})", cost_text(turn), to_text(turn.best.pv.front()),
                              score_after(turn.best, turn.mover()));
    }
    set_remark(note, remark + (lost_here ? "; lost here" : ""));
    if (judgement == Judgement::sound && !lost_here) return;

    if (note.glyph == 0) note.glyph = std::array{0, 6, 2, 4}[static_cast<std::size_t>(judgement)];
    std::string line = to_variation(review.record().game, index, turn.best.pv);
    if (std::find(note.variations.begin(), note.variations.end(), line) == note.variations.end()) {
        note.variations.push_back(std::move(line));
    }
}

}  // namespace

std::string to_annotated_pgn(const Review& review) {
    Record record = review.record();
    if (record.tag("Annotator").empty()) record.set_tag("Annotator", fmt::format("Merel {}", version()));
    if (!review.is_game()) {
        const Finding& finding = review.findings.front();
        const std::size_t index = record.game.moves().size();
        const std::string line = to_variation(record.game, index, finding.best.pv);
        set_remark(record.notes[index], advice_text(finding) + (line.empty() ? "" : ": " + line));
        return to_pgn(record);
    }
    set_remark(record.notes[0], basis_text(review));
    const auto lost = losing_turn(review);
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        annotate_turn(record.notes[index + 1], review, index, index == lost);
    }
    return to_pgn(record);
}

}  // namespace merel::analyse
