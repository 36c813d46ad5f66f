#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/RayIntersector>

#include "osg/geometry/ArrayReading.h"

#include <osg/Geometry>
#include <osg/TexMat>
#include <osg/TextureRectangle>

namespace osgUtil
{
namespace
{

/// The attribute of texture unit 0 that is nearest to the drawable.
template<class Attribute, class Intersection>
Attribute* nearestOnUnitZero(const Intersection& hit, osg::StateAttribute::Type type)
{
    const auto attributeOf = [type](osg::Node& node) {
        osg::StateSet* state = node.getStateSet();
        return state ? dynamic_cast<Attribute*>(state->getTextureAttribute(0, type)) : nullptr;
    };
    Attribute* found = attributeOf(*hit.drawable);
    for (auto node = hit.nodePath.rbegin(); !found && node != hit.nodePath.rend(); ++node) found = attributeOf(**node);
    return found;
}

osg::Vec3 applyTexMat(const osg::TexMat& texMat, const osg::Texture* texture, const osg::Vec3& coordinates)
{
    const osg::Vec4d moved = osg::Vec4d(coordinates, 1) * texMat.getMatrix();
    osg::Vec3 result = osg::Vec3d(moved.x(), moved.y(), moved.z());
    if (texMat.getScaleByTextureRectangleSize() && dynamic_cast<const osg::TextureRectangle*>(texture))
    {
        // The texture learns its size only when it is first drawn.
        const osg::Image* image = texture->getImage(0);
        result.x() *= float(image ? image->s() : texture->getTextureWidth());
        result.y() *= float(image ? image->t() : texture->getTextureHeight());
    }
    return result;
}

template<class Intersection> osg::Texture* lookUpTexture(const Intersection& hit, osg::Vec3& tc)
{
    const osg::Geometry* geometry = hit.drawable ? hit.drawable->asGeometry() : nullptr;
    const osg::Array* coordinates = geometry ? geometry->getTexCoordArray(0) : nullptr;
    if (!coordinates || hit.indexList.empty() || hit.indexList.size() != hit.ratioList.size()) return nullptr;

    osg::Vec4d sum;
    for (std::size_t k = 0; k < hit.indexList.size(); ++k)
        sum +=
            osg::Vec4d(osg::readAsVec4(coordinates, hit.indexList[k], coordinates->getNormalize())) * hit.ratioList[k];
    tc = osg::Vec3d(sum.x(), sum.y(), sum.z());

    auto* texture = nearestOnUnitZero<osg::Texture>(hit, osg::StateAttribute::TEXTURE);
    if (const auto* texMat = nearestOnUnitZero<osg::TexMat>(hit, osg::StateAttribute::TEXMAT))
        tc = applyTexMat(*texMat, texture, tc);
    return texture;
}

} // namespace

osg::Texture* LineSegmentIntersector::Intersection::getTextureLookUp(osg::Vec3& tc) const
{
    return lookUpTexture(*this, tc);
}

osg::Texture* RayIntersector::Intersection::getTextureLookUp(osg::Vec3& tc) const { return lookUpTexture(*this, tc); }

} // namespace osgUtil
