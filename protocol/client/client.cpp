#include "protocol/client/client.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace merel::client {
namespace {

TimePoint from_now(Milliseconds time) { return TimePoint::clock::now() + time; }

// The words after `key`, up to `next_key` or the end.
std::string field_of(Words words, std::string_view key, std::string_view next_key) {
    auto start = std::find(words.begin(), words.end(), key);
    if (start != words.end()) ++start;
    return join_words(Words{start, std::find(start, words.end(), next_key)});
}

}  // namespace

Client::Client(EngineSpec spec, const Rules& rules, const Surroundings& surroundings)
    : spec_(std::move(spec)),
      patience_(surroundings.patience),
      connection_(spec_.program, surroundings.interruption, surroundings.tap) {
    greet();
    configure(rules);
}

void Client::greet() {
    const std::string greeting{dialect_of(spec_.protocol).greeting};
    const TimePoint deadline = from_now(patience_.startup);
    connection_.send(spec_.preamble + greeting + "\n", deadline);
    while (const auto line = connection_.receive(deadline)) {
        const auto words = split_words(*line);
        if (words.empty()) continue;
        if (words[0] == greeting + "ok") return;
        if (words[0] == "option") read_option(words);
        if (words.size() > 2 && words[0] == "id" && words[1] == "name") id_name_ = field_of(words, "name", "");
    }
    throw Fault{FaultKind::stall, fmt::format("no {}ok within {} ms", greeting, patience_.startup.count()),
                fmt::format("\nAn engine must end each line with a newline and flush its output: on a pipe, it is held "
                            "back otherwise. If it does not know `{}`, name its dialect with proto=.{}",
                            greeting, connection_.last_errors())};
}

void Client::read_option(Words words) {
    options_[to_lower(field_of(words, "name", "type"))] = {.value = field_of(words, "default", "min"),
                                                           .is_button = field_of(words, "type", "") == "button"};
}

std::string Client::option_command(const std::string& name, const std::string& value) {
    if (const auto listed = options_.find(to_lower(name)); listed != options_.end()) {
        if (listed->second.is_button) return value == "false" ? "" : fmt::format("setoption name {}\n", name);
        listed->second.value = value;
    }
    return fmt::format("setoption name {} value {}\n", name, value.empty() ? "<empty>" : value);
}

std::string Client::default_command(const std::string& name, const std::string& value) {
    const auto is_it = [&](const auto& option) { return to_lower(option.first) == to_lower(name); };
    return std::any_of(spec_.options.begin(), spec_.options.end(), is_it) ? "" : option_command(name, value);
}

void Client::configure(const Rules& rules) {
    const bool is_sanmill = spec_.protocol == Protocol::sanmill;
    std::string lines = spec_.debugs ? "debug on\n" : "";
    if (can_ponder()) lines += default_command("Ponder", "true");
    if (spec_.ponders && !can_ponder())
        warnings_.emplace_back("will not ponder: that needs UCI or GBGP, and the option Ponder");
    // Otherwise Sanmill takes its depth from built-in tables, which hold it back.
    if (is_sanmill) lines += default_command("DeveloperMode", "false");
    if (is_sanmill) lines += default_command("DrawOnHumanExperience", "false");

    const OptionValues wanted = rule_options(spec_.protocol, rules);
    const OptionValues assumed = rule_options(spec_.protocol, dialect_of(spec_.protocol).rules);
    for (const auto& [name, value] : game_options(spec_.protocol, rules)) {
        if (!is_sanmill && !lists(name)) {
            throw Fault{FaultKind::illegal_turn,
                        fmt::format("has no option {}, so it does not play {}", name, title_of(rules.variant))};
        }
        lines += default_command(name, value);
    }
    for (const auto& option : wanted) {
        const auto& [name, value] = option;
        if (is_sanmill || lists(name)) {
            lines += default_command(name, value);
        } else if (std::ranges::count(assumed, option) == 0) {
            warnings_.push_back(fmt::format("has no option {}, so it does not know that this is {}", name, value));
        }
    }
    for (const auto& [name, value] : spec_.defaults) {
        if (lists(name)) lines += default_command(name, value);
    }
    for (const auto& [name, value] : spec_.options) {
        if (!lists(name)) warnings_.push_back(fmt::format("doesn't have option {}", name));
        lines += option_command(name, value);
    }
    const std::string refusal = synchronise(lines, patience_.startup);
    if (!refusal.empty()) warnings_.push_back("refused an option: " + refusal);
}

std::string Client::synchronise(std::string lines, Milliseconds patience) {
    constexpr std::string_view error_prefix = "info string error: ";
    const TimePoint deadline = from_now(patience);
    connection_.send(lines.append("isready\n"), deadline);
    std::string error;
    while (const auto line = connection_.receive(deadline)) {
        // Not the whole line: in Sanmill's C++ engine another thread may be printing its commentary.
        if (line->find("readyok") != std::string_view::npos) return error;
        if (error.empty() && line->starts_with(error_prefix)) error = line->substr(error_prefix.size(), 200);
    }
    throw Fault{FaultKind::stall, fmt::format("no readyok within {} ms", patience.count())};
}

void Client::new_game(const OptionValues& settings) {
    stop_pondering();
    std::string lines;
    for (const auto& [name, value] : settings) lines += option_command(name, value);
    synchronise(lines.append(dialect_of(spec_.protocol).new_game).append("\n"), patience_.new_game);
}

void Client::quit() {
    const TimePoint deadline = from_now(std::chrono::seconds{1});
    try {
        connection_.send("quit\n", deadline);
        connection_.close_input();
        while (connection_.receive(deadline)) {
        }
    } catch (const Fault&) {
        // The end of its output is what we were waiting for.
    }
}

std::string Client::option_value(std::string_view name) const {
    const auto listed = options_.find(to_lower(name));
    return listed == options_.end() ? "" : listed->second.value;
}

}  // namespace merel::client
