#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/tables/tablebase.hpp"
#include "tests/tools/program_test.hpp"

namespace merel::test {
namespace {

using namespace testing;

using nlohmann::json;

const std::string long_win = "....W.../......../BB.W.BW. w 0 0 ";  // of 25 plies

class ProbeCommand : public TableCommands {
protected:
    std::vector<json> rows(const std::string& arguments, const std::string& input = "", int status = 0) {
        EXPECT_EQ(merel("probe -q --format jsonl 2>/dev/null " + arguments, input), status) << output;
        std::vector<json> objects;
        std::istringstream lines{output};
        for (std::string line; std::getline(lines, line);) objects.push_back(json::parse(line));
        return objects;
    }

    // "win 25 null"
    static std::string value_of(const json& row) {
        EXPECT_EQ(row.at("exact"), !row.at("result").is_null());
        return fmt::format("{} {} {}", row.at("result").is_null() ? "null" : row.at("result").get<std::string>(),
                           row.at("plies_to_mill").dump(), row.at("plies_to_end").dump());
    }
    std::string value(const std::string& text, const std::string& flags = "") {
        return value_of(rows("--position '" + text + "' " + flags).at(0));
    }
};

TEST_F(ProbeCommand, TheBuiltInEndingsAgreeWithAnIndependentSolver) {
    const auto truth = read_table("values.tsv");
    std::string input;
    for (const auto& row : truth) input += row[0] + '\n';
    const std::vector<json> answers = rows("--tables none --threads 3", input);
    ASSERT_EQ(answers.size(), truth.size());
    int known = 0;
    for (std::size_t index = 0; index < truth.size(); ++index) {
        const json& answer = answers[index];
        ASSERT_EQ(answer["position"], truth[index][0]);
        const Position position = parse_setup(truth[index][0])->position;
        if (answer["result"].is_null() && (position.hands() > 0 || count(position.empty()) < 16)) continue;
        ++known;
        ASSERT_EQ(answer["result"], truth[index][1]) << answer;
        if (position.hands() > 0 && answer["plies_to_mill"].is_null()) continue;  // the book has results alone
        ASSERT_EQ(answer["plies_to_mill"].dump(), truth[index][1] == "draw" ? "null" : truth[index][2]) << answer;
    }
    EXPECT_GT(known, 300);
}

TEST_F(ProbeCommand, CountsTheClockAndTheRules) {
    EXPECT_EQ(value(long_win + "25"), "win 25 25");
    EXPECT_EQ(value(long_win + "26"), "draw null null");
    EXPECT_EQ(value(long_win + "26", "--no-mill-limit 0"), "win 25 25");
    EXPECT_EQ(value(long_win + "0", "--flying off"), "draw null null");
    EXPECT_EQ(value("startpos"), "draw null null");
    EXPECT_EQ(value("startpos", "--no-mill-limit 100"), "null null null");
    EXPECT_EQ(value("......../......../........ w 9 9 50"), "draw null null");
}

TEST_F(ProbeCommand, GivesThePliesToTheEndOnlyWhereTheyAreSure) {
    EXPECT_EQ(value("WW....../...B..B./..B..... w 0 0 0"), "loss 0 0");
    EXPECT_EQ(value("WW.W...W/...B..B./..B..... w 0 0 0"), "win 1 1");
    // A mill that leaves four stones is not the end.
    EXPECT_EQ(value("B......./WW.BBWBB/........ w 0 0 0"), "win 1 null");
    // After White's best turn Black cannot stop the last mill.
    const json best = rows("--moves", "WW....../BBWWWB../........ w 0 0 0\n").at(0)["moves"].at(0);
    EXPECT_EQ(value_of(best), "win 3 3");
}

TEST_F(ProbeCommand, DistancesReachEveryCommand) {
    const std::string position = "WB.W..../.....BBW/B....... w 0 0 0";
    const std::string analyse = "analyse -q --nodes 500 --position '" + position + "' --format ";
    EXPECT_EQ(value(position), "win 9 null");
    expect(analyse + "table", 0, HasSubstr(" plies to a mill"));

    ASSERT_EQ(merel("solve --max-stones 7 --distances"), 0) << output;
    EXPECT_EQ(value(position), "win 9 33");
    merel("", "position fen " + position + "\ngo\n");
    EXPECT_THAT(output, HasSubstr("depth 33 seldepth 33 multipv 1 score mate 17 "));
    EXPECT_EQ(merel(analyse + "jsonl"), 0);
    EXPECT_EQ(value_of(json::parse(output)), "win 9 33");
    for (const char* format : {"table", "pgn", "svg", "html"}) {
        expect(analyse + format, 0, HasSubstr("White in 17"));
    }
    const std::string late = position.substr(0, position.size() - 1) + "41";
    expect("probe --position '" + late + "'", 0, HasSubstr("wins in at least 33 plies"));
    merel("", "position fen " + late + "\ngo depth 2\n");
    EXPECT_THAT(output, HasSubstr("score cp 19991 "));
    expect("analyse -q --nodes 500 --position '" + late + "'", 0, HasSubstr("at least 33 plies to the end"));
    expect("tables --format csv", 0, ContainsRegex("fly-end-3v4,.*,33,"));
    std::filesystem::remove(tables / "fly-end-3v3.mtd");
    expect("verify --sample 0", 1, HasSubstr("merel solve --distances writes it again"));
}

TEST_F(ProbeCommand, NamesTheColoursThatThePlayersSaw) {
    EXPECT_EQ(merel("probe", "[Colours \"Blue White\"]\n[FEN \"" + long_win + "0\"]\n\n1. g1-d6 *\n"), 0);
    EXPECT_THAT(output, HasSubstr("Blue wins"));
}

TEST_F(ProbeCommand, EveryMoveAndReplyIsAsTheTablesSay) {
    copy_smallest();
    const Tablebase solved{tables, {}};
    int traps = 0;
    const std::string positions = "W.W...../B....B../.W....B. w 0 0 0\n" + long_win + "25\n" + long_win + "30\n";
    for (const json& row : rows("--moves", positions)) {
        const Game game = game_from(row["position"].get<std::string>());
        ASSERT_EQ(row["moves"].size(), game.legal_moves().size());
        EXPECT_EQ(value_of(row["moves"][0]), value_of(row));
        TableValue last{Verdict::win, 0};
        for (const json& turn : row["moves"]) {
            const Move move = *parse_move(turn["move"].get<std::string>());
            const auto next = after_turn(game.current(), move, {});
            const TableValue wanted = before_turn(solved.probe(next).value(), move.is_capture());
            EXPECT_FALSE(is_better(wanted, std::exchange(last, wanted)));
            if (wanted.verdict != Verdict::draw) {
                EXPECT_EQ(value_of(turn),
                          fmt::format("{0} {1} {1}", wanted.verdict == Verdict::win ? "win" : "loss", wanted.plies));
                EXPECT_TRUE(turn["losing_replies"].is_null());
                continue;
            }
            const MoveList replies = legal_moves(next.position, {});
            const auto losing = std::ranges::count_if(
                replies, [&](Move reply) { return solved.probe_verdict(after_turn(next, reply, {})) == Verdict::win; });
            EXPECT_EQ(turn["replies"], replies.size());
            EXPECT_EQ(turn["losing_replies"], losing);
            traps += losing > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(traps, 0);
}

TEST_F(ProbeCommand, PeopleSeeMirrorImagesOnOneLine) {
    EXPECT_EQ(rows("--moves --position startpos").at(0)["moves"].size(), 24);
    expect("probe -q --moves --position startpos", 0, HasSubstr("\n  d6 f4 d2 b4  "));
    EXPECT_EQ(std::ranges::count(output, '\n'), 1 + 4 + 1);
}

TEST_F(ProbeCommand, APlainThreatIsNoTrap) {
    const std::string position = "--moves --position '..W...../....W.W./...BBBB. b 0 0 0'";
    expect("probe " + position, 0,
           AllOf(HasSubstr("draw\n  c3-c4     draws, 4 of 7 natural replies lose (51 of all 54)\n"),
                 HasSubstr("1 of 51 replies loses\n  d3-d2     draws, no trap: 48 of 51 replies lose")));
    expect("probe --moves --position 'd6 f4'", 0,
           AllOf(ContainsRegex("draw\n  d2 [^\n]*\n  b4 "), HasSubstr("d7 d5     draws, no trap: 20 of 21")));
    const json threat = rows(position).at(0)["moves"].at(3);
    EXPECT_EQ(threat["natural_replies"], 3);
    EXPECT_EQ(threat["losing_natural_replies"], 0);
}

TEST_F(ProbeCommand, GamesCountByPositionUnderTheirOwnRules) {
    write_file(folder.path() / "games",
               "1. d6 f4 2. d2 b4 1-0\n\n1. d2 f4 2. d6 b4 0-1\n\n1. b4 d6 2. f4 d2 1/2-1/2\n\n1. d6 f4 2. d2 b4 *\n\n"
               "1. d6 f4 2. d2 a7 1-0\n\n[Flying \"false\"]\n1. d6 f4 2. d2 b4 1-0\n\n1. d6 d6 *\n");
    const auto score = [&](const std::string& move, const std::string& flags) {
        for (const json answers = rows("--games games --position 'd6 f4 d2' " + flags, "", 1);
             const json& turn : answers.at(0)["moves"]) {
            if (turn["move"] == move) return json{turn["games"], turn["wins"], turn["draws"], turn["losses"]}.dump();
        }
        return std::string{};
    };
    EXPECT_EQ(score("b4", ""), "[4,1,1,1]");
    EXPECT_EQ(score("c3", ""), "[1,0,0,1]");
    EXPECT_EQ(score("d7", ""), "[0,0,0,0]");
    expect("probe -q --games games --position 'd6 f4 d2'", 1,
           AllOf(HasSubstr("left out 1 of 6 games, played under other rules, such as --flying off"),
                 ContainsRegex("b4 +4 games, 50% \\(\\+1 =1 -1\\)"), HasSubstr("games:14: error")));
    for (const std::string call : {"--games -", "--games games --position d6 -o games"}) {
        EXPECT_EQ(merel("probe " + call), 2) << call;
    }

    const std::string round = " a7-d7 c5-d5 d7-a7 d5-c5";
    const std::string start = "W..W.W../W......./B..B.B.B w 0 0 0";
    write_file(folder.path() / "games", start + " moves" + round + round + '\n');
    expect("probe --games games --format csv --position '" + start + "'", 0,
           AllOf(HasSubstr(",games,wins,draws,losses,"), ContainsRegex(",a7-d7,[^\n]*,1,0,1,0,,,,,\n")));
}

TEST_F(ProbeCommand, AGameGivesEachTurnAndKnowsItsRepetitions) {
    const std::string round = " a7-d7 c5-d5 d7-a7 d5-c5";
    const std::string start = "W..W.W../W......./B..B.B.B w 0 0 0 moves";
    const std::vector<json> turns = rows("--moves", start + round + round + " a7-d7\n");
    ASSERT_EQ(turns.size(), 9);
    EXPECT_EQ(turns[1]["played"], "c5-d5");
    EXPECT_EQ(turns[1]["ply"], 2);
    const auto replies_to_played = [](const json& row) {
        for (const json& turn : row["moves"]) {
            if (turn["move"] == row["played"]) return turn["replies"];
        }
        return json{};
    };
    EXPECT_GT(replies_to_played(turns[3]), 0);
    EXPECT_EQ(replies_to_played(turns[7]), 0);
    EXPECT_TRUE(turns[8]["moves"].empty());
    // Beyond the tables, the rules alone give a draw.
    EXPECT_EQ(value("W..W.W../W..W..../B..B.B.B w 0 0 0 moves" + round), "null null null");
    EXPECT_EQ(value("W..W.W../W..W..../B..B.B.B w 0 0 0 moves" + round + round), "draw null null");
}

TEST_F(ProbeCommand, AWinThatMustRepeatAPositionAThirdTimeIsADraw) {
    // White's only win is a4-c5, which leads back to the start.
    const std::string round = " c4-g7 c5-a4 g7-c4";
    const std::string once = "......../......../W.W.BWBB b 0 0 0 moves" + round;
    EXPECT_EQ(value(once), "win 23 23");
    EXPECT_EQ(value(once + " a4-c5" + round), "draw null null");
    EXPECT_EQ(value(once + " a4-c5"), "loss 22 22");
    // So a turn that allows it no longer loses.
    const std::vector<json> turns = rows("", once + " a4-c5" + round + '\n');
    EXPECT_EQ(turns.at(2)["played_result"], "loss");
    EXPECT_EQ(turns.at(6)["played_result"], "draw");
}

TEST_F(ProbeCommand, AGameThatRanPastADrawIsDrawn) {
    const std::string game = "WW....../BBWWWB../........ w 0 0 49 moves f4-g4 b6-c5";
    EXPECT_EQ(value(game), "draw null null");
    EXPECT_EQ(value(game, "--no-mill-limit 0"), "win 1 1");
    EXPECT_EQ(rows("", game + " g4-g7xc5\n").at(2)["played_result"], "draw");
}

TEST_F(ProbeCommand, TablesForAShorterLimitGiveNoDrawAndNoDoubtfulDistance) {
    // Twelve men without flying have no built-in endings.
    const std::string game = " --variant twelve --flying off --no-mill-limit ";
    ASSERT_EQ(merel("solve --max-stones 7" + game + "6"), 0) << output;
    ASSERT_EQ(merel("solve --max-stones 7 --tables longer" + game + "20"), 0) << output;
    ASSERT_EQ(merel("probe -q --sample 300 --from 4v3,3v4 -o sample.csv --tables longer" + game + "20"), 0) << output;
    const std::vector<json> truth = rows("sample.csv --tables longer");
    const std::vector<json> proven = rows("sample.csv");
    ASSERT_EQ(proven.size(), 300);
    int results = 0;
    int missed_results = 0;
    for (std::size_t index = 0; index < proven.size(); ++index) {
        for (const char* field : {"result", "plies_to_mill", "plies_to_end"}) {
            EXPECT_THAT(proven[index][field], AnyOf(json{}, truth[index][field])) << truth[index];
        }
        EXPECT_NE(proven[index]["result"], "draw");
        if (truth[index]["result"] != "draw") ++(proven[index]["result"].is_null() ? missed_results : results);
    }
    EXPECT_GT(results, 0);
    EXPECT_GT(missed_results, 0);
    expect("probe sample.csv", 0,
           HasSubstr("which merel solve --flying off --no-mill-limit 20 --variant twelve writes"));
    expect("probe --sample 1" + game + "20", 1, HasSubstr("there are no tables for Twelve Men's Morris"));

    std::filesystem::resize_file(folder.path() / "longer/twelve-nofly-20-4v3.mtb", 100);
    expect("probe sample.csv --tables longer", 0, HasSubstr("twelve-nofly-20-4v3.mtb is truncated"));
}

TEST_F(ProbeCommand, ANameTurnsNoTextRound) {
    const std::string override = "\xE2\x80\xAE";
    write_file(folder.path() / ("a" + override), "1. d6 f4 *\n1. d6 " + override + "x *\n");
    for (const std::string call : {"probe a*", "probe --format csv a*", "play a*"}) {
        merel(call);
        EXPECT_THAT(output, AllOf(HasSubstr("f4"), Not(HasSubstr(override)))) << call;
    }
}

TEST_F(ProbeCommand, AnInterruptedRunSaysWhereItsRowsAre) {
    const std::filesystem::path path = folder.path() / "rows.csv";
    write_file(path, "earlier work");
    WirePipe pipe = make_pipe();
    Spawned program{{merel_program().string(), "probe", "--threads", "1", "-o", path.string()}, pipe.read_end};
    // The second error comes once the answers before it are written.
    for (int round = 0; round < 2; ++round) {
        pipe.write_end.send(fmt::format("{0}0\n....W.../......../BB.W.BW. w 0 3 0\n{0}1\n", long_win));
        ASSERT_THAT(program.output().next_line().value(), HasSubstr("error"));
    }
    program.signal(SIGTERM);
    while (const auto line = program.output().next_line()) output += *line;
    ASSERT_THAT(output, HasSubstr("The rows so far are in "));
    EXPECT_THAT(read_file(output.substr(output.find(path.string()))), HasSubstr(",win,25,25,"));
    EXPECT_EQ(read_file(path), "earlier work");
}

TEST_F(ProbeCommand, ABadEntryCostsOnlyItself) {
    const std::string input = long_win + "0\n....W.../......../BB.W.BW. w 0 3 0\n" + long_win + "1\n";
    const std::vector<json> answers = rows("- absent", input, 1);
    ASSERT_EQ(answers.size(), 4);
    EXPECT_EQ(answers[1]["line"], 2);
    EXPECT_THAT(answers[1].value("error", ""), HasSubstr("do not fit"));
    EXPECT_EQ(value_of(answers[2]), "win 25 25");
    EXPECT_EQ(answers[3]["file"], "absent");
    EXPECT_EQ(merel("probe", input), 1);
    EXPECT_THAT(output, AllOf(HasSubstr("0 0 0   White wins in 25 plies\n<stdin>:2: error: hands"),
                              HasSubstr("refused 1 entry")));
    write_file(folder.path() / "=a,\"b", input);
    expect(R"(probe --format csv '=a,"b')", 1, HasSubstr(R"("'=a,""b",2,2,,,,,,,,hands of)"));

    for (const std::string call : {"--format svg", "--seed 1", "--sample 1 input", "--sample 1 --from 2v9",
                                   "--sample 1 --from nofly-50-3v3", "--tables absent", "input -o input"}) {
        EXPECT_EQ(merel("probe " + call), 2) << call;
    }
    expect("probe --sample 1 --from 9v9", 1, HasSubstr("there is no table 9v9"));
}

TEST_F(ProbeCommand, AnswersEachLineOfAPipeAsItComes) {
    WirePipe pipe = make_pipe();
    Spawned program{{merel_program().string(), "probe", "--tables", "none", "--threads", "2"}, pipe.read_end};
    for (int clock = 0; clock < 20; ++clock) {
        pipe.write_end.send(fmt::format("{0}{1}\n{0}40\n# a remark\n", long_win, clock));
        EXPECT_THAT(program.output().next_line().value(), HasSubstr("White wins"));
        EXPECT_THAT(program.output().next_line().value(), HasSubstr("draw"));
    }
    pipe.write_end.close();
    EXPECT_EQ(program.wait(), 0);
}

TEST_F(ProbeCommand, ASampleDependsOnItsSeedAndIsReadBack) {
    const std::string sample = "--sample 20 --seed 7 --from 3v3,4v3 --flying off --no-mill-limit 99";
    const std::vector<json> drawn = rows(sample + " --threads 1");
    ASSERT_EQ(drawn.size(), 20);
    // Published seeds must keep their positions.
    EXPECT_EQ(drawn.back()["position"], "..B.W.BW/..B..B../....W... b 0 0 0");
    EXPECT_EQ(rows(sample + " --threads 3"), drawn);
    EXPECT_NE(rows("--sample 20 --seed 8 --from 3v3,4v3 --flying off --no-mill-limit 99"), drawn);

    const std::string labelling = "probe -q -o labelled " + sample;
    for (const std::string form : {"", " --format jsonl", " --format jsonl --moves"}) {
        ASSERT_EQ(merel(labelling + form), 0) << output;
        std::vector<json> again = rows("labelled");
        for (json& row : again) {
            for (const char* key : {"file", "line", "entry"}) row.erase(key);
        }
        EXPECT_EQ(again, drawn) << form;
    }
    expect("analyse labelled --depth 1 --entry 20", 0, HasSubstr(drawn.back()["position"].get<std::string>()));
}

}  // namespace
}  // namespace merel::test
