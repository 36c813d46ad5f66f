// A scene written for fixed-function OpenGL: lights, materials, textures, generated texture coordinates, fog and
// quad strips. It asks for a core profile, which has none of those, unless --profile says otherwise.
#include "Temple.h"
#include "Textures.h"

#include <osgGA/OrbitManipulator>
#include <osgGA/StateSetManipulator>
#include <osgViewer/Screenshot>

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    arguments.getApplicationUsage()->setCommandLineUsage("osgdemo [options]");
    arguments.getApplicationUsage()->setDescription("Shows a fixed-function scene. Drag to turn it; Escape quits.");

    osg::DisplaySettings& settings = *osg::DisplaySettings::instance();
    if (settings.getContextProfile() == osg::DisplaySettings::DEFAULT_CONTEXT)
        settings.setContextProfile(osg::DisplaySettings::CORE_CONTEXT);
    settings.setNumMultiSamples(4);

    osgViewer::Viewer viewer(arguments);
    osg::Camera& camera = *viewer.getCamera();
    double fieldOfView, aspect, zNear, zFar;
    camera.getProjectionMatrixAsPerspective(fieldOfView, aspect, zNear, zFar);
    camera.setProjectionMatrixAsPerspective(40, aspect, zNear, zFar);
    camera.setClearColor(demo::haze);

    const osg::ref_ptr<osgGA::OrbitManipulator> orbit = new osgGA::OrbitManipulator;
    orbit->setHomePosition({0.9, -17.5, 2.9}, {0, 0, 2.5}, {0, 0, 1});
    orbit->setMinimumDistance(2.0);
    viewer.setCameraManipulator(orbit);
    viewer.addEventHandler(new osgGA::StateSetManipulator(camera.getOrCreateStateSet()));
    viewer.setSceneData(demo::makeTemple());
    return osgViewer::runOrScreenshot(viewer, arguments);
}
