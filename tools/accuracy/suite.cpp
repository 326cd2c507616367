#include "tools/accuracy/suite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/foreign_position.hpp"
#include "protocol/record/line_source.hpp"
#include "protocol/record/unicode.hpp"

namespace merel::accuracy {
namespace {

using Cells = std::vector<std::string>;

// Without the blanks around a cell, and the quotes that spreadsheets add.
Cells split_cells(std::string_view line) {
    Cells cells;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find('\t', start), line.size());
        std::string cell{line.substr(start, end - start)};
        std::erase(cell, '"');
        cells.push_back(join_words(split_words(plain_punctuation(cell))));
        start = end + 1;
    }
    return cells;
}

Result<Problem> read_problem(const Cells& header, const Cells& cells, const Rules& rules) {
    const auto cell = [&](std::string_view column) {
        const std::size_t index = std::find(header.begin(), header.end(), column) - header.begin();
        return index < std::min(header.size(), cells.size()) ? cells[index] : "";
    };
    const std::string good = cell("good");
    if (good.empty()) return Error{"the row has no good turns; its columns must be separated by tabs"};
    const auto setup = parse_any_position(cell("position"));
    if (!setup) return setup.error();
    if (Game{rules, *setup}.outcome()) return Error{"the game is already over in this position"};

    Problem problem{.setup = *setup, .phase = to_lower(printable(cell("phase")))};
    constexpr std::array gaits{"placing", "sliding", "flying"};
    if (problem.phase.empty()) problem.phase = gaits[static_cast<std::size_t>(gait_of(setup->position, rules))];
    const auto turns = split_words(good);
    for (Words rest{turns}; !rest.empty();) {
        const auto move = take_legal_move(rest, setup->position, rules);
        if (!move) return move.error();
        problem.good.push_back(*move);
    }
    return problem;
}

}  // namespace

Suite read_suite(std::istream& input, const Rules& rules) {
    Suite suite;
    Cells header{"position", "phase", "result", "good"};
    LineSource lines{input};
    const auto refuse = [&](const std::string& why) {
        suite.errors.push_back(fmt::format("{}: {}", lines.number(), why));
    };
    while (const auto line = lines.next()) {
        if (!*line) {
            refuse(line->error().message);
            continue;
        }
        const auto words = split_words(**line);
        if (words.empty() || words[0].starts_with('#')) continue;
        const Cells names = split_cells(to_lower(**line));
        if (std::find(names.begin(), names.end(), "position") != names.end()) {
            header = names;
            if (std::find(names.begin(), names.end(), "good") != names.end()) continue;
            refuse("the header has no column named good");
            break;
        }
        auto problem = read_problem(header, split_cells(**line), rules);
        if (problem) {
            suite.problems.push_back(std::move(*problem));
        } else {
            refuse(problem.error().message);
        }
    }
    return suite;
}

}  // namespace merel::accuracy
