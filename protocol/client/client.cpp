#include "protocol/client/client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/sanmill_rules.hpp"

namespace merel::client {
namespace {

constexpr std::size_t max_complaints = 20;

TimePoint from_now(Milliseconds time) { return TimePoint::clock::now() + time; }

// The protocols have no word for refusing an option, so engines say it in their own.
bool is_complaint(std::string_view line) {
    const std::string text = to_lower(line);
    const auto is_in_it = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    return std::ranges::any_of(std::array{"error", "warning", "invalid", "illegal", "unknown", "unsupported", "unable",
                                          "fail", "ignor", "missing", "no such", "not ", "n't "},
                               is_in_it);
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
        if (words[0] == "option") {
            const ListedOption option = read_option(words);
            options_[option.name] = option;
        }
        if (words.size() > 2 && words[0] == "id" && words[1] == "name") id_name_ = join_words(Words{words}.subspan(2));
    }
    throw Fault{FaultKind::stall, fmt::format("no {}ok within {} ms", greeting, patience_.startup.count()),
                fmt::format("\nAn engine must end each line with a newline and flush its output: on a pipe, it is held "
                            "back otherwise. If it does not know `{}`, name its dialect with proto=.{}",
                            greeting, connection_.last_errors())};
}

bool Client::takes(std::string_view option, std::string_view value) const {
    const auto listed = options_.find(to_lower(option));
    return listed != options_.end() && listed->second.takes(value);
}

std::string Client::option_command(const std::string& name, const std::string& value) {
    if (const auto listed = options_.find(to_lower(name)); listed != options_.end()) {
        if (listed->second.type == "button") return value == "false" ? "" : fmt::format("setoption name {}\n", name);
        listed->second.value = value;
    }
    return fmt::format("setoption name {} value {}\n", name, value.empty() ? "<empty>" : value);
}

std::string Client::default_command(const std::string& name, const std::string& value) {
    const auto is_it = [&](const auto& option) { return to_lower(option.first) == to_lower(name); };
    return std::any_of(spec_.options.begin(), spec_.options.end(), is_it) ? "" : option_command(name, value);
}

// Sanmill's engines take the game, MayFly and the limits whether or not they list them. A limit is from 10 to 200.
std::string Client::sanmill_rule_commands(const Rules& rules) {
    std::string limit = no_mill_rule.text(rules);
    if (!takes(no_mill_rule.name, limit))
        limit = std::to_string(rules.no_mill_limit == 0 ? 200 : std::clamp(rules.no_mill_limit, 10, 200));
    OptionValues options = SanmillRules::of_game(rules);
    options.insert(options.end(),
                   {{"MayFly", flying_rule.text(rules)}, {"NMoveRule", limit}, {"EndgameNMoveRule", limit}});
    for (const auto& [name, usual] : SanmillRules::known) {
        // An older option for a full board would contradict BoardFullAction.
        const bool is_told = std::ranges::count(options, name, &OptionValues::value_type::first) > 0 ||
                             name.find("BoardFull") != std::string_view::npos;
        if (!is_told && takes(name, usual)) options.emplace_back(name, usual);
    }
    std::string lines;
    for (const auto& [name, value] : options) lines += default_command(name, value);
    return lines;
}

// The usual values are sent too, since an engine's own defaults may be any.
std::string Client::rule_commands(const Rules& rules) {
    const bool is_sanmill = spec_.protocol == Protocol::sanmill;
    std::string lines = is_sanmill ? sanmill_rule_commands(rules) : "";
    bool knows_game = is_sanmill || rules.variant == Variant::nine;
    if (const bool is_twelve = rules.variant == Variant::twelve; lists("TwelveMensMorris")) {
        lines += default_command("TwelveMensMorris", fmt::to_string(is_twelve));
        knows_game |= is_twelve;
    }
    for (const RuleField& rule : rule_table) {
        const std::string name{rule.name};
        const std::string value = rule.text(rules);
        if (takes(name, value)) {
            lines += default_command(name, value);
        } else if (name == variant_rule.name && !knows_game) {
            throw Fault{FaultKind::illegal_turn, fmt::format("has no option {} that takes {}, so it does not play {}",
                                                             name, value, title_of(rules.variant))};
        } else if (lists(name)) {
            warnings_.push_back(fmt::format("does not take {} for {}, so it may play by other rules", value, name));
        } else if (name != variant_rule.name && !is_sanmill && value != rule.text(dialect_of(spec_.protocol).rules)) {
            warnings_.push_back(fmt::format("has no option {}, so it does not know that this is {}", name, value));
        }
    }
    return lines;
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
    lines += rule_commands(rules.normalised());
    for (const auto& [name, value] : spec_.defaults) {
        if (lists(name)) lines += default_command(name, value);
    }
    for (const auto& [name, value] : spec_.options) {
        if (!lists(name)) {
            warnings_.push_back(fmt::format("doesn't have option {}", name));
        } else if (!takes(name, value)) {
            warnings_.push_back(fmt::format("does not list {} as a value of {}", quote(value), name));
        }
        lines += option_command(name, value);
    }
    for (const std::string& complaint : synchronise(lines, patience_.startup)) {
        warnings_.push_back("complains of its options: " + complaint);
    }
}

std::vector<std::string> Client::synchronise(std::string lines, Milliseconds patience) {
    constexpr std::string_view prefix = "info string ";
    const TimePoint deadline = from_now(patience);
    connection_.send(lines.append("isready\n"), deadline);
    std::vector<std::string> complaints;
    while (const auto line = connection_.receive(deadline)) {
        // Not the whole line: in Sanmill's C++ engine another thread may be printing its commentary.
        if (line->find("readyok") != std::string_view::npos) return complaints;
        if (complaints.size() < max_complaints && is_complaint(*line))
            complaints.emplace_back(line->substr(line->starts_with(prefix) ? prefix.size() : 0, 400));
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
