// One model in two views. A StateSetSwitchNode gives each view other ShaderModes, which are joined with a shared one.
#include <osg/ShaderGenerator>
#include <osg/ShaderMode>
#include <osg/ShapeDrawable>
#include <osg/StateSetSwitchNode>
#include <osgDB/ReadFile>
#include <osgViewer/Viewer>

#include <iostream>

namespace
{

const char* const shading = R"(
#pragma position LIGHT
#pragma input vec3 eyeNormal
#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment main
color.rgb *= 0.2 + 0.8 * abs(normalize(eyeNormal).z);
)";

const char* const stripes = R"(
#pragma input vec4 objectPosition
#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment main
color.rgb *= fract(3.0 * objectPosition.z) < 0.5 ? vec3(1.0, 0.5, 0.1) : vec3(1.0);
)";

const char* const ripple = R"(
#pragma position SOURCE 0.01
#pragma input vec4 objectPosition
#pragma output vec4 objectPosition
#pragma code vertex vars
uniform float osg_SimulationTime;
#pragma code vertex main
objectPosition.x += 0.08 * sin(8.0 * objectPosition.z + 3.0 * osg_SimulationTime);
)";

void addMode(osg::StateSet& state, const std::string& name, const std::string& source)
{
    const osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode(name);
    mode->addSource(source);
    state.setAttribute(mode->createAttribute());
}

osg::ref_ptr<osg::Node> makeScene(osg::Node* model)
{
    const osg::ref_ptr<osg::StateSetSwitchNode> choice = new osg::StateSetSwitchNode(2);
    choice->addChild(model);
    addMode(*choice->getOrCreateSlotStateSet(0), "stripes", stripes);
    addMode(*choice->getOrCreateSlotStateSet(1), "ripple", ripple);

    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(choice);
    addMode(*root->getOrCreateStateSet(), "shading", shading);
    return root;
}

/// A second camera, in the corner of the first one's window.
void addInset(osgViewer::Viewer& viewer, int slot)
{
    const osg::Viewport& whole = *viewer.getCamera()->getViewport();
    const osg::ref_ptr<osg::Camera> inset = new osg::Camera;
    inset->setGraphicsContext(viewer.getCamera()->getGraphicsContext());
    inset->setViewport(0, 0, int(whole.width() / 3), int(whole.height() / 3));
    inset->setClearColor(osg::Vec4(0.1f, 0.1f, 0.1f, 1));
    osg::StateSetSwitchNode::setCameraSlot(*inset, slot);
    viewer.addSlave(inset.get());
}

} // namespace

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    osgViewer::Viewer viewer(arguments);
    osg::ref_ptr<osg::Node> model = osgDB::readRefNodeFiles(arguments);
    if (!model) model = new osg::ShapeDrawable(new osg::Sphere);
    viewer.setSceneData(makeScene(model.get()));

    if (!viewer.getCamera()->getGraphicsContext()) viewer.setUpViewInWindow(50, 50, 800, 600);
    if (!viewer.getCamera()->getGraphicsContext())
    {
        std::cerr << "No window could be opened\n";
        return 1;
    }
    osg::State& state = *viewer.getCamera()->getGraphicsContext()->getState();
    state.setShaderComposer(new osg::ShaderGenerator);
    state.setShaderCompositionEnabled(true);

    osg::StateSetSwitchNode::setCameraSlot(*viewer.getCamera(), 0);
    addInset(viewer, 1);
    return viewer.run();
}
