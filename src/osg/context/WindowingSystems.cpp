#include <osg/GraphicsContext>

#include <osg/Notify>

#include <algorithm>

namespace osg
{

GraphicsContext::WindowingSystemInterface::WindowingSystemInterface() = default;
GraphicsContext::WindowingSystemInterface::~WindowingSystemInterface() = default;

void GraphicsContext::WindowingSystemInterface::getScreenResolution(const ScreenIdentifier& screen, unsigned int& width,
                                                                    unsigned int& height)
{
    ScreenSettings mode;
    getScreenSettings(screen, mode);
    height = mode.height;
    width = mode.width;
}

bool GraphicsContext::WindowingSystemInterface::setScreenResolution(const ScreenIdentifier& screen, unsigned int width,
                                                                    unsigned int height)
{
    return setScreenSettings(screen, {int(width), int(height)});
}

bool GraphicsContext::WindowingSystemInterface::setScreenRefreshRate(const ScreenIdentifier& screen, double refreshRate)
{
    ScreenSettings mode;
    getScreenSettings(screen, mode);
    return setScreenSettings(screen, {mode.width, mode.height, refreshRate, mode.colorDepth});
}

GraphicsContext::WindowingSystemInterfaces::WindowingSystemInterfaces() = default;
GraphicsContext::WindowingSystemInterfaces::~WindowingSystemInterfaces() = default;

void GraphicsContext::WindowingSystemInterfaces::addWindowingSystemInterface(WindowingSystemInterface* system)
{
    if (system && std::count(_interfaces.begin(), _interfaces.end(), system) == 0) _interfaces.emplace_back(system);
}

void GraphicsContext::WindowingSystemInterfaces::removeWindowingSystemInterface(WindowingSystemInterface* system)
{
    std::erase(_interfaces, system);
}

GraphicsContext::WindowingSystemInterface*
GraphicsContext::WindowingSystemInterfaces::getWindowingSystemInterface(const std::string& name)
{
    for (const auto& system : _interfaces)
        if (!name.empty() && system->getName() == name) return system.get();
    return _interfaces.empty() ? nullptr : _interfaces.front().get();
}

ref_ptr<GraphicsContext::WindowingSystemInterfaces>& GraphicsContext::getWindowingSystemInterfaces()
{
    static ref_ptr<WindowingSystemInterfaces> systems = new WindowingSystemInterfaces;
    return systems;
}

GraphicsContext::WindowingSystemInterface* GraphicsContext::getWindowingSystemInterface(const std::string& name)
{
    const auto& systems = getWindowingSystemInterfaces();
    return systems ? systems->getWindowingSystemInterface(name) : nullptr;
}

GraphicsContext* GraphicsContext::createGraphicsContext(Traits* traits)
{
    if (!traits)
    {
        OSG_WARN << "Cannot make a graphics context without traits" << std::endl;
        return nullptr;
    }
    WindowingSystemInterface* system = getWindowingSystemInterface(traits->windowingSystemPreference);
    if (!system)
    {
        OSG_WARN << "Cannot make a graphics context: no window system is registered; link osgViewer" << std::endl;
        return nullptr;
    }
    traits->setUndefinedScreenDetailsToDefaultScreen();
    return system->createGraphicsContext(traits);
}

} // namespace osg
