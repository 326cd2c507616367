#include "protocol/text/line_splitter.hpp"

#include <gmock/gmock.h>

namespace merel {
namespace {

TEST(LineSplitter, GivesTheSameLinesHoweverTheBytesAreCut) {
    const std::string_view text = "a\r\n\r\nb\rc\n\nmuch too long\r\nfour\r\rlast";
    for (std::size_t piece = 1; piece <= text.size(); ++piece) {
        LineSplitter splitter{4};
        std::vector<std::string> lines;
        for (std::size_t at = 0; at < text.size(); at += piece) {
            std::string_view bytes = text.substr(at, piece);
            while (const auto line = splitter.next(bytes)) lines.push_back(line->text + (line->too_long ? "..." : ""));
        }
        lines.push_back(splitter.finish().text);
        EXPECT_THAT(lines, testing::ElementsAre("a", "", "b", "c", "", "much...", "four", "", "last")) << piece;
    }
}

}  // namespace
}  // namespace merel
