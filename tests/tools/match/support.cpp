#include "tests/tools/match/support.hpp"

#include <sstream>

#include "protocol/record/reader.hpp"
#include "tools/match/match.hpp"
#include "tools/match/play/tournament.hpp"
#include "tools/match/report/report.hpp"
#include "tools/match/settings/config.hpp"

namespace merel::match {

Strings operator+(Strings left, const Strings& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

Strings flags_of(std::string_view text) {
    const auto words = split_words(text);
    return {words.begin(), words.end()};
}

Config config_of(const Strings& arguments) { return read_invocation(read_flags(arguments, match_flags())).config; }

Strings mock(const std::string& name, const std::string& habit, const std::string& dialect) {
    const std::string program = MOCK_ENGINE;
    return {"-engine", "cmd=" + program, "name=" + name, "proto=" + dialect, "arg=" + dialect, "arg=" + habit};
}

Strings merel_engine(const std::string& name, const std::string& settings) {
    return Strings{"-engine", "cmd=" + test::merel_program().string(), "name=" + name, "option.Hash=1"} +
           flags_of(settings);
}

client::EngineSpec mock_spec(const std::string& habit, const std::string& dialect) {
    return {.program = {MOCK_ENGINE, {dialect, habit}}, .protocol = *client::parse_protocol(dialect)};
}

testing::AssertionResult has_text(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

std::string replaced(std::string text, const std::string& part, const std::string& by) {
    if (!has_text(text, part)) throw std::runtime_error{"no '" + part + "' to replace"};
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
        text.replace(at, part.size(), by);
    return text;
}

Transcript MatchFixture::run(const Strings& arguments, bool stops_at_start) {
    const client::Interruption interruption;
    const Config config = config_of(arguments);
    std::ostringstream results;
    std::ostringstream progress;
    Console console{results, progress};
    const auto on_start = [&](const std::string&) {
        if (stops_at_start) interruption.request();
    };
    const bool succeeded = !config.report_files.empty()      ? report_on_files(config, console)
                           : !config.openings_output.empty() ? write_openings(config, console, interruption)
                                                             : play_tournament(config, console, interruption, on_start);
    return {succeeded, results.str(), progress.str()};
}

Transcript MatchFixture::play(const Strings& arguments, const std::string& pgn) const {
    return run(Strings{"-pgnout", "file=" + path(pgn)} + arguments);
}

std::vector<Record> MatchFixture::games(const std::string& pgn) const {
    std::vector<Record> records;
    for (const Entry& entry : read_entries(test::read_file(path(pgn)))) {
        if (!entry.record) throw std::runtime_error{entry.record.error().message};
        records.push_back(*entry.record);
    }
    return records;
}

std::string last_comment(const Record& record) { return record.notes.rbegin()->second.comment; }

}  // namespace merel::match
