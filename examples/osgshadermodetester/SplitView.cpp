#include "SplitView.h"

namespace tester
{
namespace
{
/// The master's context is not known until a window opens or a screenshot is taken, and its size may change.
class FollowMaster : public osg::View::Slave::UpdateSlaveCallback
{
public:
    explicit FollowMaster(Columns columns) : _columns(columns) {}

    void updateSlave(osg::View& view, osg::View::Slave& slave) override
    {
        osg::Camera &master = *view.getCamera(), &pane = *slave._camera;
        pane.setGraphicsContext(master.getGraphicsContext());
        const osg::Viewport* whole = master.getViewport();
        if (!whole) return;

        const int width = int(whole->width() * _columns.width), height = int(whole->height());
        pane.setViewport(int(whole->x() + whole->width() * _columns.left), int(whole->y()), width, height);
        slave._projectionOffset.makeScale(1 / _columns.width, 1, 1);
        slave.updateSlaveImplementation(view);
        if (!slave._useMastersSceneData) pane.setProjectionMatrixAsOrtho2D(0, width, -height, 0);
    }

private:
    Columns _columns;
};
} // namespace

osg::Camera& addPane(osgViewer::Viewer& viewer, Columns columns, osg::DisplaySettings::Pipeline pipeline,
                     osg::Node* overlay)
{
    // The master only clears and takes the events.
    viewer.getCamera()->setCullMask(0);

    auto* pane = new osg::Camera;
    pane->setCullMask(~0u);
    pane->setClearMask(overlay ? GL_DEPTH_BUFFER_BIT : 0);
    pane->setAllowEventFocus(false);
    pane->setRenderOrder(osg::Camera::POST_RENDER, int(viewer.getNumSlaves()));
    pane->setDisplaySettings(new osg::DisplaySettings(*osg::DisplaySettings::instance()));
    pane->getDisplaySettings()->setPipeline(pipeline);
    if (overlay)
    {
        pane->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
        pane->addChild(overlay);
    }
    viewer.addSlave(pane, !overlay);
    viewer.getSlave(viewer.getNumSlaves() - 1)._updateSlaveCallback = new FollowMaster(columns);
    return *pane;
}

} // namespace tester
