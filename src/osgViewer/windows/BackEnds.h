#pragma once

#include <osg/GraphicsContext>

#include <string>

namespace osgViewer
{

/// The traits' profile, version and flags, in the terms that both GLFW and EGL take.
struct ContextRequest
{
    explicit ContextRequest(const osg::GraphicsContext::Traits& traits);

    /// For messages, such as "OpenGL 3.3 core".
    std::string describe() const;

    bool es = false;
    bool core = false;
    bool debug = false;
    bool forwardCompatible = false;
    int major = 1;
    int minor = 0;
};

/// Gives a new context its State, with the id of the context that it shares objects with or else a new one.
void giveStateTo(osg::GraphicsContext& context);

/// A thread can hold a GLX or an EGL context, not both. A back end calls this before it makes a context current, with
/// its function that lets go; the other back end's is called if that one was used last.
void claimThread(void (*releaseThread)());

// These return null and set the cause if they fail.
osg::ref_ptr<osg::GraphicsContext> createEglPbuffer(osg::GraphicsContext::Traits& traits, std::string& cause);
osg::ref_ptr<osg::GraphicsContext> createGlfwWindow(osg::GraphicsContext::Traits& traits, std::string& cause);

bool isGlfwWindow(const osg::GraphicsContext* context);

struct Screen
{
    osg::GraphicsContext::ScreenSettings current;
    osg::GraphicsContext::ScreenSettingsList modes;
};

/// Empty if there is no display.
std::vector<Screen> listGlfwScreens();

} // namespace osgViewer
