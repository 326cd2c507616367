#include "protocol/explain/cause.hpp"

#include <fmt/format.h>

#include <array>

#include "protocol/notation/notation.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

// In a clause, {us} is the player, {them} the opponent, and {line} the reply as far as it matters.
// What follows a colon can stand alone.
struct Wording {
    std::string_view name;
    std::string_view clause;
};

// Each in the order of its Kind.
constexpr std::array<Wording, 9> deeds{{
    {},
    {"draws", "ends the game in a draw"},
    {"mill_passed_up", "passes up a mill"},
    {"wrong_stone", "takes the wrong stone"},
    {"lets_fly", "leaves {them} three stones, which can fly"},
    {"early_mill", "closes the mill too soon"},
    {"blocking_point", "gives up the blocking point {points}"},
    {"point_left", "gives up {points}, which {them} takes with {move}"},
    {"idle_threat", "makes an idle threat, which {them} blocks with {move}"},
}};
constexpr std::array<Wording, 13> effects{{
    {},
    {"open_mill", "leaves a mill open: {line} follows"},
    {"two_threats", "allows two threats that cannot both be met: after {line}, {them} can close a mill on {either}"},
    {"no_waiting_move", "lets {us} run out of waiting moves: after {line}, every turn allows a mill"},
    {"slow_mill", "lets {them} build a mill: {line}"},
    {"blockade", "shuts {us}'s own stones in: after {line}, {us} cannot move"},
    {"open_mills", "leaves mills open on {points}"},
    {"mill_blocked", "lets {them} block {us}'s mill with {line}"},
    {"shut_in", "shuts {us}'s own stones in: after {line}, {us} has {slides} to slide against {other}"},
    {"forced_replies", "lets {them} dictate: after {line}, {us} has had to block on {points}"},
    {"point_lost", "leaves {points} to {them}{when}"},
    {"frees_opponent", "leaves {them} {slides} to slide instead of {other}"},
    {"less_room", "leaves {us} {slides} to slide instead of {other}"},
}};
constexpr std::array<std::string_view, 10> remedies{
    "",
    "wins at once",
    "takes a stone that {them}'s mill needs",
    "closes a mill",
    "blocks the mill there",
    "gets there before {them}",
    "threatens a mill on {either}",
    "keeps the stone on {points}",
    "leaves {us} {slides} to slide instead of {other}",
    "leaves {them} {slides} to slide instead of {other}",
};

std::string fill_in(std::string_view clause, const Facts& facts, const Demonstration& reply, const Colours& colours) {
    const std::string line = to_text(std::span{reply.moves}.first(facts.plies));
    return fmt::format(fmt::runtime(clause), fmt::arg("us", colours.of(other(reply.gainer))),
                       fmt::arg("them", colours.of(reply.gainer)),
                       fmt::arg("move", facts.plies > 0 ? to_text(reply.moves[facts.plies - 1]) : ""),
                       fmt::arg("line", line),
                       fmt::arg("when", facts.plies == 1 ? ", who takes it at once" : ": " + line),
                       fmt::arg("points", point_list(facts.points)), fmt::arg("either", point_list(facts.points, "or")),
                       fmt::arg("slides", counted(facts.slides, "way")), fmt::arg("other", facts.other_slides));
}

const Wording& wording_of(const Deed& deed) { return deeds[static_cast<std::size_t>(deed.kind)]; }
const Wording& wording_of(const Effect& effect) { return effects[static_cast<std::size_t>(effect.kind)]; }

}  // namespace

std::string_view name_of(const Cause& cause) {
    const bool is_slight = cause.deed.kind == Deed::Kind::none || cause.deed.kind >= Deed::Kind::leaves_point;
    return is_slight && cause.effect.kind != Effect::Kind::none ? wording_of(cause.effect).name
                                                                : wording_of(cause.deed).name;
}

std::string cause_clause(const Explanation& explanation, const Colours& colours) {
    const auto& [deed, effect, remedy] = explanation.cause;
    const std::string first = fill_in(wording_of(deed).clause, deed.facts, explanation.punishment, colours);
    const std::string second = fill_in(wording_of(effect).clause, effect.facts, explanation.punishment, colours);
    return first.empty() || second.empty() ? first + second : first + ", and " + second;
}

std::string remedy_clause(const Explanation& explanation, const Colours& colours) {
    const Remedy& remedy = explanation.cause.remedy;
    return fill_in(remedies[static_cast<std::size_t>(remedy.kind)], remedy.facts, explanation.punishment, colours);
}

std::string pressure_clause(const Demonstration& shown, const Colours& colours) {
    const std::string_view clause = wording_of(shown.pressure).clause;
    return clause.empty() ? "" : fill_in(clause.substr(clause.find(": ") + 2), shown.pressure.facts, shown, colours);
}

std::string point_list(Bitboard points, std::string_view last_joint) {
    std::string text;
    int left = count(points);
    for (const Point point : Points{points}) {
        text.append(to_text(point)).append(--left > 1 ? ", " : left == 1 ? fmt::format(" {} ", last_joint) : "");
    }
    return text;
}

}  // namespace merel
