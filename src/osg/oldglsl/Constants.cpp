#include "Constants.h"

#include "TokenEditor.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace osg::oldglsl
{
namespace
{
constexpr unsigned deepestNesting = 64;
constexpr std::size_t longestExpansion = 65536;

struct Constant
{
    std::vector<double> components; ///< empty if it is unknown
    bool isInteger = false;
    bool isMatrix = false;
};

/// Longer spellings come first.
constexpr std::pair<std::string_view, int> binaryOperators[] = {
    {"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"|", 3},
    {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

std::int64_t wholePart(double value) { return std::abs(value) < 1e18 ? std::int64_t(value) : 0; }

double operate(std::string_view op, double a, double b, bool integers)
{
    if (op == "||") return a != 0 || b != 0;
    if (op == "&&") return a != 0 && b != 0;
    if (op == "==") return a == b;
    if (op == "!=") return a != b;
    if (op == "<=") return a <= b;
    if (op == ">=") return a >= b;
    if (op == "<<") return a * std::exp2(b);
    if (op == ">>") return std::floor(a / std::exp2(b));
    switch (op.front())
    {
    case '|': return double(wholePart(a) | wholePart(b));
    case '^': return double(wholePart(a) ^ wholePart(b));
    case '&': return double(wholePart(a) & wholePart(b));
    case '<': return a < b;
    case '>': return a > b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return integers ? std::trunc(a / b) : a / b;
    default: return std::fmod(a, b);
    }
}

Constant operate(std::string_view op, const Constant& a, const Constant& b)
{
    const std::size_t sizeA = a.components.size(), sizeB = b.components.size();
    if (sizeA == 0 || sizeB == 0) return {};
    if (sizeA > 1 && sizeB > 1 && (sizeA != sizeB || (op == "*" && (a.isMatrix || b.isMatrix)))) return {};
    Constant result{{}, a.isInteger && b.isInteger, a.isMatrix || b.isMatrix};
    for (std::size_t i = 0; i < std::max(sizeA, sizeB); ++i)
        result.components.push_back(operate(op, a.components[i % sizeA], b.components[i % sizeB], result.isInteger));
    return result;
}

Constant construct(std::string_view type, bool isArray, std::vector<double> values)
{
    const bool isMatrix = type.starts_with("mat"), isVector = type.find("vec") <= 1;
    if (!isMatrix && !isVector && !isAmong(type, "float int uint bool")) return {};
    const bool isInteger = !isMatrix && type != "float" && !type.starts_with("vec");
    if (isInteger)
        for (double& value : values) value = type.front() == 'b' ? value != 0 : std::trunc(value);
    if (isArray) return {values, isInteger};

    const std::size_t rows = isMatrix || isVector ? type.back() - '0' : 1;
    const std::size_t columns = isMatrix && type.size() > 3 ? type[3] - '0' : 1;
    if (rows > 4 || columns > 4) return {};
    std::vector<double> components(rows * columns);
    if (values.size() > 1 && (isMatrix ? values.size() != components.size() : values.size() < rows)) return {};
    for (std::size_t i = 0; i < components.size(); ++i)
        components[i] = values.size() > 1 ? values[i] : !isMatrix || i / rows == i % rows ? values[0] : 0;
    return {components, isInteger, isMatrix};
}

Constant normalized(std::vector<double> values)
{
    const double length = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
    for (double& value : values) value /= length;
    return {values};
}

class ExpressionParser
{
public:
    explicit ExpressionParser(std::string_view text) : _rest(text) {}

    std::vector<double> parse()
    {
        const Constant value = binary(0);
        return glsl::trim(_rest).empty() ? value.components : std::vector<double>();
    }

private:
    bool take(std::string_view text)
    {
        _rest = glsl::trim(_rest);
        if (!_rest.starts_with(text)) return false;
        _rest.remove_prefix(text.size());
        return true;
    }

    /// Takes the operators that bind more tightly than `precedence`.
    Constant binary(int precedence)
    {
        Constant left = operand();
        while (!left.components.empty())
        {
            _rest = glsl::trim(_rest);
            const auto op = std::ranges::find_if(binaryOperators,
                                                 [&](const auto& entry) { return _rest.starts_with(entry.first); });
            if (op == std::end(binaryOperators) || op->second <= precedence) break;
            take(op->first);
            left = operate(op->first, left, binary(op->second));
        }
        return left;
    }

    Constant operand()
    {
        if (_depth >= deepestNesting) return {};
        ++_depth;
        Constant value = unary();
        --_depth;
        return value;
    }

    Constant unary()
    {
        if (take("+")) return operand();
        if (take("-")) return operate("-", {{0}, true}, operand());
        if (take("~")) return operate("-", {{-1}, true}, operand());
        if (take("!")) return operate("==", {{0}, true}, operand());
        if (take("true")) return {{1}, true};
        if (take("false")) return {{0}, true};
        if (!take("(")) return _rest.find_first_of(".0123456789") == 0 ? number() : call();
        const Constant inner = binary(0);
        return take(")") ? inner : Constant();
    }

    Constant number()
    {
        const bool hexadecimal = take("0x") || take("0X");
        double real = 0;
        std::int64_t whole = 0;
        const int base = hexadecimal ? 16 : _rest.starts_with('0') ? 8 : 10;
        const char* wholeEnd = std::from_chars(_rest.begin(), _rest.end(), whole, base).ptr;
        const char* end = hexadecimal ? wholeEnd : std::from_chars(_rest.begin(), _rest.end(), real).ptr;
        if (end == _rest.begin()) return {};
        _rest.remove_prefix(end - _rest.begin());
        if (take("f") || take("F") || end != wholeEnd) return {{real}};
        if (_rest.find_first_of("uU") == 0) _rest.remove_prefix(1);
        return {{double(whole)}, true};
    }

    Constant call()
    {
        const std::string_view name = _rest.substr(0, _rest.find_first_of(" (["));
        _rest.remove_prefix(name.size());
        const bool isArray = take("[");
        if (isArray && !take("]") && (binary(0).components.empty() || !take("]"))) return {};
        if (!take("(")) return {};
        std::vector<double> values;
        do
        {
            const Constant argument = binary(0);
            if (argument.components.empty()) return {};
            values.insert(values.end(), argument.components.begin(), argument.components.end());
        } while (take(","));
        if (!take(")")) return {};
        return name == "normalize" ? normalized(values) : construct(name, isArray, values);
    }

    std::string_view _rest;
    unsigned _depth = 0;
};

/// A macro that names itself never settles, and so gives nothing.
std::string expandMacros(std::string text, const Macros& macros)
{
    for (unsigned round = 0; round < deepestNesting && text.size() < longestExpansion; ++round)
    {
        std::string next = glsl::rename(text, macros);
        if (next == text) return text;
        text = std::move(next);
    }
    return {};
}

/// Such names are the driver's, apart from the one that tells the language.
bool isDriverMacro(std::string_view name)
{
    return (name.starts_with("GL_") && name != "GL_ES") || name.starts_with("__");
}

std::string answerDefined(std::string_view expression, const Macros& macros)
{
    TokenEditor tokens(expression);
    for (std::size_t i = 0; i < tokens.size(); ++i)
    {
        if (tokens[i] != "defined") continue;
        const bool bracketed = tokens[i + 1] == "(";
        const std::string_view name = tokens[i + 1 + bracketed];
        const auto macro = macros.find(std::string(name));
        const bool doubtful = macro == macros.end() ? isDriverMacro(name) : macro->second == doubtfulMacro;
        tokens.erase(i, i + (bracketed ? 4 : 2));
        tokens.replace(i, doubtful ? "?" : macro != macros.end() ? "1" : "0");
    }
    return tokens.result();
}
} // namespace

std::vector<double> evaluate(std::string_view expression, const Macros& macros)
{
    return ExpressionParser(expandMacros(std::string(expression), macros)).parse();
}

std::optional<bool> evaluateCondition(std::string_view expression, const Macros& macros)
{
    const std::string expanded = expandMacros(answerDefined(expression, macros), macros);
    TokenEditor tokens(expanded);
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (tokens.isName(i) && !isDriverMacro(tokens[i]) && tokens[i] != "defined") tokens.replace(i, "0");
    const std::vector<double> value = evaluate(tokens.result(), {});
    return value.size() == 1 ? std::optional(value[0] != 0) : std::nullopt;
}
} // namespace osg::oldglsl
