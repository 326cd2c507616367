// JSON lines and CSV: the same fields in two spellings.
#include <array>
#include <nlohmann/json.hpp>

#include "protocol/notation/rule_table.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

using Row = nlohmann::ordered_json;

// Scripts count on this order: a new column goes at the end.
constexpr std::array csv_columns{"file",
                                 "line",
                                 "entry",
                                 "position",
                                 "bestmove",
                                 "score",
                                 "mate",
                                 "result",
                                 "exact",
                                 "depth",
                                 "nodes",
                                 "pv",
                                 "status",
                                 "ply",
                                 "played",
                                 "played_score",
                                 "played_result",
                                 "cost",
                                 "judgement",
                                 "lost_here",
                                 "past_draw",
                                 "white",
                                 "black",
                                 "comment",
                                 "error",
                                 "flying",
                                 "no_mill_limit",
                                 "count_placements",
                                 "reason",
                                 "motifs",
                                 "punishment",
                                 "missed",
                                 "lines",
                                 "plies_to_mill",
                                 "plies_to_end",
                                 "played_plies_to_mill",
                                 "played_plies_to_end",
                                 "variant",
                                 "full_board"};

Row text_or_null(std::string_view text) { return text.empty() ? Row{} : Row(text); }

Row verdict_field(const Line& line) {
    const auto verdict = proven_verdict(line);
    return verdict ? Row(name_of(*verdict)) : Row{};
}

Row turns_field(std::span<const Move> moves) {
    Row turns = Row::array();
    for (const Move move : moves) turns.push_back(to_text(move));
    return turns;
}

Row mate_field(const Line& line) { return is_mate(line.score) ? Row(mate_moves(line.score)) : Row{}; }

void add_distances(Row& row, const std::string& prefix, int plies_to_mill, const Line& line) {
    row[prefix + "plies_to_mill"] = plies_to_mill > 0 ? Row(plies_to_mill) : Row{};
    const int plies_to_end = is_mate(line.score) ? std::abs(mate_plies(line.score)) : line.least_plies_to_end;
    row[prefix + "plies_to_end"] = plies_to_end > 0 ? Row(plies_to_end) : Row{};
}

void add_position(Row& row, const Finding& finding) {
    const bool open = !finding.outcome;
    const Line& best = finding.best;
    row["position"] = to_text(finding.setup);
    row["bestmove"] = open ? Row(to_text(best.pv.front())) : Row{};
    row["score"] = open ? Row(best.score) : Row{};
    row["mate"] = mate_field(best);
    row["result"] = open ? verdict_field(best) : Row(name_of(finding.outcome->winner ? Verdict::loss : Verdict::draw));
    row["exact"] = finding.is_exact();
    add_distances(row, "", finding.plies_to_mill, best);
    row["depth"] = finding.depth;
    row["nodes"] = finding.nodes;
    row["pv"] = turns_field(best.pv);
    row["status"] =
        std::string{result_text(finding.outcome)} + (open ? "" : " " + std::string{to_text(finding.outcome->ending)});
}

void add_turn(Row& row, const Review& review, std::size_t index, bool lost_here) {
    const Finding& turn = review.findings[index];
    row["ply"] = index + 1;
    row["played"] = to_text(turn.played->pv.front());
    row["played_score"] = turn.played->score;
    row["played_result"] = verdict_field(*turn.played);
    add_distances(row, "played_", turn.played->plies_to_mill, *turn.played);
    row["cost"] = cost(turn);
    row["judgement"] = text_or_null(name_of(judge(turn)));
    row["lost_here"] = lost_here;
    row["past_draw"] = turn.past_draw;
    row["white"] = text_or_null(known_tag(review.record(), "White"));
    row["black"] = text_or_null(known_tag(review.record(), "Black"));
    row["comment"] = text_or_null(comment_on(review, index));
}

void add_rules(Row& row, const Rules& rules) {
    row["flying"] = rules.flying;
    row["no_mill_limit"] = rules.no_mill_limit;
    row["count_placements"] = rules.count_placements;
    row["variant"] = variant_rule.text(rules);
    row["full_board"] = text_or_null(can_fill_board(rules.variant) ? full_board_rule.text(rules) : "");
}

void add_explanation(Row& row, const Finding& turn, bool lost_here, const Colours& colours) {
    for (const char* field : {"reason", "motifs", "punishment", "missed"}) row[field] = nullptr;
    if (!is_explained(turn, lost_here)) return;
    const auto& [punishment, missed] = *turn.explanation;
    row["reason"] = reason_text(turn, colours);
    Row& motifs = row["motifs"] = Row::array();
    for (const Motif& motif : punishment.motifs) motifs.push_back(name_of(motif.kind));
    row["punishment"] = turns_field(punishment.moves);
    if (!missed.moves.empty()) row["missed"] = turns_field(missed.moves);
}

void add_lines(Row& row, const Finding& finding) {
    for (const Line& line : finding.lines) {
        Row& field = row["lines"].emplace_back();
        field["move"] = to_text(line.pv.front());
        field["score"] = line.score;
        field["mate"] = mate_field(line);
        field["result"] = verdict_field(line);
        field["exact"] = line.exact;
        add_distances(field, "", line.plies_to_mill, line);
        field["pv"] = turns_field(line.pv);
    }
}

std::string render_rows(const Review& review, std::string (*spell)(const Row&)) {
    Row source;
    source["file"] = review.file;
    source["line"] = review.entry.line;
    source["entry"] = review.number;
    if (!review.entry.record) {
        source["error"] = review.entry.record.error().message;
        return spell(source);
    }
    std::string text;
    const auto lost = losing_turn(review);
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        Row row = source;
        add_position(row, review.findings[index]);
        if (review.is_game()) add_turn(row, review, index, index == lost);
        add_rules(row, review.record().game.rules());
        if (review.is_game()) add_explanation(row, review.findings[index], index == lost, review.colours());
        add_lines(row, review.findings[index]);
        text += spell(row);
    }
    return text;
}

std::string json_line(const Row& row) { return row.dump(-1, ' ', false, Row::error_handler_t::replace) + "\n"; }

// A list is its words, and `lines` is like "d6 f4 b4 = 12; f4 d6 = -3".
std::string cell_text(const Row& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_object()) return cell_text(value.at("pv")) + " = " + value.at("score").dump();
    std::string text;
    for (const Row& item : value)
        text.append(text.empty() ? "" : item.is_object() ? "; " : " ").append(cell_text(item));
    return text;
}

std::string csv_cell(const Row& value) {
    if (value.is_null()) return {};
    if (value.is_number() || value.is_boolean()) return value.dump();
    std::string text = cell_text(value);
    // A spreadsheet would run such text as a formula.
    const auto first = text.find_first_not_of(' ');
    if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
    if (text.find_first_of(",;\"") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string csv_line(const Row& row) {
    std::string line;
    for (const char* column : csv_columns) {
        if (const auto value = row.find(column); value != row.end()) line += csv_cell(*value);
        line += ',';
    }
    line.back() = '\n';
    return line;
}

}  // namespace

std::string to_json_string(std::string_view text) {
    return Row(text).dump(-1, ' ', false, Row::error_handler_t::replace);
}

std::string to_csv_cell(std::string_view text) { return csv_cell(Row(text)); }

std::string to_jsonl(const Review& review) { return render_rows(review, json_line); }

std::string to_csv(const Review& review) { return render_rows(review, csv_line); }

std::string csv_heading() {
    Row names;
    for (const char* column : csv_columns) names[column] = column;
    return csv_line(names);
}

}  // namespace merel::analyse
