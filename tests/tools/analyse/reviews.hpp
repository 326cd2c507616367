#pragma once

#include <string>
#include <vector>

#include "engine/analysis/parallel.hpp"
#include "protocol/explain/rows.hpp"
#include "protocol/record/tags.hpp"
#include "tests/support/fixtures.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/cli/inputs.hpp"

namespace merel::analyse {

// Only g7 stops White's mill, so Black's first turn loses a game that the second ends.
inline const std::string blunder_setup = "WW.W..../...B..B./..B...W. b 0 0 0";
inline const std::string blunder_game = "[FEN \"" + blunder_setup + "\"]\n1... b2-d2 2. g4-g7xd2 1-0\n";

// Of the good entries.
inline std::vector<Review> review_all(const std::string& text, AnalysisSettings settings = {{.depth = 3}}) {
    settings.hash_mb = 1;
    tables::TablebaseCache no_tables{{}};
    Inputs inputs{{{"text", text}}, ReadOptions{{}}};
    std::vector<Review> reviews;
    ParallelAnalyser analyser{settings, no_tables};
    while (const std::optional<InputEntry> input = inputs.next()) {
        if (!input->entry.record) continue;
        const Record& record = *input->entry.record;
        analyser.add(AnalysisRequest{record.game, is_morabaraba(record)},
                     [&reviews, input](std::vector<Finding> found) {
                         reviews.emplace_back(*input->entry.record, std::move(found), input->is_game(),
                                              Origin{input->file, input->entry.line, input->number});
                     });
    }
    analyser.finish();
    return reviews;
}

inline std::string to_table(const Review& review) { return to_table(review, Preceding::nothing); }
inline std::string to_jsonl(const Review& review) { return review_rows(review, RowFormat::jsonl); }
inline std::string to_csv(const Review& review) { return review_rows(review, RowFormat::csv); }

inline std::string to_html(const std::vector<Review>& reviews) {
    std::string html;
    for (const Review& review : reviews) html += to_html(review, html.empty() ? Preceding::nothing : Preceding::game);
    return html + html_ending();
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace merel::analyse
