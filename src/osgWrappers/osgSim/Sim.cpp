// The classes of osgSim, which are registered when the plugin is loaded.
#include "Sim.h"

#include <algorithm>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgSim) refers to.
extern "C" void wrapper_serializer_library_osgSim() {}

namespace wrappers
{
void requireAtMost(osgDB::InputStream& is, const char* what, long long value, long long limit)
{
    if (value > limit)
        is.throwException(std::string(what) + " is " + std::to_string(value) + ", above " + std::to_string(limit));
}

std::string bareWords(Transfer& io, const std::string& current, std::string_view next)
{
    if (!io.reading())
    {
        const auto isPlain = [](unsigned char c) { return c > ' ' && c != '"' && c != '{' && c != '}' && c != ':'; };
        const bool isOneWord = !current.empty() && current != next && std::ranges::all_of(current, isPlain);
        return isOneWord ? io.value(current) : io.text(current);
    }
    const auto ahead = [&] { return io.in().peek(next.size() + 1); };
    if (io.isBinary() || ahead().starts_with('"')) return io.text(current);

    std::string words;
    while (!io.failed() && ahead() != next && ahead() != "}")
        words += (words.empty() ? "" : " ") + io.value(std::string());
    return words;
}

namespace
{
const struct SimLibrary : Library
{
    SimLibrary()
    {
        describeSimNodes(*this);
        describeSimLights(*this);
        describeSimMarkers(*this);
        describeSimUserData(*this);
        publish();
    }
} simLibrary;
} // namespace
} // namespace wrappers
