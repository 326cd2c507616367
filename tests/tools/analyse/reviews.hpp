#pragma once

#include <string>
#include <vector>

#include "tests/support/fixtures.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/inputs.hpp"
#include "tools/analyse/pipeline.hpp"

namespace merel::analyse {

// Only g7 stops White's mill, so Black's first turn loses a game that the second ends.
inline const std::string blunder_setup = "WW.W..../...B..B./..B...W. b 0 0 0";
inline const std::string blunder_game = "[FEN \"" + blunder_setup + "\"]\n1... b2-d2 2. g4-g7xd2 1-0\n";

inline std::vector<Review> review_all(const std::string& text, AnalysisSettings settings = {{.depth = 3}}) {
    settings.hash_mb = 1;
    Inputs inputs{{{"text", text}}, {}};
    std::vector<Review> reviews;
    run_pipeline([&] { return inputs.next(); }, settings, {[&](const Review& review) { reviews.push_back(review); }});
    return reviews;
}

inline std::string to_html(const std::vector<Review>& reviews) {
    const std::unique_ptr<Document> page = open_html();
    std::string html;
    for (const Review& review : reviews) html += page->add(review);
    return html + page->finish();
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace merel::analyse
