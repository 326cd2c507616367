// JSON lines and CSV: the same fields in two spellings.
#include <array>
#include <nlohmann/json.hpp>

#include "protocol/notation/notation.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

using Row = nlohmann::ordered_json;

// Scripts count on this order: a new column goes at the end.
constexpr std::array csv_columns{
    "file",   "line",         "entry",         "position", "bestmove",  "score",         "mate",
    "result", "exact",        "depth",         "nodes",    "pv",        "status",        "ply",
    "played", "played_score", "played_result", "cost",     "judgement", "lost_here",     "past_draw",
    "white",  "black",        "comment",       "error",    "flying",    "no_mill_limit", "count_placements"};

Row text_or_null(std::string_view text) { return text.empty() ? Row{} : Row(text); }

Row verdict_field(const Line& line) {
    const auto verdict = proven_verdict(line);
    return verdict ? Row(name_of(*verdict)) : Row{};
}

void add_position(Row& row, const Finding& finding) {
    const bool open = !finding.outcome;
    const Line& best = finding.best;
    row["position"] = to_text(finding.setup);
    row["bestmove"] = open ? Row(to_text(best.pv.front())) : Row{};
    row["score"] = open ? Row(best.score) : Row{};
    row["mate"] = open && is_mate(best.score) ? Row(mate_moves(best.score)) : Row{};
    row["result"] = open ? verdict_field(best) : Row(name_of(finding.outcome->winner ? Verdict::loss : Verdict::draw));
    row["exact"] = finding.is_exact();
    row["depth"] = finding.depth;
    row["nodes"] = finding.nodes;
    Row& pv = row["pv"] = Row::array();
    for (const Move move : best.pv) pv.push_back(to_text(move));
    row["status"] =
        std::string{result_text(finding.outcome)} + (open ? "" : " " + std::string{to_text(finding.outcome->ending)});
}

void add_turn(Row& row, const Review& review, std::size_t index, bool lost_here) {
    const Finding& turn = review.findings[index];
    row["ply"] = index + 1;
    row["played"] = to_text(turn.played->pv.front());
    row["played_score"] = turn.played->score;
    row["played_result"] = verdict_field(*turn.played);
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
        text += spell(row);
    }
    return text;
}

std::string json_line(const Row& row) { return row.dump(-1, ' ', false, Row::error_handler_t::replace) + "\n"; }

std::string csv_cell(const Row& value) {
    if (value.is_null()) return {};
    if (value.is_number() || value.is_boolean()) return value.dump();
    std::string text;
    for (const Row& word : value) text.append(text.empty() ? "" : " ").append(word.get_ref<const std::string&>());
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

std::string to_jsonl(const Review& review) { return render_rows(review, json_line); }

std::string to_csv(const Review& review) { return render_rows(review, csv_line); }

std::string csv_heading() {
    Row names;
    for (const char* column : csv_columns) names[column] = column;
    return csv_line(names);
}

}  // namespace merel::analyse
