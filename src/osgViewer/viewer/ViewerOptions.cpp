// How a viewer is set up from the command line, the environment and configuration files.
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

void describeOptions(osg::ArgumentParser& arguments, std::initializer_list<std::pair<const char*, const char*>> options)
{
    if (osg::ApplicationUsage* usage = arguments.getApplicationUsage())
        for (const auto& [option, meaning] : options) usage->addCommandLineOption(option, meaning);
}

void describeVariables(osg::ApplicationUsage& usage)
{
    constexpr std::pair<const char*, const char*> variables[] = {
        {"OSG_CONFIG_FILE <file>", "Set up the windows from a file"},
        {"OSG_WINDOW <x y w h>", "Open a window at this place and of this size"},
        {"OSG_SCREEN <number>", "Fill this screen, or open the window on it"},
        {"OSG_THREADING <model>", "The threading model, by the name of its option"},
        {"OSG_RUN_FRAME_SCHEME <scheme>", "ON_DEMAND or CONTINUOUS"},
        {"OSG_RUN_MAX_FRAME_RATE <rate>", "Draw at most this many frames a second"},
        {"OSG_RUN_FRAME_COUNT <number>", "Stop after this many frames"}};
    for (const auto& [variable, meaning] : variables) usage.addEnvironmentalVariable(variable, meaning);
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
    for (const std::string option : {"--window", "--borderless-window"})
        for (int x, y, width, height; arguments.read(option, x, y, width, height);)
        {
            const osg::ref_ptr<SingleWindow> window = new SingleWindow(x, y, width, height, screen);
            window->setWindowDecoration(option == "--window");
            if (width > 0 && height > 0)
                config = window;
            else
                arguments.reportError(option + " needs a width and a height above 0");
        }
    return config;
}

} // namespace

bool ViewerBase::readCommonOptions(osg::ArgumentParser& arguments)
{
    describeOptions(arguments, {{"--SingleThreaded", "Cull and draw on the main thread"},
                                {"--CullDrawThreadPerContext", "Cull and draw on a thread for each context"},
                                {"--DrawThreadPerContext", "Draw on a thread for each context"},
                                {"--CullThreadPerCameraDrawThreadPerContext", "Also cull on a thread for each camera"},
                                {"--run-on-demand", "Draw only when something has changed"},
                                {"--run-continuous", "Draw without pause"},
                                {"--run-max-frame-rate <rate>", "Draw at most this many frames a second"},
                                {"--ico", "Compile paged subgraphs a little in each frame, before they are shown"},
                                {"-c <file>", "Set up the windows from a file"}});
    if (arguments.getApplicationUsage()) describeVariables(*arguments.getApplicationUsage());
    osg::DisplaySettings::instance()->readCommandLine(arguments);
    osgDB::Registry::instance()->readCommandLine(arguments);

    for (const auto& [name, model] : threadingModelNames)
        while (arguments.read(std::string("--") + name)) _threadingModel = model;
    while (arguments.read("--run-on-demand")) _runFrameScheme = ON_DEMAND;
    while (arguments.read("--run-continuous")) _runFrameScheme = CONTINUOUS;
    while (arguments.read("--run-max-frame-rate", _runMaxFrameRate))
    {}
    while (arguments.read("--ico")) setIncrementalCompileOperation(new osgUtil::IncrementalCompileOperation);

    bool configured = false;
    for (std::string file; arguments.read("-c", file); configured = true) _done = !readConfiguration(file) || _done;
    return configured;
}

void Viewer::readOptions(osg::ArgumentParser& arguments)
{
    describeOptions(arguments, {{"--window <x y w h>", "Open a window at this place and of this size"},
                                {"--borderless-window <x y w h>", "The same, with no frame"},
                                {"--screen <number>", "Fill this screen, or open the window on it"},
                                {"--clear-color <r,g,b[,a]>", "The background, with components from 0 to 1"}});
    const bool configured = readCommonOptions(arguments);
    readClearColor(arguments, *_camera);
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

osg::ref_ptr<osg::Object> readViewOrConfig(const std::string& filename)
{
    osg::ref_ptr<osg::Object> object = osgDB::readRefObjectFile(filename);
    if (!object || dynamic_cast<ViewConfig*>(object.get()) || dynamic_cast<View*>(object.get())) return object;
    OSG_WARN << filename << " holds a " << object->className() << ", not a View or a ViewConfig" << std::endl;
    return nullptr;
}

bool Viewer::readConfiguration(const std::string& filename)
{
    const osg::ref_ptr<osg::Object> object = readViewOrConfig(filename);
    if (auto* config = dynamic_cast<ViewConfig*>(object.get())) apply(config);
    if (auto* view = dynamic_cast<View*>(object.get())) take(*view);
    return object.valid();
}

void setUpViewFromEnvironment(ViewerBase& viewer, View& view)
{
    if (const char* file = std::getenv("OSG_CONFIG_FILE"); file && *file)
    {
        viewer.readConfiguration(file);
        return;
    }
    unsigned int screen = 0;
    const bool hasScreen = readVariable("OSG_SCREEN", screen);
    if (int x, y, width, height; readVariable("OSG_WINDOW", x, y, width, height))
        view.setUpViewInWindow(x, y, width, height, screen);
    else if (hasScreen)
        view.setUpViewOnSingleScreen(screen);
    else
        view.setUpViewAcrossAllScreens();
}

} // namespace osgViewer
