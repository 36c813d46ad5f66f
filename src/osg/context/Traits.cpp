#include <osg/GraphicsContext>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string_view>

namespace osg
{
namespace
{

/// Reads "first" or "first.second", and leaves alone what is not there. Returns whether the first number was.
template<class Number> bool readDottedPair(std::string_view text, Number& first, Number& second)
{
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, first);
    if (rest != end && *rest == '.') std::from_chars(rest + 1, end, second);
    return error == std::errc();
}

} // namespace

GraphicsContext::ScreenIdentifier::ScreenIdentifier() : ScreenIdentifier(0) {}

GraphicsContext::ScreenIdentifier::ScreenIdentifier(int in_screenNum) : ScreenIdentifier("", 0, in_screenNum) {}

GraphicsContext::ScreenIdentifier::ScreenIdentifier(const std::string& in_hostName, int in_displayNum, int in_screenNum)
    : hostName(in_hostName), displayNum(in_displayNum), screenNum(in_screenNum)
{}

std::string GraphicsContext::ScreenIdentifier::displayName() const
{
    return hostName + ':' + std::to_string(displayNum) + '.' + std::to_string(screenNum);
}

void GraphicsContext::ScreenIdentifier::readDISPLAY()
{
    if (const char* name = std::getenv("DISPLAY")) setScreenIdentifier(name);
}

void GraphicsContext::ScreenIdentifier::setScreenIdentifier(const std::string& displayName)
{
    const std::size_t colon = displayName.rfind(':');
    displayNum = screenNum = -1;
    hostName = colon == std::string::npos ? "" : displayName.substr(0, colon);
    if (colon != std::string::npos)
        readDottedPair(std::string_view(displayName).substr(colon + 1), displayNum, screenNum);
}

void GraphicsContext::ScreenIdentifier::setUndefinedScreenDetailsToDefaultScreen()
{
    displayNum = std::max(displayNum, 0);
    screenNum = std::max(screenNum, 0);
}

GraphicsContext::Traits::Traits(DisplaySettings* ds)
{
    if (!ds) return;
    profile = ds->getContextProfile();
    glContextProfileMask = ds->getGLContextProfileMask();
    glContextFlags = ds->getGLContextFlags();
    glContextVersion = ds->getGLContextVersion();
    swapMethod = ds->getSwapMethod();
    quadBufferStereo = ds->getStereo() && ds->getStereoMode() == DisplaySettings::QUAD_BUFFER;
    samples = ds->getNumMultiSamples();
    sampleBuffers = samples > 0 ? 1 : 0;
    alpha = ds->getMinimumNumAlphaBits();
    stencil = ds->getMinimumNumStencilBits();

    const DisplaySettings::StereoMode mode = ds->getStereoMode();
    const bool masksEyes = mode == DisplaySettings::HORIZONTAL_INTERLACE ||
                           mode == DisplaySettings::VERTICAL_INTERLACE || mode == DisplaySettings::CHECKERBOARD;
    if (ds->getStereo() && masksEyes) stencil = std::max(stencil, 8u);
}

bool GraphicsContext::Traits::getContextVersion(unsigned int& major, unsigned int& minor) const
{
    minor = 0;
    return readDottedPair(glContextVersion, major, minor);
}

} // namespace osg
