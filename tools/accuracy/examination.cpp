#include "tools/accuracy/examination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace merel::accuracy {

std::vector<Attempt> examine(const match::Player& player, const std::vector<Problem>& problems, const Rules& rules,
                             int concurrency, match::Console& console) {
    std::vector<Attempt> attempts(problems.size());
    std::atomic<std::size_t> next{0};
    const auto start_engine = [&](bool warns) {
        try {
            auto engine = std::make_unique<client::Client>(player.engine, rules);
            for (const std::string& warning : engine->warnings()) {
                if (warns) console.warn(fmt::format("{} {}", player.name, warning));
            }
            return engine;
        } catch (const client::Fault& fault) {
            throw std::runtime_error{
                fmt::format("engine {} does not start: {}{}", player.name, fault.what(), fault.clues())};
        }
    };
    const auto work = [&] {
        const match::Clocks clocks{player.pace, player.pace};
        std::unique_ptr<client::Client> engine;
        for (std::size_t index = next++; index < problems.size(); index = next++) {
            if (!engine) engine = start_engine(index == 0);
            const Game game{rules, problems[index].setup};
            try {
                engine->new_game();
                const client::Answer answer = engine->play(game, clocks.allowance(game.position().side()));
                attempts[index] = {.move = answer.move, .elapsed = answer.elapsed};
            } catch (const client::Fault& fault) {
                attempts[index].fault = fault.what() + fault.clues();
                engine.reset();
            }
            if (player.restarts) engine.reset();
        }
        if (engine) engine->quit();
    };
    std::vector<std::future<void>> workers(concurrency);
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
    return attempts;
}

bool is_error(const Problem& problem, const Attempt& attempt) {
    return std::find(problem.good.begin(), problem.good.end(), attempt.move) == problem.good.end();
}

std::vector<Mark> mark(const std::vector<Problem>& problems, const std::vector<Attempt>& attempts) {
    std::vector<Mark> marks{{"all"}, {"placing"}, {"sliding"}, {"flying"}};
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const auto is_its_phase = [&](const Mark& mark) { return mark.phase == problems[i].phase; };
        auto own = std::find_if(marks.begin() + 1, marks.end(), is_its_phase);
        if (own == marks.end()) own = marks.insert(own, {problems[i].phase});
        for (Mark* const mark : {&marks.front(), &*own}) {
            ++mark->positions;
            mark->errors += is_error(problems[i], attempts[i]) ? 1 : 0;
            mark->time += attempts[i].elapsed;
        }
    }
    std::erase_if(marks, [](const Mark& mark) { return mark.positions == 0; });
    return marks;
}

}  // namespace merel::accuracy
