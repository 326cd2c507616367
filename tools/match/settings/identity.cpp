#include "tools/match/settings/identity.hpp"

#include <fmt/format.h>

#include "protocol/notation/notation.hpp"

// The texts behind both hashes are stored formats: any change to them stops old matches from resuming.
// A new setting may add a line only where it is not at its default.
namespace merel::match {
namespace {

std::string match_id(const Config& config, const Openings& openings) {
    const Format& format = config.format;
    const Rules& rules = config.rules;
    std::string text = fmt::format("{} {} {} {}\n{} {} {}\n{} {}\n", format.games, format.gauntlet ? format.seeds : 0,
                                   format.swaps, format.reversed, rules.flying, rules.no_mill_limit,
                                   rules.count_placements, config.seed, openings.identity());
    const auto& [draw, resign, max_moves] = config.adjudication;
    if (draw) text += fmt::format("draw {} {} {}\n", draw->from_move, draw->moves, draw->score);
    if (resign) text += fmt::format("resign {} {} {}\n", resign->moves, resign->score, resign->two_sided);
    if (max_moves > 0) text += fmt::format("maxmoves {}\n", max_moves);
    if (format.rounds_per_opening > 1) text += fmt::format("repeat {}\n", format.rounds_per_opening);
    if (format.shares_openings && config.players.size() > 2) text += "policy round\n";
    if (rules.variant != Variant::nine) text += fmt::format("variant {}\n", to_text(rules.variant));
    if (rules.normalised().full_board_draws) text += "fullboard draw\n";
    for (const Player& player : config.players) {
        text += fmt::format("{}\n{}\n", player.name, limits_text(player.limits));
        for (const auto& [name, value] : player.engine.options) text += fmt::format("{}={}\n", name, value);
    }
    return fingerprint(text);
}

}  // namespace

std::string setup_id(const std::vector<Player>& players) {
    std::string text;
    const auto add = [&](std::string_view key, std::string_view value) {
        text += fmt::format("{} {} {}\n", key, value.size(), value);
    };
    for (const Player& player : players) {
        const client::EngineSpec& engine = player.engine;
        add("proto", client::dialect_of(engine.protocol).name);
        for (const std::string& argument : engine.program.arguments) add("arg", argument);
        add("seedoption", to_lower(player.seed_option));
        add("timemargin", std::to_string(player.limits.effective_margin().count()));
        if (!engine.preamble.empty()) add("initstr", engine.preamble);
        if (engine.ponders) add("ponder", "");
        if (engine.scores_for_white) add("whitepov", "");
    }
    return fingerprint(text);
}

Identity identify(const Config& config, const Openings& openings) {
    return {match_id(config, openings), setup_id(config.players)};
}

}  // namespace merel::match
