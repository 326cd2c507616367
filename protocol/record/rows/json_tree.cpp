#include "protocol/record/rows/json_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "protocol/text/words.hpp"

namespace merel {
namespace {

class JsonTreeBuilder : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonTreeBuilder(const std::string& text, std::size_t first_line) : text_(text), input_(text), line_(first_line) {}

    Result<JsonNode> build() {
        if (!nlohmann::json::sax_parse(input_, this)) return Error{fault_};
        return std::move(open_.front().children.front());
    }

    // Of the last character that the parser has read.
    std::size_t line() {
        const std::size_t read = input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    bool null() override { return add_scalar({}); }
    bool boolean(bool value) override { return add_scalar(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add_scalar(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add_scalar(std::to_string(value)); }
    bool number_float(number_float_t, const string_t& text) override { return add_scalar(text); }
    bool string(string_t& text) override { return add_scalar(std::move(text)); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(JsonNode::Kind::object); }
    bool start_array(std::size_t) override { return open(JsonNode::Kind::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        name_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t, const std::string& token, const nlohmann::json::exception&) override {
        constexpr std::size_t shown = 30;
        const std::string read = boost::replace_all_copy(token, "<U+000A>", " ");
        fault_ = fmt::format("the JSON is faulty or cut short at {}",
                             quote(read.substr(std::max(read.size(), shown) - shown)));
        return false;
    }

private:
    bool add_scalar(std::string text) {
        open_.back().children.push_back({JsonNode::Kind::scalar, line(), std::exchange(name_, {}), std::move(text)});
        return true;
    }

    bool open(JsonNode::Kind kind) {
        open_.push_back({kind, line(), std::exchange(name_, {})});
        if (open_.size() <= max_json_depth + 1) return true;
        fault_ = fmt::format("the JSON is nested deeper than the limit of {}", max_json_depth);
        return false;
    }

    bool close() {
        JsonNode node = std::move(open_.back());
        open_.pop_back();
        open_.back().children.push_back(std::move(node));
        return true;
    }

    const std::string& text_;
    std::istringstream input_;
    std::size_t line_;
    std::size_t counted_ = 0;
    std::vector<JsonNode> open_{1};  // the first only holds the root
    std::string name_;
    std::string fault_;
};

}  // namespace

Result<JsonNode> parse_json_tree(const std::string& text, std::size_t first_line, std::size_t& fault_line) {
    JsonTreeBuilder builder{text, first_line};
    auto tree = builder.build();
    fault_line = builder.line();
    return tree;
}

}  // namespace merel
