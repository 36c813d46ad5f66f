#include <osgUtil/ShaderGen>

#include <osg/Program>

namespace osgUtil
{
ShaderGenVisitor::ShaderGenVisitor() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

void ShaderGenVisitor::assignUberProgram(osg::StateSet* stateSet)
{
    if (stateSet) stateSet->setAttribute(new osg::Program);
}

void ShaderGenVisitor::apply(osg::Node& node)
{
    remapStateSet(node.getStateSet());
    traverse(node);
}

void ShaderGenVisitor::remapStateSet(osg::StateSet* stateSet)
{
    if (!stateSet) return;
    for (const auto& [name, value] : {std::pair("GL_LIGHTING", stateSet->getMode(GL_LIGHTING)),
                                      {"GL_FOG", stateSet->getMode(GL_FOG)},
                                      {"GL_TEXTURE_2D", stateSet->getTextureMode(0, GL_TEXTURE_2D)}})
        if (value != osg::StateAttribute::INHERIT) stateSet->setDefine(name, value);
}
} // namespace osgUtil
