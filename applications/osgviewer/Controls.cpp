#include "Controls.h"

#include <osgDB/ReadFile>
#include <osgGA/DriveManipulator>
#include <osgGA/FirstPersonManipulator>
#include <osgGA/FlightManipulator>
#include <osgGA/KeySwitchMatrixManipulator>
#include <osgGA/SphericalManipulator>
#include <osgGA/StateSetManipulator>
#include <osgGA/TerrainManipulator>
#include <osgGA/TrackballManipulator>
#include <osgViewer/ViewerEventHandlers>

#include <cmath>

namespace
{

osg::ref_ptr<osgGA::KeySwitchMatrixManipulator> makeManipulatorSwitch()
{
    const std::pair<const char*, osg::ref_ptr<osgGA::CameraManipulator>> choices[] = {
        {"Trackball", new osgGA::TrackballManipulator}, {"Flight", new osgGA::FlightManipulator},
        {"Drive", new osgGA::DriveManipulator},         {"Terrain", new osgGA::TerrainManipulator},
        {"Orbit", new osgGA::OrbitManipulator},         {"FirstPerson", new osgGA::FirstPersonManipulator},
        {"Spherical", new osgGA::SphericalManipulator}};
    osg::ref_ptr<osgGA::KeySwitchMatrixManipulator> all = new osgGA::KeySwitchMatrixManipulator;
    int key = '1';
    for (const auto& [name, manipulator] : choices) all->addMatrixManipulator(key++, name, manipulator.get());
    return all;
}

double readSpeed(osg::ArgumentParser& arguments)
{
    double speed = 1;
    while (arguments.read("--speed", speed))
        if (!(speed > 0) || std::isinf(speed)) arguments.reportError("--speed needs a number above 0");
    return speed;
}

/// Null if the file holds no path; the manipulator has then said why.
osg::ref_ptr<osgGA::AnimationPathManipulator> readCameraPath(const std::string& file, double speed)
{
    osg::ref_ptr<osgGA::AnimationPathManipulator> player = new osgGA::AnimationPathManipulator(file);
    player->setTimeScale(speed);
    return player->getAnimationPath() && !player->getAnimationPath()->empty() ? player : nullptr;
}

/// Selects the manipulator that was added last, which plays the path.
void startOnPath(osgGA::KeySwitchMatrixManipulator& manipulators, const osg::AnimationPath& path)
{
    manipulators.selectMatrixManipulator(manipulators.getNumMatrixManipulators() - 1);
    // A screenshot has no events that would move it there.
    if (osg::Matrixd start; path.getMatrix(path.getFirstTime(), start)) manipulators.setByMatrix(start);
}

} // namespace

bool addHandlers(osgViewer::Viewer& viewer, osg::ArgumentParser& arguments)
{
    viewer.addEventHandler(new osgGA::StateSetManipulator(viewer.getCamera()->getOrCreateStateSet()));
    viewer.addEventHandler(new osgViewer::ThreadingHandler);
    viewer.addEventHandler(new osgViewer::WindowSizeHandler);
    viewer.addEventHandler(new osgViewer::RecordCameraPathHandler);
    viewer.addEventHandler(new osgViewer::LODScaleHandler);
    viewer.addEventHandler(new osgViewer::ToggleSyncToVBlankHandler);
    viewer.addEventHandler(new osgViewer::ScreenCaptureHandler);
#ifdef OSG_HAVE_TEXT
    viewer.addEventHandler(new osgViewer::StatsHandler);
    viewer.addEventHandler(new osgViewer::HelpHandler(arguments.getApplicationUsage()));
#endif

    arguments.getApplicationUsage()->addCommandLineOption("--device <name>", "Take events from a plugin's device");
    for (std::string name; arguments.read("--device", name);)
    {
        const osg::ref_ptr<osg::Object> object = osgDB::readRefObjectFile(name);
        auto* device = dynamic_cast<osgGA::Device*>(object.get());
        if (object && !device) OSG_WARN << name << " holds a " << object->className() << ", not a Device" << std::endl;
        if (!device) return false;
        viewer.addDevice(device);
    }
    return true;
}

bool addManipulators(osgViewer::Viewer& viewer, osg::ArgumentParser& arguments)
{
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.addCommandLineOption("-p <file>", "Play a camera path, as the key z records it; up to three");
    usage.addCommandLineOption("--speed <factor>", "How fast the paths are played");

    const osg::ref_ptr<osgGA::KeySwitchMatrixManipulator> manipulators = makeManipulatorSwitch();
    const double speed = readSpeed(arguments);
    const std::string_view pathKeys = "890";
    std::size_t paths = 0;
    for (std::string file; arguments.read("-p", file); ++paths)
    {
        const osg::ref_ptr<osgGA::AnimationPathManipulator> player = readCameraPath(file, speed);
        if (!player) return false;
        if (paths >= pathKeys.size())
            arguments.reportError("-p may be given three times at most");
        else
            manipulators->addMatrixManipulator(pathKeys[paths], "Path", player.get());
        if (paths == 0) startOnPath(*manipulators, *player->getAnimationPath());
    }
    // Left alone, a screenshot frames the scene to suit its own shape.
    if (paths > 0 || arguments.find("--screenshot") <= 0) viewer.setCameraManipulator(manipulators);
    return true;
}
