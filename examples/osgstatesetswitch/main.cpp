// One scene, drawn three times a frame with different shaders: mirrored, from under the water, and for the eye.
// Shading.cpp fills the slots of the StateSetSwitchNodes, and Seascape.cpp sets the cull masks that choose among them.
#include "Seascape.h"

#include <osgGA/OrbitManipulator>
#include <osgViewer/Screenshot>

namespace
{
class WaveKeys : public osgGA::GUIEventHandler
{
public:
    explicit WaveKeys(island::Seascape* seascape) : _seascape(seascape) {}

    bool handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter&) override
    {
        using Event = osgGA::GUIEventAdapter;
        const int direction = (event.getKey() == Event::KEY_Up) - (event.getKey() == Event::KEY_Down);
        if (event.getEventType() != Event::KEYDOWN || direction == 0) return false;
        _seascape->setWaveHeight(_seascape->getWaveHeight() + 0.1f * direction);
        return true;
    }

    void getUsage(osg::ApplicationUsage& usage) const override
    {
        usage.addKeyboardMouseBinding("Up, Down", "Raise or lower the waves");
    }

private:
    osg::ref_ptr<island::Seascape> _seascape;
};
} // namespace

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.setCommandLineUsage("osgstatesetswitch [options]");
    usage.setDescription("Shows an island whose shaders depend on the camera. Up and Down change the waves.");
    usage.addCommandLineOption("--waves <metres>", "From 0 to 2. Above 0.8 the water's cameras use simpler shaders");

    osg::DisplaySettings::instance()->setNumMultiSamples(4);
    osgViewer::Viewer viewer(arguments);

    const osg::ref_ptr<island::Seascape> seascape = new island::Seascape;
    float waves = seascape->getWaveHeight();
    arguments.read("--waves", waves);
    if (waves >= 0 && waves <= island::Seascape::highestWaves)
        seascape->setWaveHeight(waves);
    else
        arguments.reportError("--waves takes a height from 0 to 2");

    osg::Camera& camera = *viewer.getCamera();
    const osg::Matrix& lens = camera.getProjectionMatrix();
    camera.setProjectionMatrixAsPerspective(40, lens(1, 1) / lens(0, 0), 2, 20000);
    camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setCullMask(island::Seascape::mainCullMask());

    const osg::ref_ptr<osgGA::OrbitManipulator> orbit = new osgGA::OrbitManipulator;
    orbit->setHomePosition({-38, -222, 21}, {44, 0, 19}, {0, 0, 1});
    viewer.setCameraManipulator(orbit);
    viewer.addEventHandler(new WaveKeys(seascape));
    viewer.setSceneData(seascape);
    return osgViewer::runOrScreenshot(viewer, arguments);
}
