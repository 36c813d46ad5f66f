#include <osgUtil/UpdateVisitor>

#include <osg/StateSetSwitchNode>

namespace osgUtil
{
namespace
{

void continueUpdate(osg::Node& node, osg::NodeVisitor& visitor)
{
    // A callback may remove itself from the node.
    if (const osg::ref_ptr<osg::Callback> callback = node.getUpdateCallback())
        callback->run(&node, &visitor);
    else if (node.getNumChildrenRequiringUpdateTraversal() != 0)
        visitor.traverse(node);
}

} // namespace

UpdateVisitor::UpdateVisitor() : osg::NodeVisitor(UPDATE_VISITOR, TRAVERSE_ALL_CHILDREN) {}

UpdateVisitor::~UpdateVisitor() = default;

void UpdateVisitor::handle_callbacks(osg::StateSet* stateset)
{
    if (!stateset || !stateset->requiresUpdateTraversal()) return;
    stateset->runUpdateCallbacks(this);
}

void UpdateVisitor::handle_callbacks_and_traverse(osg::Node& node)
{
    handle_callbacks(node.getStateSet());
    continueUpdate(node, *this);
}

void UpdateVisitor::apply(osg::StateSetSwitchNode& node)
{
    node.runSlotUpdateCallbacks(*this);
    apply(static_cast<osg::Group&>(node));
}

void UpdateVisitor::apply(osg::Drawable& drawable)
{
    handle_callbacks(drawable.getStateSet());
    const osg::ref_ptr<osg::Callback> callback = drawable.getUpdateCallback();
    if (!callback) return;

    // A class that derives from both kinds is called as each.
    osg::DrawableUpdateCallback* forDrawable = callback->asDrawableUpdateCallback();
    osg::NodeCallback* forNode = callback->asNodeCallback();
    if (forDrawable && forNode)
    {
        forDrawable->update(this, &drawable);
        (*forNode)(&drawable, this);
    }
    else
        callback->run(&drawable, this);
}

} // namespace osgUtil
