#include "BackEnds.h"

#include <utility>

namespace osgViewer
{

ContextRequest::ContextRequest(const osg::GraphicsContext::Traits& traits)
{
    using Settings = osg::DisplaySettings;
    // Traits number their bits as GLX_ARB_create_context does.
    constexpr unsigned debugBit = 1, forwardCompatibleBit = 2, coreBit = 1, compatibilityBit = 2;

    std::pair version(1u, 0u);
    traits.getContextVersion(version.first, version.second);

    Settings::ContextProfile profile = traits.profile;
    if (profile == Settings::DEFAULT_CONTEXT) profile = Settings::instance()->getContextProfile();
    es = profile == Settings::ES3_CONTEXT;
    core = profile == Settings::CORE_CONTEXT;
    if (profile == Settings::DEFAULT_CONTEXT)
        core = version >= std::pair(3u, 2u) && (traits.glContextProfileMask & (coreBit | compatibilityBit)) == coreBit;

    if (core) version = std::max(version, std::pair(3u, 3u));
    if (es && (version.first != 3 || version.second > 2)) version = {3, 0};
    major = int(version.first);
    minor = int(version.second);
    debug = traits.glContextFlags & debugBit;
    forwardCompatible = (traits.glContextFlags & forwardCompatibleBit) && !es && major >= 3;
}

std::string ContextRequest::describe() const
{
    const std::string version = std::to_string(major) + '.' + std::to_string(minor);
    if (es) return "OpenGL ES " + version;
    return "OpenGL " + (major > 1 ? version + ' ' : "") + (core ? "core" : "compatibility");
}

void giveStateTo(osg::GraphicsContext& context)
{
    osg::ref_ptr<osg::GraphicsContext> shared;
    if (context.getTraits()) context.getTraits()->sharedContext.lock(shared);
    const osg::State* sharedState = shared ? shared->getState() : nullptr;

    const unsigned int id = sharedState ? sharedState->getContextID() : osg::GraphicsContext::createNewContextID();
    if (sharedState) osg::GraphicsContext::incrementContextIDUsageCount(id);
    context.setState(new osg::State);
    context.getState()->setContextID(id);
    context.getState()->setGraphicsContext(&context);
}

void claimThread(void (*releaseThread)())
{
    thread_local void (*releaseHolder)() = nullptr;
    if (releaseHolder && releaseHolder != releaseThread) releaseHolder();
    releaseHolder = releaseThread;
}

#ifndef OSG_HAS_EGL
osg::ref_ptr<osg::GraphicsContext> createEglPbuffer(osg::GraphicsContext::Traits&, std::string& cause)
{
    cause = "osgViewer was built without EGL";
    return nullptr;
}
#endif

#ifndef OSG_HAS_GLFW
osg::ref_ptr<osg::GraphicsContext> createGlfwWindow(osg::GraphicsContext::Traits&, std::string& cause)
{
    cause = "osgViewer was built without GLFW";
    return nullptr;
}

bool isGlfwWindow(const osg::GraphicsContext*) { return false; }
std::vector<Screen> listGlfwScreens() { return {}; }
#endif

} // namespace osgViewer
