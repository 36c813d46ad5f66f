#pragma once

// Settings from environment variables. An unset variable changes nothing; one that makes no sense gives a warning.

#include "osg/util/Text.h"
#include "osg/util/WarnOnce.h"

#include <osg/os_utils>

#include <initializer_list>
#include <utility>

namespace osg::variables
{

inline void refuse(const char* name, const std::string& expected)
{
    warnOnce(std::string("Ignoring ") + name + "=" + getEnvVar(name) + ": it must be " + expected);
}

/// The value that the variable's word stands for, in any case of letters.
template<class Value>
std::optional<Value> choice(const char* name, std::initializer_list<std::pair<std::string_view, Value>> choices)
{
    const std::string given(text::trimmed(getEnvVar(name)));
    if (given.empty()) return std::nullopt;
    std::string words;
    for (const auto& [word, value] : choices)
    {
        if (text::equalIgnoringCase(word, given)) return value;
        words.append(words.empty() ? "" : ", ").append(word);
    }
    refuse(name, "one of " + words);
    return std::nullopt;
}

inline std::optional<bool> onOrOff(const char* name)
{
    return choice<bool>(name, {{"ON", true}, {"OFF", false}, {"YES", true}, {"NO", false}, {"1", true}, {"0", false}});
}

/// A number that is not negative.
template<class Number> std::optional<Number> amount(const char* name)
{
    const std::string given(text::trimmed(getEnvVar(name)));
    if (given.empty()) return std::nullopt;
    if (const auto number = text::toNumber<Number>(given); number && double(*number) >= 0) return number;
    refuse(name, std::is_integral_v<Number> ? "a whole number, 0 or more" : "a number, 0 or more");
    return std::nullopt;
}

} // namespace osg::variables
