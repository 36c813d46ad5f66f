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

std::string bareWord(Transfer& io, const std::string& current)
{
    const auto isPlain = [](unsigned char c) {
        return c > ' ' && std::string_view("\"\\{}<>&").find(c) == std::string::npos;
    };
    const bool isOneWord = !current.empty() && std::ranges::all_of(current, isPlain);
    return !io.reading() && isOneWord ? io.value(current) : io.text(current);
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
