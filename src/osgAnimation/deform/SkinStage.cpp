#include "SkinStage.h"

namespace osgAnimation
{
SkinStage::SkinStage(Skin& skin)
    : ShaderStage(Skinning, skin.weights().groupOfVertex.size() + skin.weights().all.size(),
                  1 + 3 * skin.palette().size()),
      _skin(&skin)
{
    const skinning::Weights& weights = skin.weights();
    const std::size_t vertexCount = weights.groupOfVertex.size();
    auto entry = _fixed.edit().begin();
    for (const std::uint32_t group : weights.groupOfVertex)
        *entry++ = {float(vertexCount + weights.groupStarts[group]), float(weights.ofGroup(group).size()), 0, 0};
    for (const skinning::Weight& weight : weights.all) *entry++ = {float(weight.bone), weight.share, 0, 0};
}

void SkinStage::takePalette(bool posesNormals)
{
    auto entry = _moving.edit().begin();
    *entry++ = {1, float(posesNormals), 0, 0};
    for (const skinning::Affine& bone : _skin->palette())
        for (int axis = 0; axis < 3; ++axis) *entry++ = {bone.x[axis], bone.y[axis], bone.z[axis], bone.origin[axis]};
}

osg::BoundingBox SkinStage::posedBound(const osg::Array* restPositions, const osg::BoundingBox& reach)
{
    const std::span<const skinning::Affine> palette = _skin->palette();
    if (ArrayStamp stamp(restPositions); stamp != _measuredPositions)
    {
        _boxesOfBones = skinning::boxesOfBones(_skin->weights(), palette.size(), pointsOf(restPositions));
        _measuredPositions = std::move(stamp);
    }
    // A vertex lies between the places to which its bones would each take it.
    osg::BoundingBox bound;
    for (std::size_t i = 0; i < _boxesOfBones.size(); ++i)
        if (const osg::BoundingBox& box = _boxesOfBones[i]; box.valid())
            bound.expandBy(skinning::moved({box._min + reach._min, box._max + reach._max}, palette[i]));
    return bound;
}

void SkinStage::deform(Points positions, Points normals) const
{
    if (positions.size() != _skin->weights().groupOfVertex.size()) return;
    skinning::pose(_skin->weights(), _skin->palette(), {positions, normals}, positions.data(), normals.data());
}
} // namespace osgAnimation
