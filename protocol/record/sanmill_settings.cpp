#include "protocol/record/sanmill_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "protocol/notation/rule_table.hpp"
#include "protocol/record/line_kind.hpp"

namespace merel {
namespace {

// The value that a rule option has in Nine Men's Morris. None for an option that is no rule.
std::optional<std::string_view> standard_setting(std::string_view name) {
    static const std::map<std::string_view, std::string_view> standard{
        {"piecescount", "9"},
        {"flypiececount", "3"},
        {"piecesatleastcount", "3"},
        {"stalemateaction", "0"},
        {"millformationactioninplacingphase", "0"},
        {"hasdiagonallines", "false"},
        {"hasbannedlocations", "false"},
        {"maymoveinplacingphase", "false"},
        {"mayremovemultiple", "false"},
        {"mayremovefrommillsalways", "false"},
        {"mayonlyremoveunplacedpieceinplacingphase", "false"},
        {"onetimeusemill", "false"},
        {"restrictrepeatedmillsformation", "false"},
        {"isdefendermovefirst", "false"},
        {"islosebutnotchangesidewhennoway", "true"},
        {"custodiancaptureenabled", "false"},
        {"interventioncaptureenabled", "false"},
        {"leapcaptureenabled", "false"},
    };
    const auto found = standard.find(name);
    return found == standard.end() ? std::nullopt : std::optional{found->second};
}

bool is_same_setting(std::string_view value, std::string_view standard) {
    const auto on = parse_switch(value, "");
    const auto standard_on = parse_switch(standard, "");
    return on && standard_on ? *on == *standard_on : value == standard;
}

}  // namespace

std::optional<Error> SanmillSettings::apply(std::string_view name, std::string_view value, std::size_t line) {
    const std::string key = to_lower(name);
    const auto standard = standard_setting(key);
    if (first_rule_line_ == 0 && (standard || key == "mayfly" || key == "nmoverule")) first_rule_line_ = line;
    if (key == "mayfly") return flying_rule.set(rules_, value, "the setting MayFly");
    if (key == "nmoverule") {
        if (auto fault = no_mill_rule.set(rules_, value, "the setting NMoveRule")) return fault;
        rules_.count_placements = false;  // as Sanmill counts
    } else if (standard && !is_same_setting(value, *standard)) {
        return Error{fmt::format("Merel plays only Nine Men's Morris, where the setting {} is {}, not {}", name,
                                 *standard, quote(value))};
    }
    return std::nullopt;
}

bool SanmillSettings::read(std::string_view text, std::size_t line) {
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) return false;
    const auto name = split_words(text.substr(0, equals));
    const auto words = split_words(text.substr(equals + 1));
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    if (name.size() != 1 || !std::all_of(name[0].begin(), name[0].end(), is_letter)) return false;
    const std::string_view value = text_of(words);
    if ((words.size() > 1 && !in_block_) || count_tokens(lex_record_line(value)).real_turns > 0) return false;

    if (!in_block_) *this = SanmillSettings{given_};
    in_block_ = true;
    if (auto fault = apply(name[0], value, line); fault && !refusal_) refusal_ = {line, std::move(fault->message)};
    return true;
}

}  // namespace merel
