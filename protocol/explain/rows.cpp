#include "protocol/explain/rows.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/cause.hpp"
#include "protocol/explain/wording.hpp"

namespace merel {
namespace {

std::optional<std::int64_t> number_if(bool is_known, std::int64_t number) {
    return is_known ? std::optional{number} : std::nullopt;
}

std::string_view proven_word(const Line& line) {
    const auto verdict = proven_verdict(line);
    return verdict ? name_of(*verdict) : "";
}

void add_mate(RowWriter& row, const Line& line) {
    row.add_number("mate", number_if(is_mate(line.score), mate_moves(line.score)));
}

void add_distances(RowWriter& row, const std::string& prefix, int plies_to_mill, const Line& line) {
    const int plies_to_end = is_mate(line.score) ? std::abs(mate_plies(line.score)) : line.least_plies_to_end;
    row.add_number(prefix + "plies_to_mill", number_if(plies_to_mill > 0, plies_to_mill));
    row.add_number(prefix + "plies_to_end", number_if(plies_to_end > 0, plies_to_end));
}

void add_position(RowWriter& row, const Finding& finding) {
    const std::optional<Outcome>& over = finding.outcome;
    const Line& best = finding.best;
    row.add_word("position", to_text(finding.setup));
    row.add_word("bestmove", best.pv.empty() ? "" : to_text(best.pv.front()));
    row.add_number("score", number_if(!over, best.score));
    add_mate(row, best);
    row.add_word("result", over ? name_of(over->winner ? Verdict::loss : Verdict::draw) : proven_word(best));
    row.add_bool("exact", finding.is_exact());
    if (row.is_json()) add_distances(row, "", finding.plies_to_mill, best);
    row.add_number("depth", finding.depth);
    row.add_number("nodes", finding.nodes);
    row.add_moves("pv", best.pv);
    row.add_word("status", over ? fmt::format("{} {}", result_text(over), to_text(over->ending)) : "*");
}

void add_turn(RowWriter& row, const Review& review, std::size_t index, const Line& played) {
    row.add_number("ply", index + 1);
    row.add_word("played", played.pv.empty() ? "" : to_text(played.pv.front()));
    row.add_number("played_score", played.score);
    row.add_word("played_result", proven_word(played));
    if (row.is_json()) add_distances(row, "played_", played.plies_to_mill, played);
    row.add_number("cost", cost(review.findings[index]));
    row.add_word("judgement", name_of(judge(review.findings[index])));
    row.add_bool("lost_here", index == review.losing_turn);
}

void add_explanation(RowWriter& row, const Review& review, std::size_t index) {
    const Finding& finding = review.findings[index];
    if (!is_explained(finding, index == review.losing_turn)) {
        row.add_text("reason", finding.merit ? hint_reason(*finding.merit, review.colours) : "");
        for (const char* name : {"motifs", "punishment", "missed"}) row.add_word(name, "");
        return;
    }
    const Demonstration& punishment = finding.explanation->punishment;
    const Demonstration& missed = finding.explanation->missed;
    row.add_text("reason", reason_text(finding, review.colours));
    row.add_words("motifs", punishment.motifs, [](const Motif& motif) { return name_of(motif.kind); });
    row.add_moves("punishment", punishment.moves);
    if (missed.moves.empty()) return row.add_word("missed", "");
    row.add_moves("missed", missed.moves);
}

void add_lines(RowWriter& row, std::span<const Line> lines) {
    if (lines.empty()) return row.leave_out("lines");
    if (!row.is_json()) {
        std::string cell;
        for (const Line& line : lines)
            cell += fmt::format("{}{} = {}", cell.empty() ? "" : "; ", to_text(line.pv), line.score);
        return row.add_text("lines", cell);
    }
    row.add_objects("lines", lines, [](RowWriter& object, const Line& line) {
        object.add_word("move", to_text(line.pv.front()));
        object.add_number("score", line.score);
        add_mate(object, line);
        object.add_word("result", proven_word(line));
        object.add_bool("exact", line.exact);
        add_distances(object, "", line.plies_to_mill, line);
        object.add_moves("pv", line.pv);
    });
}

// Scripts count on the order of CSV's columns, so a new one goes at the end. JSON has related fields together.
void add_row(RowWriter row, const Review& review, std::size_t index, std::string_view error = {}) {
    const Finding& finding = review.findings[index];
    const Rules& rules = review.record.game.rules();
    const Line unplayed;
    const Line& played = finding.played ? *finding.played : unplayed;
    const bool is_read = error.empty();
    const bool is_turn = review.is_game;

    add_origin(row, review.origin);
    row.add_if(is_read, [&] { add_position(row, finding); });
    row.add_if(is_turn, [&] { add_turn(row, review, index, played); });
    row.add_if(is_turn || finding.passed_draw, [&] { row.add_bool("past_draw", finding.passed_draw.has_value()); });
    row.add_if(is_turn, [&] {
        row.add_text("white", known_tag(review.record, "White"));
        row.add_text("black", known_tag(review.record, "Black"));
        row.add_text("comment", comment_after(review.record, index + 1));
    });
    row.add_if(!is_read, [&] { row.add_text("error", error); });
    row.add_if(is_read, [&] {
        row.add_rules(rules);
        if (row.is_json()) row.add_game(rules);
        row.add_if(is_turn, [&] { add_explanation(row, review, index); });
        add_lines(row, finding.lines);
        if (!row.is_json()) {
            add_distances(row, "", finding.plies_to_mill, finding.best);
            row.add_if(is_turn, [&] { add_distances(row, "played_", played.plies_to_mill, played); });
            row.add_game(rules);
        }
        row.add_if(is_turn, [&] {
            const bool is_fault = is_explained(finding, index == review.losing_turn);
            row.add_word("cause", is_fault ? name_of(finding.explanation->cause) : "");
            row.add_bool("only_move", finding.merit && finding.merit->next_best);
        });
        row.add_house_rules(is_turn ? rules : review.record.game.rules_from_here());
    });
    row.end();
}

}  // namespace

void add_origin(RowWriter& row, const Origin& origin) {
    row.add_text("file", origin.file);
    row.add_number("line", origin.line);
    row.add_number("entry", origin.entry);
}

std::string review_row(const Review& review, std::size_t index, RowFormat format) {
    std::string text;
    add_row({text, format}, review, index);
    return text;
}

std::string review_rows(const Review& review, RowFormat format) {
    std::string text;
    for (std::size_t index = 0; index < review.findings.size(); ++index) add_row({text, format}, review, index);
    return text;
}

std::string refusal_row(const Origin& origin, std::string_view error, RowFormat format) {
    std::string text;
    add_row({text, format}, {{}, {Finding{}}, false, origin}, 0, error);
    return text;
}

std::string review_csv_heading() {
    std::string text;
    add_row({text, RowFormat::csv, true}, {{}, {Finding{}}, false}, 0);
    return text;
}

}  // namespace merel
