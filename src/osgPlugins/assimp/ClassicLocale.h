#pragma once

#include <clocale>

namespace osgPlugins::models
{
/// While it lives, the C library works in the "C" locale on this thread. Parts of Assimp use `strtod` and `tolower`.
class ClassicLocale
{
public:
    ClassicLocale() = default;
    ~ClassicLocale() { uselocale(_previous); }
    ClassicLocale(const ClassicLocale&) = delete;
    ClassicLocale& operator=(const ClassicLocale&) = delete;

private:
    static locale_t classic()
    {
        static const locale_t shared = newlocale(LC_ALL_MASK, "C", nullptr);
        return shared;
    }

    const locale_t _previous = uselocale(classic());
};
} // namespace osgPlugins::models
