// How a Viewer is set up from the command line, the environment and configuration files.
#include <osgViewer/Viewer>

#include "Environment.h"

#include <osgDB/ReadFile>
#include <osgDB/Registry>
#include <osgViewer/config/SingleScreen>
#include <osgViewer/config/SingleWindow>

#include <algorithm>

namespace osgViewer
{
namespace
{

void describeViewerOptions(osg::ApplicationUsage& usage)
{
    constexpr std::pair<const char*, const char*> options[] = {
        {"--window <x y w h>", "Open a window at this place and of this size"},
        {"--screen <number>", "Fill this screen, or open the window on it"},
        {"--clear-color <r,g,b[,a]>", "The background, with components from 0 to 1"},
        {"--run-on-demand", "Draw only when something has changed"},
        {"--run-continuous", "Draw without pause"},
        {"--run-max-frame-rate <rate>", "Draw at most this many frames a second"},
        {"-c <file>", "Set up the windows from a file"}};
    for (const auto& [option, meaning] : options) usage.addCommandLineOption(option, meaning);
}

void readClearColor(osg::ArgumentParser& arguments, osg::Camera& camera)
{
    for (std::string text; arguments.read("--clear-color", text);)
    {
        std::string spaced = text;
        std::ranges::replace(spaced, ',', ' ');
        std::istringstream numbers(spaced);
        numbers.imbue(std::locale::classic());
        osg::Vec4 color(0, 0, 0, 1);
        int count = 0;
        for (float value; count < 4 && numbers >> value;) color[count++] = value;
        if (count >= 3 && (numbers.eof() || (numbers >> std::ws).eof()))
            camera.setClearColor(color);
        else
            arguments.reportError("--clear-color needs three or four numbers with commas between, not \"" + text + '"');
    }
}

osg::ref_ptr<ViewConfig> readWindowOptions(osg::ArgumentParser& arguments)
{
    osg::ref_ptr<ViewConfig> config;
    unsigned int screen = 0;
    while (arguments.read("--screen", screen)) config = new SingleScreen(screen);
    for (int x, y, width, height; arguments.read("--window", x, y, width, height);)
    {
        if (width > 0 && height > 0)
            config = new SingleWindow(x, y, width, height, screen);
        else
            arguments.reportError("--window needs a width and a height above 0");
    }
    return config;
}

} // namespace

void Viewer::readOptions(osg::ArgumentParser& arguments)
{
    if (arguments.getApplicationUsage()) describeViewerOptions(*arguments.getApplicationUsage());
    osg::DisplaySettings::instance()->readCommandLine(arguments);
    osgDB::Registry::instance()->readCommandLine(arguments);

    for (const auto& [name, model] : threadingModelNames)
        while (arguments.read(std::string("--") + name)) _threadingModel = model;
    while (arguments.read("--run-on-demand")) _runFrameScheme = ON_DEMAND;
    while (arguments.read("--run-continuous")) _runFrameScheme = CONTINUOUS;
    while (arguments.read("--run-max-frame-rate", _runMaxFrameRate))
    {}
    // Stock's request for incremental compiling changes no picture.
    while (arguments.read("--ico"))
    {}
    readClearColor(arguments, *_camera);

    bool configured = false;
    for (std::string file; arguments.read("-c", file); configured = true) _done = !readConfiguration(file) || _done;

    const osg::ref_ptr<ViewConfig> window = readWindowOptions(arguments);
    if (!window || configured) return;
    if (arguments.find("--screenshot") > 0 || arguments.find("--help") > 0 || arguments.errors())
    {
        _lastAppliedViewConfig = window;
        return;
    }
    apply(window);
    checkWindowStatus();
}

bool Viewer::readConfiguration(const std::string& filename)
{
    const osg::ref_ptr<osg::Object> object = osgDB::readRefObjectFile(filename);
    if (auto* config = dynamic_cast<ViewConfig*>(object.get()))
        apply(config);
    else if (auto* view = dynamic_cast<View*>(object.get()))
        take(*view);
    else
    {
        if (object)
        {
            OSG_WARN << filename << " holds a " << object->className() << ", not a View or a ViewConfig" << std::endl;
        }
        return false;
    }
    return true;
}

void Viewer::setUpViewFromEnvironment()
{
    if (const char* file = std::getenv("OSG_CONFIG_FILE"))
    {
        readConfiguration(file);
        return;
    }
    unsigned int screen = 0;
    const bool hasScreen = readVariable("OSG_SCREEN", screen);
    if (int x, y, width, height; readVariable("OSG_WINDOW", x, y, width, height))
        setUpViewInWindow(x, y, width, height, screen);
    else if (hasScreen)
        setUpViewOnSingleScreen(screen);
    else
        setUpViewAcrossAllScreens();
}

} // namespace osgViewer
