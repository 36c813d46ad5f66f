#include <osg/ArgumentParser>

#include "osg/util/Text.h"

#include <cmath>
#include <limits>

namespace osg
{

namespace
{

std::optional<bool> argumentAsBool(std::string_view word)
{
    if (word == "1" || text::equalIgnoringCase(word, "true")) return true;
    if (word == "0" || text::equalIgnoringCase(word, "false")) return false;
    return std::nullopt;
}

/// Any finite number that is in the type's range. An integer type drops the fraction.
template<class Number> std::optional<Number> argumentAsNumber(std::string_view word)
{
    const std::optional<double> value = text::toNumber<double>(word);
    if (!value || !std::isfinite(*value)) return std::nullopt;

    // Masks are given as -1 for unsigned variables, and as 0xffffffff for signed ones.
    if constexpr (std::is_integral_v<Number>)
    {
        const double highest =
            word.starts_with("0x") ? std::numeric_limits<unsigned>::max() : std::numeric_limits<Number>::max();
        if (*value < std::numeric_limits<int>::min() || *value > highest) return std::nullopt;
        return static_cast<Number>(static_cast<long long>(*value));
    }
    else
    {
        if (std::abs(*value) > std::numeric_limits<Number>::max()) return std::nullopt;
        return static_cast<Number>(*value);
    }
}

} // namespace

ArgumentParser::Parameter::Parameter(bool& target) : _type(BOOL_PARAMETER), _value{._bool = &target} {}
ArgumentParser::Parameter::Parameter(float& target) : _type(FLOAT_PARAMETER), _value{._float = &target} {}
ArgumentParser::Parameter::Parameter(double& target) : _type(DOUBLE_PARAMETER), _value{._double = &target} {}
ArgumentParser::Parameter::Parameter(int& target) : _type(INT_PARAMETER), _value{._int = &target} {}
ArgumentParser::Parameter::Parameter(unsigned int& target) : _type(UNSIGNED_INT_PARAMETER), _value{._uint = &target} {}
ArgumentParser::Parameter::Parameter(std::string& target) : _type(STRING_PARAMETER), _value{._string = &target} {}

bool ArgumentParser::Parameter::valid(const char* text) const { return convert(text, false); }
bool ArgumentParser::Parameter::assign(const char* text) { return convert(text, true); }

bool ArgumentParser::Parameter::convert(const char* text, bool store) const
{
    if (!text) return false;
    const auto take = [store](auto* target, const auto& parsed) {
        if (parsed && store) *target = *parsed;
        return parsed.has_value();
    };
    switch (_type)
    {
    case BOOL_PARAMETER: return take(_value._bool, argumentAsBool(text));
    case FLOAT_PARAMETER: return take(_value._float, argumentAsNumber<float>(text));
    case DOUBLE_PARAMETER: return take(_value._double, argumentAsNumber<double>(text));
    case INT_PARAMETER: return take(_value._int, argumentAsNumber<int>(text));
    case UNSIGNED_INT_PARAMETER: return take(_value._uint, argumentAsNumber<unsigned int>(text));
    case STRING_PARAMETER: return take(_value._string, std::optional<std::string>(text));
    }
    return false;
}

bool ArgumentParser::isOption(const char* text) { return text && text[0] == '-'; }
bool ArgumentParser::isString(const char* text) { return text != nullptr; }
bool ArgumentParser::isNumber(const char* text) { return text && argumentAsNumber<double>(text).has_value(); }
bool ArgumentParser::isBool(const char* text) { return text && argumentAsBool(text).has_value(); }

ArgumentParser::ArgumentParser(int* argc, char** argv) : _argc(argc), _argv(argv), _usage(ApplicationUsage::instance())
{}

const char* ArgumentParser::argumentAt(int pos) const { return pos >= 0 && pos < *_argc ? _argv[pos] : nullptr; }

std::string ArgumentParser::getApplicationName() const { return argumentAt(0) ? argumentAt(0) : ""; }
bool ArgumentParser::match(int pos, const std::string& argument) const
{
    return argumentAt(pos) && argument == argumentAt(pos);
}
bool ArgumentParser::isOption(int pos) const { return isOption(argumentAt(pos)); }
bool ArgumentParser::isString(int pos) const { return isString(argumentAt(pos)); }
bool ArgumentParser::isNumber(int pos) const { return isNumber(argumentAt(pos)); }

int ArgumentParser::find(const std::string& argument) const
{
    int pos = 1;
    while (pos < *_argc && !match(pos, argument)) ++pos;
    return pos < *_argc ? pos : -1;
}

bool ArgumentParser::containsOptions() const
{
    return *_argc > 1 && std::any_of(_argv + 1, _argv + *_argc, [](const char* text) { return isOption(text); });
}

void ArgumentParser::remove(int pos, int num)
{
    if (pos < 0 || pos >= *_argc || num <= 0) return;
    num = std::min(num, *_argc - pos);
    char** end = _argv + *_argc;
    std::fill(std::copy(_argv + pos + num, end, _argv + pos), end, nullptr);
    *_argc -= num;
}

bool ArgumentParser::readAt(int pos, const std::string& option, std::initializer_list<Parameter> values)
{
    if (!match(pos, option)) return false;

    int next = pos;
    for (const Parameter& value : values)
    {
        const char* given = argumentAt(++next);
        if (value.valid(given)) continue;
        reportError(given ? "\"" + std::string(given) + "\" is not a valid value for " + option
                          : "a value is missing after " + option);
        return false;
    }
    next = pos;
    for (Parameter value : values) value.assign(argumentAt(++next));
    remove(pos, next + 1 - pos);
    return true;
}

bool ArgumentParser::errors(ErrorSeverity severity) const
{
    return std::any_of(_errorMessageMap.begin(), _errorMessageMap.end(),
                       [&](const auto& error) { return error.second >= severity; });
}

void ArgumentParser::reportError(const std::string& message, ErrorSeverity severity)
{
    _errorMessageMap[message] = severity;
}

void ArgumentParser::reportRemainingOptionsAsUnrecognized(ErrorSeverity severity)
{
    // An option that the help lists is known, though it may have been left for the application to read later.
    const auto isListed = [this](const std::string& option) {
        if (!_usage) return false;
        for (const auto& entry : _usage->getCommandLineOptions())
            if (std::ranges::count(text::split(entry.first, " \t,|"), option) > 0) return true;
        return false;
    };
    for (int pos = 1; pos < *_argc; ++pos)
        if (isOption(pos) && !isListed(_argv[pos]))
            reportError(std::string("unrecognized option ") + _argv[pos], severity);
}

void ArgumentParser::writeErrorMessages(std::ostream& output, ErrorSeverity severity)
{
    for (const auto& [message, level] : _errorMessageMap)
        if (level >= severity) output << getApplicationName() << ": " << message << std::endl;
}

ApplicationUsage::Type ArgumentParser::readHelpType()
{
    if (_usage)
    {
        _usage->addCommandLineOption("-h or --help", "List the options");
        _usage->addCommandLineOption("--help-env", "List the environment variables");
        _usage->addCommandLineOption("--help-keys", "List the keys and mouse buttons");
        _usage->addCommandLineOption("--help-all", "List the options, the variables and the keys");
    }
    if (read("--help-all")) return ApplicationUsage::HELP_ALL;
    if (read("-h") || read("--help")) return ApplicationUsage::COMMAND_LINE_OPTION;
    if (read("--help-env")) return ApplicationUsage::ENVIRONMENTAL_VARIABLE;
    return read("--help-keys") ? ApplicationUsage::KEYBOARD_MOUSE_BINDING : ApplicationUsage::NO_HELP;
}

} // namespace osg
