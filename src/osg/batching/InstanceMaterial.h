#pragma once

#include "osg/culling/FastPaths.h"

#include <osg/Material>

namespace osg::batching
{
/// A Material as an instance carries it, in place of the texture coordinates of units 4 to 7.
struct InstanceMaterial
{
    static constexpr unsigned firstUnit = 4;

    // A lit colour takes its alpha from the diffuse term alone, which leaves room for the shininess.
    InstanceMaterial(const Material& material, const Vec4f& currentColor)
        : ambientAndShininess(material.getAmbient(Material::FRONT)), diffuse(material.getDiffuse(Material::FRONT)),
          specular(material.getSpecular(Material::FRONT)), emission(material.getEmission(Material::FRONT)),
          color(currentColor)
    {
        ambientAndShininess.w() = material.getShininess(Material::FRONT);
    }

    Vec4f ambientAndShininess, diffuse, specular, emission;
    Vec4f color; ///< for a mesh that has none
};

/// False for a subclass, a Material with a shader of its own, or one whose faces differ.
inline bool fitsInInstance(const StateAttribute& attribute)
{
    if (!isExactly<Material>(attribute) || attribute.getOwnShaderComponent()) return false;
    const auto& m = static_cast<const Material&>(attribute);
    constexpr Material::Face front = Material::FRONT, back = Material::BACK;
    return (m.getAmbientFrontAndBack() || m.getAmbient(front) == m.getAmbient(back)) &&
           (m.getDiffuseFrontAndBack() || m.getDiffuse(front) == m.getDiffuse(back)) &&
           (m.getSpecularFrontAndBack() || m.getSpecular(front) == m.getSpecular(back)) &&
           (m.getEmissionFrontAndBack() || m.getEmission(front) == m.getEmission(back)) &&
           (m.getShininessFrontAndBack() || m.getShininess(front) == m.getShininess(back));
}

/// The colour that applying the Material makes current.
inline const Vec4f& currentColorOf(const Material& material)
{
    switch (material.getColorMode())
    {
    case Material::AMBIENT: return material.getAmbient(Material::FRONT);
    case Material::SPECULAR: return material.getSpecular(Material::FRONT);
    case Material::EMISSION: return material.getEmission(Material::FRONT);
    default: return material.getDiffuse(Material::FRONT);
    }
}
} // namespace osg::batching
