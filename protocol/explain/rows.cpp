#include "protocol/explain/rows.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"

namespace merel {
namespace {

// All that one row tells. Without a turn, it is that of a position.
struct RowContents {
    const Origin& origin;
    const Finding& finding;
    std::string_view error;
    Rules rules;
    Colours colours;
    std::string_view white;
    std::string_view black;
    std::size_t ply = 0;  // of the turn, from 1
    bool lost_here = false;
    std::string comment;
};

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

void add_turn(RowWriter& row, const RowContents& contents, const Line& played) {
    row.add_number("ply", contents.ply);
    row.add_word("played", played.pv.empty() ? "" : to_text(played.pv.front()));
    row.add_number("played_score", played.score);
    row.add_word("played_result", proven_word(played));
    if (row.is_json()) add_distances(row, "played_", played.plies_to_mill, played);
    row.add_number("cost", cost(contents.finding));
    row.add_word("judgement", name_of(judge(contents.finding)));
    row.add_bool("lost_here", contents.lost_here);
}

void add_explanation(RowWriter& row, const RowContents& contents) {
    if (!is_explained(contents.finding, contents.lost_here)) {
        for (const char* name : {"reason", "motifs", "punishment", "missed"}) row.add_word(name, "");
        return;
    }
    const auto& [punishment, missed] = *contents.finding.explanation;
    row.add_text("reason", reason_text(contents.finding, contents.colours));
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
void add_row(RowWriter row, const RowContents& contents) {
    const Finding& finding = contents.finding;
    const Line unplayed;
    const Line& played = finding.played ? *finding.played : unplayed;
    const bool is_read = contents.error.empty();
    const bool is_turn = contents.ply > 0;
    const auto add_game = [&] { row.add_game(contents.rules, finding.is_morabaraba ? "morabaraba" : ""); };

    row.add_text("file", contents.origin.file);
    row.add_number("line", contents.origin.line);
    row.add_number("entry", contents.origin.entry);
    row.add_if(is_read, [&] { add_position(row, finding); });
    row.add_if(is_turn, [&] { add_turn(row, contents, played); });
    row.add_if(is_turn || finding.passed_draw, [&] { row.add_bool("past_draw", finding.passed_draw.has_value()); });
    row.add_if(is_turn, [&] {
        row.add_text("white", contents.white);
        row.add_text("black", contents.black);
        row.add_text("comment", contents.comment);
    });
    row.add_if(!is_read, [&] { row.add_text("error", contents.error); });
    row.add_if(is_read, [&] {
        row.add_rules(contents.rules);
        if (row.is_json()) add_game();
        row.add_if(is_turn, [&] { add_explanation(row, contents); });
        add_lines(row, finding.lines);
        if (row.is_json()) return;
        add_distances(row, "", finding.plies_to_mill, finding.best);
        row.add_if(is_turn, [&] { add_distances(row, "played_", played.plies_to_mill, played); });
        add_game();
    });
    row.end();
}

}  // namespace

std::string review_rows(const Review& review, RowFormat format) {
    const std::string white = known_tag(review.record, "White");
    const std::string black = known_tag(review.record, "Black");
    std::string text;
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        add_row({text, format}, {.origin = review.origin,
                                 .finding = review.findings[index],
                                 .rules = review.record.game.rules(),
                                 .colours = review.colours,
                                 .white = white,
                                 .black = black,
                                 .ply = review.is_game ? index + 1 : 0,
                                 .lost_here = index == review.losing_turn,
                                 .comment = review.is_game ? comment_after(review.record, index + 1) : ""});
    }
    return text;
}

std::string refusal_row(const Origin& origin, std::string_view error, RowFormat format) {
    std::string text;
    add_row({text, format}, {origin, {}, error});
    return text;
}

std::string review_csv_heading() {
    std::string text;
    add_row({text, RowFormat::csv, true}, {{}, {}});
    return text;
}

}  // namespace merel
