#pragma once

#include "Morphing.h"
#include "ShaderStage.h"

namespace osgAnimation
{
/// The tables of morph.glsl.
class MorphStage : public ShaderStage
{
public:
    explicit MorphStage(const MorphGeometry& morph);

    /// False once anything but the weights has changed.
    bool fits(const MorphGeometry& morph) const { return Recipe(morph) == _recipe; }
    void takeWeights(const MorphGeometry& morph);

    /// For each target and vertex, the change of position and then that of the normal.
    std::span<const osg::Vec4> changes() const { return _fixed.entries(); }
    /// A box around all the changes of position that the weights make.
    const osg::BoundingBox& reach() const { return _reach; }
    osg::BoundingBox posedBound() const { return {_restBound._min + _reach._min, _restBound._max + _reach._max}; }

    void deform(Points positions, Points normals) const override;

private:
    struct Recipe
    {
        explicit Recipe(const MorphGeometry& morph);
        bool operator==(const Recipe&) const = default;

        std::vector<ArrayStamp> arrays;
        MorphGeometry::Method method;
        bool morphsNormals;
    };

    Recipe _recipe;
    std::size_t _vertexCount;
    osg::BoundingBox _restBound, _reach;
    std::vector<osg::BoundingBox> _reachOfTargets;
};
} // namespace osgAnimation
