#include "BackEnds.h"

#include <osg/Notify>

namespace osgViewer
{

/// Windows come from GLFW and pbuffers from EGL, which needs no display.
class DefaultWindowingSystem : public osg::GraphicsContext::WindowingSystemInterface
{
public:
    using Context = osg::GraphicsContext;

    unsigned int getNumScreens(const Context::ScreenIdentifier&) override { return unsigned(listGlfwScreens().size()); }

    void getScreenSettings(const Context::ScreenIdentifier& id, Context::ScreenSettings& settings) override
    {
        settings = screenOf(id).current;
    }

    void enumerateScreenSettings(const Context::ScreenIdentifier& id, Context::ScreenSettingsList& modes) override
    {
        modes = screenOf(id).modes;
    }

    Context* createGraphicsContext(Context::Traits* traits) override
    {
        // Only contexts of one interface can share objects, so a window's pbuffer is a hidden window.
        const bool useEgl = traits->pbuffer && !isGlfwWindow(traits->sharedContext.get());
        std::string cause;
        osg::ref_ptr<Context> context = useEgl ? createEglPbuffer(*traits, cause) : createGlfwWindow(*traits, cause);
        if (!context)
        {
            OSG_WARN << "Cannot make " << (traits->pbuffer ? "an off-screen context" : "a window") << " for "
                     << ContextRequest(*traits).describe() << ": " << cause << std::endl;
        }
        return context.release();
    }

private:
    static Screen screenOf(const Context::ScreenIdentifier& id)
    {
        const std::vector<Screen> screens = listGlfwScreens();
        const std::size_t index = std::max(id.screenNum, 0);
        return index < screens.size() ? screens[index] : Screen();
    }
};

REGISTER_WINDOWINGSYSTEMINTERFACE(Default, DefaultWindowingSystem)

} // namespace osgViewer
