// One unchanged scene through four sensors, each a camera with one attribute.
#include "Stage.h"
#include "Temple.h"
#include "Textures.h"

#include <osg/StandardModes>

namespace
{
/// Keeps a camera in one quarter of the main camera's viewport.
struct Quarter : osg::NodeCallback
{
    Quarter(const osg::Camera& of, int at) : whole(of), column(at % 2), row(1 - at / 2) {}
    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
    {
        const double width = whole.getViewport()->width() / 2, height = whole.getViewport()->height() / 2;
        node->asCamera()->setViewport(column * width, row * height, width, height);
        traverse(node, visitor);
    }
    const osg::Camera& whole;
    int column, row;
};

/// Marks whatever stands near the middle as warm, as an application would mark its engines and animals.
struct WarmTheCentre : osg::NodeVisitor
{
    WarmTheCentre() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}
    void apply(osg::Drawable& drawable) override
    {
        const osg::Vec3 centre = drawable.getBound().center() * osg::computeLocalToWorld(getNodePath());
        if (std::hypot(centre.x(), centre.y()) < 1 && drawable.getBound().radius() < 3)
            drawable.getOrCreateStateSet()->addUniform(new osg::Uniform("osg_Temperature", 0.85f));
    }
};
} // namespace

int main(int argc, char** argv)
{
    demo::Stage stage(&argc, argv, "Shows a scene in infrared, in night vision, by depth and by normals.");
    const osg::ref_ptr<osg::Node> temple = demo::makeTemple();
    WarmTheCentre warm;
    temple->accept(warm);

    const osg::ref_ptr<osg::Group> views = new osg::Group;
    for (osg::ShaderAttribute* sensor : {osg::modes::infrared(0.2f), osg::modes::nightVision(2.5f),
                                         osg::modes::depthView(10, 28), osg::modes::normalView()})
    {
        auto* camera = new osg::Camera;
        camera->setRenderOrder(osg::Camera::POST_RENDER);
        camera->addUpdateCallback(new Quarter(*stage.viewer().getCamera(), int(views->getNumChildren())));
        camera->getOrCreateStateSet()->setAttribute(sensor);
        camera->addChild(temple);
        views->addChild(camera);
    }
    stage.viewer().getCamera()->setCullMask(~demo::haloMask);
    return stage.show(views.get(), osg::Vec4(0, 0, 0, 1));
}
