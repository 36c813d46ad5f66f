#include <osgUtil/IncrementalCompileOperation>

#include <osg/StateSetSwitchNode>

#include <mutex>

namespace osgUtil
{

StateToCompile::StateToCompile(GLObjectsVisitor::Mode mode, osg::Object* markerObject)
    : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _mode(mode), _markerObject(markerObject)
{}

/// Marks the object, and returns false if an earlier visitor has.
bool StateToCompile::claim(osg::Object& object) const
{
    if (!_markerObject) return true;
    // Subgraphs that different threads have loaded may share the object.
    static std::mutex marking;
    const std::lock_guard lock(marking);
    if (const osg::Referenced* present = object.getUserData()) return present != _markerObject.get();
    object.setUserData(_markerObject.get());
    return true;
}

void StateToCompile::apply(osg::Node& node)
{
    if (osg::StateSet* stateset = node.getStateSet()) apply(*stateset);
    traverse(node);
}

void StateToCompile::apply(osg::StateSetSwitchNode& node)
{
    for (unsigned int slot = 0; slot < node.getNumSlots(); ++slot)
        if (osg::StateSet* stateset = node.getSlotStateSet(slot)) apply(*stateset);
    apply(static_cast<osg::Group&>(node));
}

void StateToCompile::apply(osg::Drawable& drawable)
{
    using Visitor = GLObjectsVisitor;
    if (!_drawablesHandled.insert(&drawable).second || !claim(drawable)) return;
    if (osg::StateSet* stateset = drawable.getStateSet()) apply(*stateset);

    if (_mode & (Visitor::SWITCH_ON_DISPLAY_LISTS | Visitor::SWITCH_OFF_DISPLAY_LISTS))
        drawable.setUseDisplayList(_mode & Visitor::SWITCH_ON_DISPLAY_LISTS);
    if (_mode & (Visitor::SWITCH_ON_VERTEX_BUFFER_OBJECTS | Visitor::SWITCH_OFF_VERTEX_BUFFER_OBJECTS))
        drawable.setUseVertexBufferObjects(!(_mode & Visitor::SWITCH_OFF_VERTEX_BUFFER_OBJECTS));

    const bool keepsGLObjects = drawable.getUseDisplayList() || drawable.getUseVertexBufferObjects();
    if ((_mode & Visitor::COMPILE_DISPLAY_LISTS) && keepsGLObjects) _drawables.insert(&drawable);
}

void StateToCompile::apply(osg::StateSet& stateset)
{
    if (!_statesetsHandled.insert(&stateset).second || !(_mode & GLObjectsVisitor::COMPILE_STATE_ATTRIBUTES)) return;

    auto* program = dynamic_cast<osg::Program*>(stateset.getAttribute(osg::StateAttribute::PROGRAM));
    if (program && claim(*program)) _programs.insert(program);
    for (unsigned int unit = 0; unit < stateset.getNumTextureAttributeLists(); ++unit)
    {
        osg::StateAttribute* attribute = stateset.getTextureAttribute(unit, osg::StateAttribute::TEXTURE);
        if (attribute && attribute->asTexture()) apply(*attribute->asTexture());
    }
}

void StateToCompile::apply(osg::Texture& texture)
{
    if (!claim(texture)) return;
    _textures.insert(&texture);
    for (unsigned int i = 0; _assignPBOToImages && i < texture.getNumImages(); ++i)
    {
        osg::Image* image = texture.getImage(i);
        if (!image || image->getPixelBufferObject()) continue;
        if (!_pbo) _pbo = new osg::PixelBufferObject;
        image->setPixelBufferObject(_pbo.get());
    }
}

} // namespace osgUtil
