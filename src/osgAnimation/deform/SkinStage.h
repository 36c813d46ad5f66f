#pragma once

#include "ShaderStage.h"
#include "Skin.h"

namespace osgAnimation
{
/// The tables of skin.glsl.
class SkinStage : public ShaderStage
{
public:
    explicit SkinStage(Skin& skin);

    Skin& skin() const { return *_skin; }

    /// Copies the skin's palette into the table.
    void takePalette(bool posesNormals);

    /// A box around the pose, found without posing a vertex. `reach` holds how far a morph may have moved each of them.
    osg::BoundingBox posedBound(const osg::Array* restPositions, const osg::BoundingBox& reach);

    void deform(Points positions, Points normals) const override;

private:
    osg::ref_ptr<Skin> _skin;
    ArrayStamp _measuredPositions;
    std::vector<osg::BoundingBox> _boxesOfBones;
};
} // namespace osgAnimation
