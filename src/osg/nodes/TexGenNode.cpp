#include <osg/TexGenNode>

namespace osg
{

TexGenNode::TexGenNode() : TexGenNode(new TexGen) {}

TexGenNode::TexGenNode(TexGen* texgen) : _texgen(texgen)
{
    getOrCreateStateSet();
    setCullingActive(false);
}

TexGenNode::TexGenNode(const TexGenNode& other, const CopyOp& copyop)
    : Group(other, copyop), _textureUnit(other._textureUnit), _referenceFrame(other._referenceFrame),
      _texgen(dynamic_cast<TexGen*>(copyop(other.getTexGen())))
{}

TexGenNode::~TexGenNode() = default;

} // namespace osg
