#include <algorithm>
#include <regex>

#include "protocol/text/words.hpp"
#include "tools/match/play/referee.hpp"

namespace merel::match {

LineMatcher make_line_matcher(const std::vector<std::string>& patterns) {
    if (patterns.empty()) return {};
    std::vector<std::regex> expressions;
    for (const std::string& pattern : patterns) {
        try {
            expressions.emplace_back(pattern);
        } catch (const std::regex_error&) {
            throw UsageError{"-pgnout match_line must be a regular expression, not " + quote(pattern)};
        }
    }
    return [expressions](const std::vector<std::string>& lines) {
        std::vector<std::string> found;
        for (const std::regex& expression : expressions) {
            const auto last = std::find_if(lines.rbegin(), lines.rend(), [&](const std::string& line) {
                return std::regex_search(line, expression);
            });
            if (last != lines.rend()) found.push_back(*last);
        }
        return found;
    };
}

}  // namespace merel::match
