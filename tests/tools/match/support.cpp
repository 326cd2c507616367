#include "tests/tools/match/support.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "protocol/record/reader.hpp"
#include "tools/match/match.hpp"

namespace merel::match {

Config config_of(const std::string& call) {
    return load_config(read_flags(split_arguments({.value = call}), match_flags()));
}

std::string mock(const std::string& name, const std::string& habit, const std::string& dialect) {
    return " -engine 'cmd=" MOCK_ENGINE "' 'name=" + name + "' proto=" + dialect + " arg=" + dialect + " arg=" + habit +
           " ";
}

client::EngineSpec mock_spec(const std::string& habit, const std::string& dialect) {
    return {.program = {MOCK_ENGINE, {dialect, habit}}, .dialect = *find_dialect(dialect)};
}

testing::AssertionResult has_text(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

std::string replaced(std::string text, const std::string& part, const std::string& by) {
    if (!has_text(text, part)) throw std::runtime_error{"no '" + part + "' to replace"};
    boost::replace_all(text, part, by);
    return text;
}

Transcript MatchFixture::run(const std::string& call, bool is_interrupted) {
    const client::Interruption interruption;
    const Config config = config_of(call);
    std::ostringstream results;
    std::ostringstream progress;
    Console console{results, progress};
    // A match is interrupted when its first game begins, and any other job at once.
    console.copy_to([&](std::string_view lines) {
        if (is_interrupted && lines.starts_with("Started game")) interruption.request();
    });
    if (is_interrupted && config.players.empty()) interruption.request();
    const bool succeeded = run_job(config, console, interruption);
    return {succeeded, results.str(), progress.str()};
}

std::vector<Record> MatchFixture::games(const std::string& pgn) {
    std::vector<Record> records;
    for (const Entry& entry : read_entries(read_file(pgn))) {
        if (!entry.record) throw std::runtime_error{entry.record.error().message};
        records.push_back(*entry.record);
    }
    return records;
}

}  // namespace merel::match
