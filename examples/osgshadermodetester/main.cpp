// One scene and one camera, drawn by generated shaders on the left and by the driver's own fixed function on the right.
#include "Hud.h"
#include "SelfTest.h"
#include "Specimens.h"
#include "SplitView.h"

#include <osg/ShaderGenerator>
#include <osg/StandardModes>
#include <osg/Switch>
#include <osgDB/ReadFile>
#include <osgGA/TrackballManipulator>
#include <osgViewer/Screenshot>

#include <iostream>

namespace tester
{
namespace
{
using osg::DisplaySettings;

class PrintNewPrograms : public osg::GraphicsOperation
{
public:
    PrintNewPrograms() : GraphicsOperation("print new programs", false) {}

    void operator()(osg::GraphicsContext* context) override
    {
        if (auto* generator = dynamic_cast<osg::ShaderGenerator*>(context->getState()->getShaderComposer()))
            generator->setDumpStream(&std::cout);
    }
};

/// The native back end cannot show these, so they change only the left view.
Parameter& addDebugViews(Tweaker& tweaker, osg::Camera& left, Parameter& generation)
{
    const std::vector<osg::ref_ptr<osg::ShaderAttribute>> views = {
        osg::modes::depthView(3, 5), osg::modes::normalView(), osg::modes::lightView(), osg::modes::texCoordView(0)};
    const Tweaker::Choices choices = {
        {"none", -1}, {"depth", 0}, {"normals", 1}, {"light only", 2}, {"texture coordinates", 3}};
    const Section whileGenerating(generation);
    return tweaker.addChoice("debug view", choices, [views, state = left.getOrCreateStateSet()](int index) {
        for (const osg::ref_ptr<osg::ShaderAttribute>& view : views) state->removeAttribute(view);
        if (index >= 0) state->setAttribute(views[index]);
    });
}

/// Files on the command line come before our own models.
void addModels(Tweaker& tweaker, osg::Group& scene, osg::ArgumentParser& arguments)
{
    auto* models = new osg::Switch;
    scene.addChild(models);
    Tweaker::Choices choices;
    const auto add = [&](const std::string& name, osg::Node* model) {
        choices.push_back({name, int(models->getNumChildren())});
        models->addChild(model);
    };
    for (int i = 1; i < arguments.argc(); ++i)
    {
        // The viewer has taken its options, which leaves only this one with a value.
        if (arguments.isOption(i) || arguments.match(i - 1, "--screenshot")) continue;
        if (const osg::ref_ptr<osg::Node> model = osgDB::readRefNodeFile(arguments[i]))
            add(arguments[i], fitToUnitSphere(model));
        else
            arguments.reportError(std::string("cannot read a model from ") + arguments[i]);
    }
    add("knot", makeKnot());
    add("ball", makeBall());
    add("ribbon", makeRibbon());
    tweaker.addChoice("model", choices, [models](int index) { models->setSingleChildOn(index); });
}

osg::ref_ptr<osg::Group> makeScene(Tweaker& tweaker, osg::ArgumentParser& arguments)
{
    osg::ref_ptr<osg::Group> scene = new osg::Group;
    addModels(tweaker, *scene, arguments);
    addLighting(tweaker, *scene);
    addTextureUnit(tweaker, *scene, 0);
    addTextureUnit(tweaker, *scene, 1);
    addFog(tweaker, *scene);
    addClipPlanes(tweaker, *scene);
    addAlphaTest(tweaker, *scene);
    return scene;
}

void setUpCamera(osgViewer::Viewer& viewer)
{
    DisplaySettings& settings = *DisplaySettings::instance();
    if (settings.getContextProfile() != DisplaySettings::DEFAULT_CONTEXT &&
        settings.getContextProfile() != DisplaySettings::COMPATIBILITY_CONTEXT)
        OSG_NOTICE << "Using a compatibility context: no other has the native pipeline" << std::endl;
    settings.setContextProfile(DisplaySettings::COMPATIBILITY_CONTEXT);

    // Keys change the state between frames, which no draw thread may then be reading.
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setLightingMode(osg::View::NO_LIGHT);
    osg::Camera& camera = *viewer.getCamera();
    camera.setClearColor({0.09f, 0.1f, 0.14f, 1});

    // The model sits low and to the right, clear of the list.
    const osg::Matrix& lens = camera.getProjectionMatrix();
    camera.setProjectionMatrix(osg::Matrix::perspective(36, lens(1, 1) / lens(0, 0), 1, 10) *
                               osg::Matrix::translate(0.12, -0.3, 0));

    const osg::ref_ptr<osgGA::TrackballManipulator> trackball = new osgGA::TrackballManipulator;
    trackball->setHomePosition({0.3, -3.2, 2.3}, {0, 0, 0}, {0, 0, 1});
    viewer.setCameraManipulator(trackball);
}

int run(osg::ArgumentParser& arguments)
{
    const bool selfTest = arguments.read("--self-test"), showList = arguments.read("--hud");
    osgViewer::Viewer viewer(arguments);
    setUpCamera(viewer);
    osg::Camera& left = addPane(viewer, {0, 0.5}, DisplaySettings::COMPOSED_PIPELINE);
    addPane(viewer, {0.5, 0.5}, DisplaySettings::NATIVE_PIPELINE);

    const osg::ref_ptr<Tweaker> tweaker = new Tweaker;
    Parameter& generation = tweaker->addSwitch("generate shaders", true, [&left](bool on) {
        left.getDisplaySettings()->setPipeline(on ? DisplaySettings::COMPOSED_PIPELINE
                                                  : DisplaySettings::NATIVE_PIPELINE);
    });
    Parameter& debugView = addDebugViews(*tweaker, left, generation);
    viewer.setSceneData(makeScene(*tweaker, arguments));

    if (selfTest)
    {
        // It starts from the last model, the ribbon, because two-sided lighting changes only an open surface.
        tweaker->findParameter("model")->step(0, -1);
        arguments.reportRemainingOptionsAsUnrecognized();
        arguments.writeErrorMessages(std::cerr);
        return !arguments.errors() && runSelfTest(viewer, *tweaker, generation, debugView) ? EXIT_SUCCESS
                                                                                           : EXIT_FAILURE;
    }

    tweaker->setVisible(showList);
    viewer.addEventHandler(tweaker);
    viewer.setRealizeOperation(new PrintNewPrograms);
    addHud(viewer, *tweaker, generation);
    return osgViewer::runOrScreenshot(viewer, arguments);
}
} // namespace
} // namespace tester

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.setCommandLineUsage("osgshadermodetester [options] [model files]");
    usage.setDescription("Compares generated shaders with native OpenGL, and prints each new program. Press u.");
    usage.addCommandLineOption("--hud", "Start with the parameters showing");
    usage.addCommandLineOption("--self-test", "Compare the two views for every parameter, off screen");
    return tester::run(arguments);
}
