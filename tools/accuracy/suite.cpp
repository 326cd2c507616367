#include "tools/accuracy/suite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/line_source.hpp"
#include "protocol/text/unicode.hpp"

namespace merel::accuracy {
namespace {

using Cells = std::vector<std::string>;

// Without the blanks around a cell, and the quotes that spreadsheets add.
Cells split_cells(std::string_view line, char separator) {
    Cells cells(1);
    bool is_quoted = false;
    for (const char letter : line) {
        if (letter == '"') {
            is_quoted = !is_quoted;
        } else if (letter == separator && !is_quoted) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    for (std::string& cell : cells) cell = join_words(split_words(plain_punctuation(cell)));
    return cells;
}

struct Header {
    Cells names{"position", "phase", "result", "good"};
    char separator = '\t';

    [[nodiscard]] bool has(std::string_view name) const { return std::ranges::count(names, name) > 0; }
};

std::optional<Header> read_header(std::string_view line) {
    for (const char separator : {'\t', ',', ';'}) {
        Header header{split_cells(to_lower(line), separator), separator};
        if (header.has("position")) return header;
    }
    return std::nullopt;
}

Result<Problem> read_problem(const Header& header, std::string_view line, const Rules& rules) {
    const Cells& names = header.names;
    const Cells cells = split_cells(line, header.separator);
    const auto cell = [&](std::string_view column) {
        const std::size_t index = std::find(names.begin(), names.end(), column) - names.begin();
        return index < std::min(names.size(), cells.size()) ? cells[index] : "";
    };
    const std::string good = cell("good");
    if (good.empty())
        return Error{"the row has no good turns; its columns must be separated by tabs, or as in the header"};
    const auto setup = parse_any_position(cell("position"), rules.variant);
    if (!setup) return setup.error();
    if (Game{rules, *setup}.outcome()) return Error{"the game is already over in this position"};

    Problem problem{.setup = *setup, .phase = to_lower(printable(cell("phase")))};
    if (problem.phase.empty()) problem.phase = to_text(gait_of(setup->position, rules));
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
    Header header;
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
        if (auto found = read_header(**line)) {
            header = std::move(*found);
            if (suite.problems.empty()) suite.errors.clear();  // those lines were a title
            if (header.has("good")) continue;
            refuse("the header has no column named good");
            break;
        }
        auto problem = read_problem(header, **line, rules);
        if (problem) {
            suite.problems.push_back(std::move(*problem));
        } else {
            refuse(problem.error().message);
        }
    }
    return suite;
}

}  // namespace merel::accuracy
