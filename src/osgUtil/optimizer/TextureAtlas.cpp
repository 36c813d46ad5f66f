// TEXTURE_ATLAS_BUILDER.
#include <osgUtil/Optimizer>

#include "ArrayBaker.h"
#include "TextureUses.h"

#include <osg/TexMat>

namespace osgUtil
{
namespace passes
{
namespace
{

/// The builder refuses a texture that repeats. These are only read within one tile, so a clamped twin stands in.
osg::ref_ptr<osg::Texture2D> withoutRepeat(osg::Texture2D& texture)
{
    osg::ref_ptr<osg::Texture2D> clamped = &texture;
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
    {
        if (texture.getWrap(axis) != osg::Texture::REPEAT && texture.getWrap(axis) != osg::Texture::MIRROR) continue;
        if (clamped == &texture) clamped = new osg::Texture2D(texture);
        clamped->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
    }
    return clamped;
}

void moveIntoAtlas(const TextureUse& use, osg::Texture2D& atlas, const osg::Matrix& matrix, ArrayBaker& arrays)
{
    const osg::ref_ptr<osg::TexMat> texMat = use.needsMatrix ? new osg::TexMat(matrix) : nullptr;
    for (osg::StateSet* holder : use.holders)
    {
        const unsigned flags = holder->getTextureAttributePair(use.unit, osg::StateAttribute::TEXTURE)->second;
        holder->setTextureAttribute(use.unit, &atlas, flags);
        if (texMat) holder->setTextureAttribute(use.unit, texMat, flags);
    }
    if (texMat) return;
    for (osg::Geometry* user : use.users)
    {
        osg::Array* moved = arrays.bake(*user->getTexCoordArray(use.unit), ArrayBaker::Meaning::TexCoords, matrix);
        user->setTexCoordArray(use.unit, moved, moved->getBinding());
    }
}

void buildAtlasesFor(const std::vector<TextureUse>& uses, Optimizer::TextureAtlasBuilder& builder)
{
    std::vector<osg::ref_ptr<osg::Texture2D>> sources;
    sources.reserve(uses.size());
    for (const TextureUse& use : uses) builder.addSource(sources.emplace_back(withoutRepeat(*use.texture)).get());
    builder.buildAtlas();

    ArrayBaker arrays;
    for (std::size_t i = 0; i < uses.size(); ++i)
        if (osg::Texture2D* atlas = builder.getTextureAtlas(sources[i].get()))
            moveIntoAtlas(uses[i], *atlas, builder.getTextureMatrix(sources[i].get()), arrays);
}

} // namespace
} // namespace passes

Optimizer::TextureAtlasVisitor::TextureAtlasVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, TEXTURE_ATLAS_BUILDER)
{}

void Optimizer::TextureAtlasVisitor::reset()
{
    _found.clear();
    _builder.reset();
}

void Optimizer::TextureAtlasVisitor::apply(osg::Node& node) { _found.push_back(&node); }

void Optimizer::TextureAtlasVisitor::optimize()
{
    for (osg::Node* root : std::exchange(_found, {}))
    {
        _builder.reset();
        passes::buildAtlasesFor(passes::findMovableTextures(*root, *this), _builder);
    }
}

} // namespace osgUtil
