#include <osgViewer/Screenshot>

#include "osgViewer/handlers/Handling.h"
#include "osgViewer/view/Aspect.h"

#include <osgDB/WriteFile>
#include <osgGA/TrackballManipulator>
#include <osgViewer/config/SingleWindow>

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace osgViewer
{
namespace
{

/// Points a camera at another context for as long as it lives.
class BorrowedCamera
{
public:
    BorrowedCamera(osg::Camera& camera, osg::GraphicsContext& context)
        : _camera(camera), _context(camera.getGraphicsContext()), _viewport(camera.getViewport()),
          _projection(camera.getProjectionMatrix())
    {
        const osg::GraphicsContext::Traits& traits = *context.getTraits();
        camera.setGraphicsContext(&context);
        camera.setViewport(new osg::Viewport(0, 0, traits.width, traits.height));
        fitAspect(camera, traits.width, traits.height);
    }

    ~BorrowedCamera()
    {
        _camera.setGraphicsContext(_context.get());
        _camera.setViewport(_viewport.get());
        _camera.setProjectionMatrix(_projection);
    }

    BorrowedCamera(const BorrowedCamera&) = delete;
    BorrowedCamera& operator=(const BorrowedCamera&) = delete;

private:
    osg::Camera& _camera;
    osg::ref_ptr<osg::GraphicsContext> _context;
    osg::ref_ptr<osg::Viewport> _viewport;
    osg::Matrixd _projection;
};

void lookFromHome(Viewer& viewer)
{
    const osg::ref_ptr<osgGA::CameraManipulator> home = new osgGA::TrackballManipulator;
    const osg::ref_ptr<osgGA::GUIEventAdapter> noEvent = new osgGA::GUIEventAdapter;
    home->setNode(viewer.getSceneData());
    home->home(*noEvent, viewer);
    home->updateCamera(*viewer.getCamera());
}

/// OpenGL ES only promises to read RGBA.
osg::ref_ptr<osg::Image> readRgb(int width, int height)
{
    const std::size_t pixels = std::size_t(width) * height;
    std::vector<unsigned char> rgba(pixels * 4);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());

    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(width, height, 1, GL_RGB, GL_UNSIGNED_BYTE, 1);
    for (std::size_t i = 0; i < pixels; ++i) std::copy_n(&rgba[i * 4], 3, image->data() + i * 3);
    return image;
}

bool saveScreenshot(Viewer& viewer, const std::string& file)
{
    const auto* window = dynamic_cast<const SingleWindow*>(viewer.getLastAppliedViewConfig());
    const osg::ref_ptr<osg::Image> image =
        renderScreenshot(viewer, window ? window->getWidth() : 1280, window ? window->getHeight() : 720);
    return image && osgDB::writeImageFile(*image, file);
}

/// A framed window in the middle of the first screen, unless the user has chosen something else.
void openDefaultWindow(Viewer& viewer)
{
    ViewerBase::Contexts contexts;
    viewer.getContexts(contexts);
    const auto isSet = [](const char* name) { return std::getenv(name) != nullptr; };
    if (!contexts.empty() || isSet("OSG_WINDOW") || isSet("OSG_SCREEN") || isSet("OSG_CONFIG_FILE")) return;

    osg::GraphicsContext::ScreenSettings screen(1280, 720);
    if (auto* system = osg::GraphicsContext::getWindowingSystemInterface(); system && system->getNumScreens() > 0)
        system->getScreenSettings({}, screen);
    viewer.setUpViewInWindow(screen.width / 8, screen.height / 8, screen.width * 3 / 4, screen.height * 3 / 4);
    viewer.checkWindowStatus();
}

} // namespace

osg::ref_ptr<osg::Image> renderScreenshot(Viewer& viewer, int width, int height)
{
    osg::DisplaySettings* settings = viewer.getDisplaySettings();
    const osg::ref_ptr<osg::GraphicsContext::Traits> traits =
        new osg::GraphicsContext::Traits(settings ? settings : osg::DisplaySettings::instance().get());
    traits->pbuffer = true;
    traits->width = width;
    traits->height = height;
    const osg::ref_ptr<osg::GraphicsContext> context = osg::GraphicsContext::createGraphicsContext(traits.get());
    if (!context) return nullptr;

    const StoppedThreads stopped(&viewer);
    // A single thread may still hold its context.
    viewer.stopThreading();
    osg::Camera& camera = *viewer.getCamera();
    const BorrowedCamera borrowed(camera, *context);
    if (!viewer.getCameraManipulator() && camera.getViewMatrix().isIdentity()) lookFromHome(viewer);
    if (!context->realize() || !context->makeCurrent())
    {
        OSG_WARN << "Cannot take a screenshot: the off-screen context cannot be made current" << std::endl;
        return nullptr;
    }
    if (osg::Operation* setUp = viewer.getRealizeOperation()) (*setUp)(context.get());

    // Not frame(): events and the viewer's other windows have no part in this.
    const bool wasDone = viewer.done();
    viewer.setDone(false);
    viewer.advance(0.0);
    viewer.updateTraversal();
    viewer.setDone(wasDone);
    context->runOperations();

    osg::ref_ptr<osg::Image> image = readRgb(width, height);
    if (osg::Operation* cleanUp = viewer.getCleanUpOperation()) (*cleanUp)(context.get());
    context->close();
    return image;
}

int runOrScreenshot(Viewer& viewer, osg::ArgumentParser& arguments)
{
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.addCommandLineOption("--screenshot <file>", "Write one picture and exit; this needs no display");
    usage.setApplicationName(arguments.getApplicationName());
    if (const osg::ApplicationUsage::Type help = arguments.readHelpType())
    {
        viewer.getUsage(usage);
        usage.write(std::cout, help);
        return EXIT_SUCCESS;
    }

    std::string file;
    const bool wantsScreenshot = arguments.read("--screenshot", file);
    if (!arguments.errors()) arguments.reportRemainingOptionsAsUnrecognized();
    if (arguments.errors())
    {
        arguments.writeErrorMessages(std::cerr);
        return EXIT_FAILURE;
    }

    // A viewer that is done this early could not be set up, and has said why.
    if (viewer.done()) return EXIT_FAILURE;
    if (wantsScreenshot) return saveScreenshot(viewer, file) ? EXIT_SUCCESS : EXIT_FAILURE;

    openDefaultWindow(viewer);
    if (!viewer.isRealized()) viewer.realize();
    return viewer.done() ? EXIT_FAILURE : viewer.run();
}

} // namespace osgViewer
