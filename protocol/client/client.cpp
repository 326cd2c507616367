#include "protocol/client/client.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/notation/notation.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/sanmill_rules.hpp"

namespace merel::client {
namespace {

constexpr std::size_t max_complaints = 20;
// How long a late engine has to answer stop, which tells a slow engine from a hung one.
constexpr Milliseconds stop_grace{250};

TimePoint from_now(Milliseconds time) { return TimePoint::clock::now() + time; }

// The protocols have no word for refusing an option, so engines say it in their own.
bool is_complaint(std::string_view line) {
    const std::string text = to_lower(line);
    const auto is_in_it = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    return std::ranges::any_of(std::array{"error", "warning", "invalid", "illegal", "unknown", "unsupported", "unable",
                                          "fail", "ignor", "missing", "no such", "not ", "n't "},
                               is_in_it);
}

// Neither of Sanmill's engines keeps to a clock, so it gets a move time, and a stop when that is over.
Allowance without_clocks(Allowance allowance, Side mover) {
    if (const auto& clock = allowance.clocks[index_of(mover)]) {
        // The reserve is for the C++ engine, which now and then stops to wipe 128 MB.
        const Milliseconds usable = clock->remaining - std::min(clock->remaining / 2, Milliseconds{200});
        const Milliseconds share = usable / std::min(clock->moves_to_go.value_or(20), 20) + clock->increment * 3 / 4;
        allowance.move_time = std::max(std::min(share, usable / 2), Milliseconds{1});
    }
    allowance.clocks = {};
    return allowance;
}

// Whether an engine that has no option for the rule would go by another value.
bool is_untold(const RuleField& rule, const Rules& rules, const Dialect& dialect) {
    if (&dialect != &sanmill_dialect) return rule != variant_rule && rule.text(rules) != rule.text(dialect.rules);
    const std::string value = rule.text(rules);
    const auto tells = [&](const SanmillSwitch& alias) {
        return *alias.rule == rule && (value == alias.on || value == alias.off);
    };
    return is_house_rule(rule) && rule != endgame_rule && rule.is_unusual(rules) &&
           std::ranges::none_of(sanmill_switches, tells);
}

Move legal_turn(const std::string& text, const Game& game) {
    const auto words = split_words(text);
    if (words.empty()) throw Fault{FaultKind::illegal_turn, "bestmove names no turn"};
    Words rest{words};
    const auto move = take_legal_move(rest, game.position(), game.rules());
    if (!move) throw Fault{FaultKind::illegal_turn, move.error().message};
    return *move;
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
    const std::string greeting{spec_.dialect->greeting};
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
                            greeting, connection_.process().last_errors())};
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
    const auto is_it = [&](const auto& option) { return equals_ignoring_case(option.first, name); };
    return std::ranges::any_of(spec_.options, is_it) ? "" : option_command(name, value);
}

// Sanmill's engines take the game, MayFly and the limits whether or not they list them. A limit is from 10 to 200.
std::string Client::sanmill_rule_commands(const Rules& rules) {
    std::string limit = no_mill_rule.text(rules);
    if (!takes(no_mill_rule.name, limit))
        limit = std::to_string(rules.no_mill_limit == 0 ? 200 : std::clamp(rules.no_mill_limit, 10, 200));
    const std::string endgame =
        rules.has_endgame_limit() ? std::to_string(std::clamp(rules.shortest_limit(), 5, 200)) : limit;
    OptionValues options = SanmillRules::of_game(rules);
    options.insert(options.end(),
                   {{"MayFly", flying_rule.text(rules)}, {"NMoveRule", limit}, {"EndgameNMoveRule", endgame}});
    for (const SanmillSwitch& alias : sanmill_switches) {
        const std::string value = fmt::to_string(alias.rule->text(rules) == alias.on);
        if (alias.rule->is_unusual(rules) || takes(alias.name, value)) options.emplace_back(alias.name, value);
    }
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
    std::string lines = is_sanmill() ? sanmill_rule_commands(rules) : "";
    bool knows_game = is_sanmill() || rules.variant == Variant::nine;
    if (lists("TwelveMensMorris")) {
        lines += default_command("TwelveMensMorris", fmt::to_string(has_diagonals(rules.variant)));
        knows_game |= rules.variant == Variant::twelve;
    }
    for (const RuleField& rule : rule_table) {
        const std::string name{rule.name};
        // Another engine's game may come with another limit.
        const int endgame = rules.endgame_limit.value_or(row_of(rules.variant).endgame_limit);
        const std::string value = rule == endgame_rule ? std::to_string(endgame) : rule.text(rules);
        if (takes(name, value)) {
            lines += default_command(name, value);
        } else if (name == variant_rule.name && !knows_game) {
            throw Fault{FaultKind::illegal_turn, fmt::format("has no option {} that takes {}, so it does not play {}",
                                                             name, value, title_of(rules.variant))};
        } else if (rule == endgame_rule && !rules.has_endgame_limit()) {
            continue;
        } else if (lists(name)) {
            warnings_.push_back(fmt::format("does not take {} for {}, so it may play by other rules", value, name));
        } else if (is_untold(rule, rules, *spec_.dialect)) {
            warnings_.push_back(fmt::format("has no option {}, so it does not know that this is {}", name, value));
        }
    }
    return lines;
}

void Client::configure(const Rules& rules) {
    std::string lines = spec_.debugs ? "debug on\n" : "";
    if (can_ponder()) lines += default_command("Ponder", "true");
    if (spec_.ponders && !can_ponder())
        warnings_.emplace_back("will not ponder: that needs UCI or GBGP, and the option Ponder");
    // Otherwise Sanmill takes its depth from built-in tables, which hold it back.
    if (is_sanmill()) lines += default_command("DeveloperMode", "false");
    if (is_sanmill()) lines += default_command("DrawOnHumanExperience", "false");
    lines += rule_commands(rules.normalised());
    for (const auto& [name, value] : spec_.defaults) {
        if (lists(name)) lines += default_command(name, value);
    }
    for (const auto& [name, value] : spec_.options) {
        if (!lists(name)) {
            warnings_.push_back(fmt::format("doesn't have option {}", name));
            // Merel would take it for the greeting of Sanmill's harness, and change its dialect.
            if (!is_sanmill() && is_sanmill_harness_option(split_words("name " + name))) continue;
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
    synchronise(lines.append(spec_.dialect->new_game).append("\n"), patience_.new_game);
}

void Client::quit() {
    const TimePoint deadline = from_now(std::chrono::seconds{1});
    try {
        connection_.send("quit\n", deadline);
        connection_.process().close_input();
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

std::string Client::sanmill_effort(const Allowance& allowance) {
    if (allowance.nodes && !allowance.move_time && !allowance.depth && id_name_.starts_with("Sanmill")) {
        throw std::runtime_error{"Sanmill's C++ engine has no node limit; give it a time or a depth"};
    }
    // SkillLevel caps the depth. With a MoveTime it deepens step by step, and without one it goes straight there.
    const int depth = std::min(allowance.depth.value_or(sanmill_max_depth), sanmill_max_depth);
    const std::string effort = default_command("SkillLevel", std::to_string(depth)) +
                               default_command("MoveTime", allowance.move_time || allowance.nodes ? "60" : "0");
    return std::exchange(effort_, effort) == effort ? "" : effort;
}

bool Client::await_best_move(TimePoint deadline, Side mover, Reply& reply) {
    while (const auto line = connection_.receive(deadline)) {
        const auto words = split_words(*line);
        if (words.empty()) continue;
        auto best = words[0] == "bestmove" ? words.begin() : words.end();
        if (words[0] == "info") {
            const bool may_hold_move = is_sanmill() && words.size() > 1 && words[1] != "string";
            if (may_hold_move) best = std::find(words.begin(), words.end(), "bestmove");
            read_info(*spec_.dialect, Words{words.begin() + 1, best}, mover, reply.info);
        }
        if (best != words.end()) {
            const auto ponder = std::find(best, words.end(), "ponder");
            reply.move = join_words(Words{best + 1, ponder});
            if (words.end() - ponder > 1) {
                if (const auto expected = parse_move(ponder[1])) reply.expected_reply = *expected;
            }
            return true;
        }
    }
    return false;
}

Client::Reply Client::search(const Game& game, Move pending, const Allowance& allowance) {
    const Side mover = game.position().side();
    const Allowance told = is_sanmill() ? without_clocks(allowance, mover) : allowance;
    const bool is_ponder_hit = pondered_ && pondered_->history() == game.history();
    if (is_ponder_hit) pondered_.reset();
    stop_pondering();
    // This keeps the reading of the position off the engine's clock, and drops any bestmove left from before.
    if (!is_ponder_hit) {
        synchronise((is_sanmill() ? sanmill_effort(told) : "") + position_command(*spec_.dialect, game, pending) + "\n",
                    patience_.ping);
    }

    const std::string go = is_ponder_hit ? "ponderhit\n" : go_command(*spec_.dialect, told, mover) + "\n";
    const auto& clock = allowance.clocks[index_of(mover)];
    const std::optional<Milliseconds> limit = clock ? clock->remaining : allowance.move_time;
    const TimePoint start = TimePoint::clock::now();
    const TimePoint deadline = start + (limit ? *limit + allowance.margin : patience_.ping);
    connection_.send(go, deadline);
    Reply reply;
    bool answered = await_best_move(is_sanmill() && told.move_time ? start + *told.move_time : deadline, mover, reply);
    if (!answered && !limit) {
        throw Fault{FaultKind::stall, fmt::format("no bestmove within {} ms", patience_.ping.count())};
    }
    if (!answered) {
        connection_.send("stop\n", deadline + stop_grace);
        answered = await_best_move(deadline + stop_grace, mover, reply);
    }
    const TimePoint end = TimePoint::clock::now();
    if (limit && end > deadline) {
        throw Fault{FaultKind::overtime,
                    fmt::format("{}ms overrun{}", std::chrono::ceil<Milliseconds>(end - start - *limit).count(),
                                answered ? "" : ", and it hangs")};
    }
    reply.elapsed = std::chrono::duration_cast<Microseconds>(end - start);
    return reply;
}

// In Sanmill's dialect a capture is a search of its own. It runs on the same clock, but has its own move time.
Answer Client::play_in_halves(const Game& game, Allowance allowance) {
    Microseconds elapsed{0};
    const auto ask = [&](const Game& told, Move pending) {
        Reply reply = search(told, pending, allowance);
        elapsed += reply.elapsed;
        if (auto& clock = allowance.clocks[index_of(game.position().side())]) {
            clock->remaining -= std::chrono::floor<Milliseconds>(reply.elapsed);
        }
        return reply;
    };
    Reply reply = ask(game, {});
    // It claims draws by its own rules, which the referee's need not be. Without the history it has to move.
    const bool claims_draw = reply.move == "draw" || reply.move == "none";
    const Game afresh{game.rules(), Setup{game.position()}};
    if (claims_draw) reply = ask(afresh, {});
    // Under a time limit, the depth that it reports is only the cap.
    if (reply.info.depth == sanmill_max_depth && !allowance.depth) reply.info.depth = 0;

    const Microseconds before_capture = elapsed;
    for (int captures = 0; captures < 2; ++captures) {
        const auto part = parse_move(fmt::to_string(fmt::join(split_words(reply.move), "")));
        if (!part || captures_after(*part, game).empty()) break;
        reply.move += " " + ask(claims_draw ? afresh : game, *part).move;
    }
    return {legal_turn(reply.move, game), std::move(reply.info), elapsed, elapsed - before_capture};
}

Answer Client::play(const Game& game, const Allowance& allowance) {
    if (is_sanmill()) return play_in_halves(game, allowance);
    Reply reply = search(game, {}, allowance);
    const bool is_flipped =
        spec_.scores_for_white && spec_.dialect != &gbgp_dialect && game.position().side() == Side::black;
    if (is_flipped && reply.info.score) reply.info.score->value = -reply.info.score->value;
    return {legal_turn(reply.move, game), std::move(reply.info), reply.elapsed, {}, reply.expected_reply};
}

bool Client::can_ponder() const {
    return spec_.ponders && lists("Ponder") && (spec_.dialect == &uci_dialect || spec_.dialect == &gbgp_dialect);
}

void Client::ponder(Game game, Move reply, const Allowance& allowance) {
    stop_pondering();
    if (!can_ponder() || !game.legal_moves().contains(reply)) return;
    game.play(reply);
    if (game.outcome()) return;
    synchronise(position_command(*spec_.dialect, game) + "\n", patience_.ping);
    std::string go = go_command(*spec_.dialect, allowance, game.position().side()) + "\n";
    connection_.send(go.insert(go.find_first_of(" \n"), " ponder"), from_now(patience_.ping));
    pondered_ = std::move(game);
}

void Client::stop_pondering() {
    if (!std::exchange(pondered_, std::nullopt)) return;
    const TimePoint deadline = from_now(patience_.ping);
    connection_.send("stop\n", deadline);
    if (Reply unwanted; !await_best_move(deadline, Side::white, unwanted)) {
        throw Fault{FaultKind::stall, fmt::format("no bestmove within {} ms of stop", patience_.ping.count())};
    }
}

}  // namespace merel::client
