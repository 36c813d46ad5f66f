#include "GlfwLibrary.h"

#include "osgViewer/windows/BackEnds.h"

namespace osgViewer
{

// It is never terminated, since the application may be using it too.
bool glfw::start() { return glfwInit() == GLFW_TRUE; }

std::string glfw::lastError()
{
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "GLFW gives no reason";
}

std::span<GLFWmonitor*> glfw::monitors()
{
    int count = 0;
    GLFWmonitor** first = start() ? glfwGetMonitors(&count) : nullptr;
    return {first, std::size_t(count)};
}

std::vector<Screen> listGlfwScreens()
{
    const auto settingsOf = [](const GLFWvidmode& mode) {
        return osg::GraphicsContext::ScreenSettings(mode.width, mode.height, mode.refreshRate,
                                                    mode.redBits + mode.greenBits + mode.blueBits);
    };
    std::vector<Screen> screens;
    for (GLFWmonitor* monitor : glfw::monitors())
    {
        Screen& screen = screens.emplace_back();
        if (const GLFWvidmode* current = glfwGetVideoMode(monitor)) screen.current = settingsOf(*current);
        int count = 0;
        const GLFWvidmode* modes = glfwGetVideoModes(monitor, &count);
        for (const GLFWvidmode& mode : std::span(modes, count)) screen.modes.push_back(settingsOf(mode));
    }
    return screens;
}

} // namespace osgViewer
