#include "Stage.h"

#include <osgGA/OrbitManipulator>
#include <osgGA/StateSetManipulator>

namespace demo
{
Stage::Stage(int* argc, char** argv, const std::string& description) : _arguments(argc, argv)
{
    _arguments.getApplicationUsage()->setCommandLineUsage(_arguments.getApplicationName() + " [options]");
    _arguments.getApplicationUsage()->setDescription(description + " Drag to turn the scene; Escape quits.");

    osg::DisplaySettings& settings = *osg::DisplaySettings::instance();
    if (settings.getContextProfile() == osg::DisplaySettings::DEFAULT_CONTEXT)
        settings.setContextProfile(osg::DisplaySettings::CORE_CONTEXT);
    settings.setNumMultiSamples(4);
    _viewer = new osgViewer::Viewer(_arguments);
}

int Stage::show(osg::Node* scene, const osg::Vec4& background)
{
    osg::Camera& camera = *_viewer->getCamera();
    double fieldOfView, aspect, zNear, zFar;
    camera.getProjectionMatrixAsPerspective(fieldOfView, aspect, zNear, zFar);
    camera.setProjectionMatrixAsPerspective(40, aspect, zNear, zFar);
    camera.setClearColor(background);

    const osg::ref_ptr<osgGA::OrbitManipulator> orbit = new osgGA::OrbitManipulator;
    orbit->setHomePosition({0.9, -17.5, 2.9}, {0, 0, 2.5}, {0, 0, 1});
    orbit->setMinimumDistance(2.0);
    _viewer->setCameraManipulator(orbit);
    _viewer->addEventHandler(new osgGA::StateSetManipulator(camera.getOrCreateStateSet()));
    _viewer->setSceneData(scene);
    return osgViewer::runOrScreenshot(*_viewer, _arguments);
}
} // namespace demo
