#include <fmt/format.h>

#include "tests/protocol/session/conversation.hpp"

namespace merel::test {
namespace {

using namespace testing;

// Each option for a rule, of any dialect, with a value that is accepted.
std::vector<std::pair<std::string, std::string>> accepted_rule_values() {
    std::vector<std::pair<std::string, std::string>> values{{"TwelveMensMorris", "false"},
                                                            {"MayFly", "true"},
                                                            {"MayRemoveMultiple", "false"},
                                                            {"EndgameNMoveRule", "100"},
                                                            {"ThreefoldRepetitionRule", "true"}};
    for (const RuleField& rule : rule_table) values.emplace_back(rule.name, rule.text({}));
    return values;
}

TEST(RefusedRule, NoSearchRunsInAnyDialectUntilThatOptionIsAccepted) {
    const std::string search = "position startpos moves d6\ngo depth 1\n";
    for (const Dialect* dialect : all_dialects) {
        for (const auto& [name, value] : accepted_rule_values()) {
            const std::string other = name == "NMoveRule" ? "Flying on" : "NMoveRule 80";
            const std::string script = fmt::format(
                "setoption name {0} value dooz\n{2}setoption {3}\nucinewgame\ngo depth 1\nsetoption {0} {1}\n{2}", name,
                value, search, other);
            EXPECT_THAT(replies_to(script, {.dialect = dialect, .hash_limit_mb = 1}),
                        ElementsAre(error_with("'dooz'"), error_with(name), error_with(name), "bestmove none",
                                    error_with(name), "bestmove none", some_turn()))
                << dialect->name << ' ' << name;
        }
    }
}

TEST(RefusedRule, EveryOtherQuestionGetsTheCauseAndTheLineThatItsPeerWaitsFor) {
    const auto cause = error_with("until UCI_Variant is accepted");
    for (const bool remote : {false, true}) {
        const auto reply_to = [&](const std::string& question) {
            const Lines lines = run_script("setoption UCI_Variant dooz\n" + question + '\n', {.remote = remote});
            return Lines{lines.begin() + 1, lines.end()};
        };
        for (const std::string question : {"state", "status", "moves", "d", "move d6"}) {
            EXPECT_THAT(reply_to(question), ElementsAre(cause)) << question;
        }
        EXPECT_THAT(reply_to("go perft 1"), ElementsAre(cause, "bestmove none"));
        EXPECT_THAT(reply_to("probe"), ElementsAre(cause, "probe unknown"));
        EXPECT_THAT(reply_to("eval"), ElementsAre(cause, "eval none"));
        EXPECT_THAT(reply_to("query gameover\nquery result\nquery p1turn\nisready"),
                    ElementsAre(cause, "response true", cause, "response none", cause, "response true", "readyok"));
    }
}

TEST(RefusedRule, VariantIsAnotherNameForTheGame) {
    EXPECT_THAT(replies_to("setoption name Variant value twelve\nfen\nsetoption Variant dooz\ngo depth 1\n"),
                ElementsAre("fen ......../......../........ w 12 12 0", error_with("'dooz'"), error_with("Variant"),
                            "bestmove none"));
}

TEST(RefusedRule, EachOfSeveralMustBeAccepted) {
    EXPECT_THAT(replies_to("setoption Flying\nsetoption NMoveRule -1\nsetoption MayFly off\ngo depth 1\n"
                           "setoption NMoveRule 9\ngo depth 1\n"),
                ElementsAre(error_with("Flying"), error_with("'-1'"), error_with("until NMoveRule"), "bestmove none",
                            some_turn()));
}

TEST(RefusedRule, ALineThatIsTooLongIsARefusalToo) {
    const std::string padding(100, ' ');
    EXPECT_THAT(
        replies_to("setoption Hash" + padding + "2\ngo depth 1\nsetoption Flying" + padding + "off\ngo depth 1\n",
                   {.max_line_bytes = 100}),
        ElementsAre(error_with("too long"), some_turn(), error_with("too long"), error_with("until Flying"),
                    "bestmove none"));
}

TEST(RefusedRule, AnotherDialectsOptionIsObeyedAndNotSkipped) {
    for (const std::string options :
         {"setoption TwelveMensMorris true\n", "setoption PiecesCount 12\nsetoption HasDiagonalLines true\n"}) {
        EXPECT_THAT(run_script(options + "fen\n", {&ugi_dialect}), ElementsAre(EndsWith(" w 12 12 0")));
    }
    EXPECT_THAT(run_script("uci\n"), Each(Not(AnyOf(HasSubstr("TwelveMensMorris"), HasSubstr("MayFly")))));
}

}  // namespace
}  // namespace merel::test
