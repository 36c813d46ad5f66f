#include <osgUtil/GLObjectsVisitor>

#include <osg/Camera>
#include <osg/GraphicsContext>
#include <osg/StateSetSwitchNode>

namespace osgUtil
{

GLObjectsVisitor::GLObjectsVisitor(Mode mode) : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _mode(mode) {}

void GLObjectsVisitor::reset()
{
    _stateSetAppliedSet.clear();
    _drawablesAppliedSet.clear();
}

void GLObjectsVisitor::apply(osg::Node& node)
{
    if (osg::StateSet* stateset = node.getStateSet()) apply(*stateset);
    traverse(node);
}

void GLObjectsVisitor::apply(osg::StateSetSwitchNode& node)
{
    for (unsigned int slot = 0; slot < node.getNumSlots(); ++slot)
        if (osg::StateSet* stateset = node.getSlotStateSet(slot)) apply(*stateset);
    apply(static_cast<osg::Group&>(node));
}

void GLObjectsVisitor::apply(osg::Drawable& drawable)
{
    if (!_drawablesAppliedSet.insert(&drawable).second) return;
    if (osg::StateSet* stateset = drawable.getStateSet()) apply(*stateset);

    if (_mode & (SWITCH_ON_DISPLAY_LISTS | SWITCH_OFF_DISPLAY_LISTS))
        drawable.setUseDisplayList(_mode & SWITCH_ON_DISPLAY_LISTS);
    if (_mode & (SWITCH_ON_VERTEX_BUFFER_OBJECTS | SWITCH_OFF_VERTEX_BUFFER_OBJECTS))
        drawable.setUseVertexBufferObjects(!(_mode & SWITCH_OFF_VERTEX_BUFFER_OBJECTS));

    const bool keepsGLObjects = drawable.getUseDisplayList() || drawable.getUseVertexBufferObjects();
    if ((_mode & COMPILE_DISPLAY_LISTS) && getState() && keepsGLObjects)
    {
        drawable.compileGLObjects(_renderInfo);
        if (_checkGLErrors == osg::State::ONCE_PER_ATTRIBUTE)
            getState()->checkGLErrors("after compiling drawable ", drawable.getName().c_str());
    }
    if (_mode & RELEASE_DISPLAY_LISTS) drawable.releaseGLObjects(getState());
}

void GLObjectsVisitor::apply(osg::StateSet& stateset)
{
    if (!_stateSetAppliedSet.insert(&stateset).second) return;

    osg::State* state = getState();
    if (state && (_mode & COMPILE_STATE_ATTRIBUTES))
    {
        stateset.compileGLObjects(*state);
        if (_checkGLErrors == osg::State::ONCE_PER_ATTRIBUTE)
            state->checkGLErrors("after compiling StateSet ", stateset.getName().c_str());
    }
    if (_mode & RELEASE_STATE_ATTRIBUTES) stateset.releaseGLObjects(state);
    if (state && (_mode & CHECK_BLACK_LISTED_MODES)) stateset.checkValidityOfAssociatedModes(*state);
}

void GLObjectsVisitor::compile(osg::Node& node)
{
    if (!getState()) return;
    reset();
    node.accept(*this);
    if (_checkGLErrors != osg::State::NEVER_CHECK_GL_ERRORS)
        getState()->checkGLErrors("after compiling node ", node.getName().c_str());
}

GLObjectsOperation::GLObjectsOperation(GLObjectsVisitor::Mode mode) : GLObjectsOperation(nullptr, mode) {}

GLObjectsOperation::GLObjectsOperation(osg::Node* subgraph, GLObjectsVisitor::Mode mode)
    : osg::GraphicsOperation("GLObjectOperation", false), _subgraph(subgraph), _mode(mode)
{}

void GLObjectsOperation::operator()(osg::GraphicsContext* context)
{
    context->getState()->initializeExtensionProcs();
    GLObjectsVisitor visitor(_mode);
    visitor.setState(context->getState());
    if (_subgraph) return _subgraph->accept(visitor);
    for (osg::Camera* camera : context->getCameras()) camera->accept(visitor);
}

} // namespace osgUtil
