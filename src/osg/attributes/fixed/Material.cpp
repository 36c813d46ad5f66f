#include <osg/Material>

#include "Editing.h"
#include "osg/stateset/Ordering.h"

#include <osg/Notify>
#include <osg/State>

namespace osg
{
namespace
{
/// Returns whether both faces were set.
template<class T> bool setFaces(Material::Face face, T& front, T& back, const T& value)
{
    if (face != Material::BACK) front = value;
    if (face != Material::FRONT) back = value;
    return face == Material::FRONT_AND_BACK;
}

float clampMaterialValue(const char* what, float value, float highest)
{
    if (value >= 0 && value <= highest) return value;
    const float clamped = value > highest ? highest : 0;
    OSG_WARN << "Material: " << what << ' ' << value << " is out of range, so " << clamped << " is used." << std::endl;
    return clamped;
}

/// Returns the new current colour. As in OpenGL, the tracked terms of both faces take it at once.
const Vec4f& startTracking(pipeline::MaterialState& material, Material::ColorMode mode)
{
    pipeline::MaterialFace &front = material.front, &back = material.back;
    material.tracking = mode;
    switch (mode)
    {
    case Material::AMBIENT: return back.ambient = front.ambient;
    case Material::DIFFUSE: return back.diffuse = front.diffuse;
    case Material::SPECULAR: return back.specular = front.specular;
    case Material::EMISSION: return back.emission = front.emission;
    case Material::AMBIENT_AND_DIFFUSE: return front.ambient = back.ambient = back.diffuse = front.diffuse;
    default: material.tracking = 0; return front.diffuse;
    }
}
} // namespace

Material::Material() = default;

Material::Material(const Material& other, const CopyOp& copyop) : StateAttribute(other, copyop) { *this = other; }

Material::~Material() = default;

Material& Material::operator=(const Material& other)
{
    if (this == &other) return *this;
    _colorMode = other._colorMode;
    _ambientFrontAndBack = other._ambientFrontAndBack;
    _diffuseFrontAndBack = other._diffuseFrontAndBack;
    _specularFrontAndBack = other._specularFrontAndBack;
    _emissionFrontAndBack = other._emissionFrontAndBack;
    _shininessFrontAndBack = other._shininessFrontAndBack;
    _ambientFront = other._ambientFront;
    _ambientBack = other._ambientBack;
    _diffuseFront = other._diffuseFront;
    _diffuseBack = other._diffuseBack;
    _specularFront = other._specularFront;
    _specularBack = other._specularBack;
    _emissionFront = other._emissionFront;
    _emissionBack = other._emissionBack;
    _shininessFront = other._shininessFront;
    _shininessBack = other._shininessBack;
    return *this;
}

int Material::compare(const StateAttribute& other) const
{
    return ordering::byMembers(
        *this, other, &Material::_colorMode, &Material::_ambientFrontAndBack, &Material::_diffuseFrontAndBack,
        &Material::_specularFrontAndBack, &Material::_emissionFrontAndBack, &Material::_shininessFrontAndBack,
        &Material::_ambientFront, &Material::_ambientBack, &Material::_diffuseFront, &Material::_diffuseBack,
        &Material::_specularFront, &Material::_specularBack, &Material::_emissionFront, &Material::_emissionBack,
        &Material::_shininessFront, &Material::_shininessBack);
}

void Material::setAmbient(Face face, const Vec4& color)
{
    _ambientFrontAndBack = setFaces(face, _ambientFront, _ambientBack, color);
}

void Material::setDiffuse(Face face, const Vec4& color)
{
    _diffuseFrontAndBack = setFaces(face, _diffuseFront, _diffuseBack, color);
}

void Material::setSpecular(Face face, const Vec4& color)
{
    _specularFrontAndBack = setFaces(face, _specularFront, _specularBack, color);
}

void Material::setEmission(Face face, const Vec4& color)
{
    _emissionFrontAndBack = setFaces(face, _emissionFront, _emissionBack, color);
}

void Material::setShininess(Face face, float shininess)
{
    _shininessFrontAndBack =
        setFaces(face, _shininessFront, _shininessBack, clampMaterialValue("shininess", shininess, 128));
}

void Material::setAlpha(Face face, float alpha)
{
    alpha = clampMaterialValue("alpha", alpha, 1);
    setFaces(face, _ambientFront.a(), _ambientBack.a(), alpha);
    setFaces(face, _diffuseFront.a(), _diffuseBack.a(), alpha);
    setFaces(face, _specularFront.a(), _specularBack.a(), alpha);
    setFaces(face, _emissionFront.a(), _emissionBack.a(), alpha);
}

void Material::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::MaterialState& material = editing->editMaterial();
    material.front = {_ambientFront, _diffuseFront, _specularFront, _emissionFront, _shininessFront};
    material.back = {
        _ambientFrontAndBack ? _ambientFront : _ambientBack, _diffuseFrontAndBack ? _diffuseFront : _diffuseBack,
        _specularFrontAndBack ? _specularFront : _specularBack, _emissionFrontAndBack ? _emissionFront : _emissionBack,
        _shininessFrontAndBack ? _shininessFront : _shininessBack};
    state.setCurrentVertexValue(pipeline::VertexColor, startTracking(material, _colorMode));
}
} // namespace osg
