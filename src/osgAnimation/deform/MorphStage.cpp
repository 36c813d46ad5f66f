#include "MorphStage.h"

namespace osgAnimation
{
MorphStage::Recipe::Recipe(const MorphGeometry& morph)
    : arrays{ArrayStamp(morph.getVertexSource()), ArrayStamp(morph.getNormalSource())}, method(morph.getMethod()),
      morphsNormals(!restNormalsOf(morph).empty())
{
    for (const MorphGeometry::MorphTarget& target : morph.getMorphTargetList())
    {
        const osg::Geometry* shape = target.getGeometry();
        arrays.emplace_back(shape ? shape->getVertexArray() : nullptr);
        arrays.emplace_back(shape ? shape->getNormalArray() : nullptr);
    }
}

MorphStage::MorphStage(const MorphGeometry& morph)
    : ShaderStage(Morphing, 2 * morph.getMorphTargetList().size() * morph.getVertexSource()->size(),
                  1 + morph.getMorphTargetList().size()),
      _recipe(morph), _vertexCount(morph.getVertexSource()->size()),
      _restBound(boxAround(pointsOf(morph.getVertexSource())))
{
    auto entry = _fixed.edit().begin();
    for (std::size_t target = 0; target < morph.getMorphTargetList().size(); ++target)
    {
        std::vector<osg::Vec3> positions(_vertexCount), normals(_vertexCount);
        addTargetChange(morph, target, 1, positions, _recipe.morphsNormals ? Points(normals) : Points());
        _reachOfTargets.push_back(boxAround(positions));
        for (std::size_t i = 0; i < _vertexCount; ++i)
        {
            *entry++ = {positions[i], 0};
            *entry++ = {normals[i], 0};
        }
    }
}

void MorphStage::takeWeights(const MorphGeometry& morph)
{
    const std::span<osg::Vec4> entries = _moving.edit();
    std::size_t used = 0;
    _reach.set(osg::Vec3(), osg::Vec3());
    for (std::size_t target = 0; target < _reachOfTargets.size(); ++target)
    {
        const float weight = morph.getMorphTargetList()[target].getWeight();
        if (!(std::abs(weight) > 0)) continue;
        entries[++used] = {float(target), weight, 0, 0};
        const osg::BoundingBox& box = _reachOfTargets[target];
        _reach._min += (weight > 0 ? box._min : box._max) * weight;
        _reach._max += (weight > 0 ? box._max : box._min) * weight;
    }
    entries[0] = {float(used), float(_recipe.morphsNormals), float(_vertexCount), 0};
}

void MorphStage::deform(Points positions, Points normals) const
{
    if (positions.size() != _vertexCount) return;
    if (!_recipe.morphsNormals) normals = {};
    const auto asVec3 = [](const osg::Vec4& entry) { return osg::Vec3(entry.x(), entry.y(), entry.z()); };
    for (const osg::Vec4& target : _moving.entries().subspan(1, std::size_t(_moving.entries()[0].x())))
    {
        const std::span<const osg::Vec4> change = changes().subspan(2 * std::size_t(target.x()) * _vertexCount);
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += asVec3(change[2 * i]) * target.y();
        for (std::size_t i = 0; i < normals.size(); ++i) normals[i] += asVec3(change[2 * i + 1]) * target.y();
    }
    for (osg::Vec3& normal : normals) normal.normalize();
}
} // namespace osgAnimation
