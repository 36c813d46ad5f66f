#include <osgViewer/config/AcrossAllScreens>
#include <osgViewer/config/SingleScreen>
#include <osgViewer/config/SingleWindow>

#include "Aspect.h"
#include "Screens.h"

#include <osg/ApplicationUsage>

#include <filesystem>

namespace osgViewer
{
namespace
{

using Context = osg::GraphicsContext;

bool openWindowFor(osg::Camera& camera, Context::Traits& traits)
{
    const osg::ref_ptr<Context> window = Context::createGraphicsContext(&traits);
    if (!window) return false;
    camera.setGraphicsContext(window.get());
    camera.setViewport(new osg::Viewport(0, 0, traits.width, traits.height));
    camera.setDrawBuffer(GL_BACK);
    camera.setReadBuffer(GL_BACK);
    return true;
}

} // namespace

osg::ref_ptr<Context::Traits> screenTraits(osg::DisplaySettings* settings, unsigned int screenNum)
{
    osg::ref_ptr<Context::Traits> traits = new Context::Traits(settings);
    traits->readDISPLAY();
    traits->screenNum = int(screenNum);
    traits->doubleBuffer = true;
    traits->windowName = std::filesystem::path(osg::ApplicationUsage::instance()->getApplicationName()).filename();

    Context::ScreenSettings screen;
    if (auto* system = Context::getWindowingSystemInterface()) system->getScreenSettings(*traits, screen);
    traits->width = screen.width;
    traits->height = screen.height;
    return traits;
}

ViewConfig::ViewConfig() = default;

ViewConfig::ViewConfig(const ViewConfig& other, const osg::CopyOp& copyop) : osg::Object(other, copyop) {}

osg::DisplaySettings* ViewConfig::getActiveDisplaySetting(View& view) const
{
    osg::DisplaySettings* own = view.getDisplaySettings();
    return own ? own : osg::DisplaySettings::instance().get();
}

SingleWindow::SingleWindow() : SingleWindow(0, 0, -1, -1) {}

SingleWindow::SingleWindow(int x, int y, int width, int height, unsigned int screenNum)
    : _x(x), _y(y), _width(width), _height(height), _screenNum(screenNum)
{}

SingleWindow::SingleWindow(const SingleWindow& other, const osg::CopyOp& copyop)
    : ViewConfig(other, copyop), _x(other._x), _y(other._y), _width(other._width), _height(other._height),
      _screenNum(other._screenNum), _windowDecoration(other._windowDecoration),
      _overrideRedirect(other._overrideRedirect)
{}

void SingleWindow::configure(View& view) const
{
    osg::DisplaySettings* settings = getActiveDisplaySetting(view);
    const osg::ref_ptr<Context::Traits> traits = screenTraits(settings, _screenNum);
    if (_width > 0) traits->width = _width;
    if (_height > 0) traits->height = _height;
    traits->overrideRedirect = _overrideRedirect;
    traits->windowDecoration = _windowDecoration;
    traits->x = _x;
    traits->y = _y;
    if (!openWindowFor(*view.getCamera(), *traits)) return;

    // Stereo and keystone correction keep the projection of the physical screen that the settings describe.
    if (!settings->getStereo() && !settings->getKeystoneHint())
        fitAspect(*view.getCamera(), traits->width, traits->height);
    if (settings->getKeystoneHint() || !settings->getUseSceneViewForStereoHint())
        view.assignStereoOrKeystoneToCamera(view.getCamera(), settings);
}

SingleScreen::SingleScreen(unsigned int screenNum) : _screenNum(screenNum) {}

SingleScreen::SingleScreen(const SingleScreen& other, const osg::CopyOp& copyop)
    : ViewConfig(other, copyop), _screenNum(other._screenNum)
{}

void SingleScreen::configure(View& view) const
{
    const osg::ref_ptr<SingleWindow> window = new SingleWindow;
    window->setScreenNum(_screenNum);
    window->setWindowDecoration(false);
    window->configure(view);
}

AcrossAllScreens::AcrossAllScreens() = default;

AcrossAllScreens::AcrossAllScreens(const AcrossAllScreens& other, const osg::CopyOp& copyop) : ViewConfig(other, copyop)
{}

namespace
{

void coverScreens(View& view, osg::DisplaySettings* settings)
{
    auto* system = Context::getWindowingSystemInterface();
    const unsigned int count = system ? system->getNumScreens() : 0;
    // With no screen at all, the attempt gives the message that says why.
    if (count <= 1) return osg::ref_ptr<SingleScreen>(new SingleScreen)->configure(view);

    std::vector<osg::ref_ptr<Context::Traits>> screens;
    double totalWidth = 0;
    for (unsigned int i = 0; i < count; ++i) totalWidth += screens.emplace_back(screenTraits(settings, i))->width;

    // The master's picture is that of the first screen's size; each slave scales and shifts it to its own place.
    const double unitWidth = screens[0]->width, unitHeight = screens[0]->height;
    fitAspect(*view.getCamera(), unitWidth, unitHeight);
    double left = -totalWidth / 2;
    for (const auto& traits : screens)
    {
        const osg::Matrixd offset = osg::Matrixd::translate(-(2 * left + traits->width) / unitWidth, 0, 0) *
                                    osg::Matrixd::scale(unitWidth / traits->width, unitHeight / traits->height, 1);
        const osg::ref_ptr<osg::Camera> camera = new osg::Camera;
        if (openWindowFor(*camera, *traits)) view.addSlave(camera.get(), offset, osg::Matrixd());
        left += traits->width;
    }
}

} // namespace

void AcrossAllScreens::configure(View& view) const
{
    coverScreens(view, getActiveDisplaySetting(view));
    // This is the configuration that comes last of all, when a viewer is run without one. The home position may have
    // been set since the manipulator was, and it depends on the shape of the screen.
    view.home();
}

} // namespace osgViewer
