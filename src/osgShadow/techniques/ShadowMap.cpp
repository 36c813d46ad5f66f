#include <osgShadow/ShadowMap>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/Glsl.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/MapDisplay.h"
#include "osgShadow/core/Receivers.h"

#include <osg/ValueObject>

#include <algorithm>

namespace osgShadow
{
namespace
{
constexpr const char* defaultShaderName = "osgShadow::ShadowMap";
constexpr const char* ambientBiasName = "osgShadow_ambientBias";
} // namespace

ShadowMap::ShadowMap() = default;

ShadowMap::ShadowMap(const ShadowMap& other, const osg::CopyOp& copyop)
    : ShadowTechnique(other, copyop), _light(other._light), _ls(other._ls), _shaderList(other._shaderList),
      _baseTextureUnit(other._baseTextureUnit), _shadowTextureUnit(other._shadowTextureUnit),
      _polyOffset(other._polyOffset), _ambientBias(other._ambientBias), _textureSize(other._textureSize)
{}

ShadowMap::~ShadowMap() = default;

void ShadowMap::setTextureUnit(unsigned int unit)
{
    if (std::exchange(_shadowTextureUnit, unit) != unit) dirty();
}

void ShadowMap::setPolygonOffset(const osg::Vec2& offset)
{
    if (std::exchange(_polyOffset, offset) != offset) dirty();
}

void ShadowMap::setTextureSize(const osg::Vec2s& size)
{
    if (std::exchange(_textureSize, size) != size) dirty();
}

void ShadowMap::setAmbientBias(const osg::Vec2& bias)
{
    _ambientBias = bias;
    replaceUniform(_ambientBiasUniform, new osg::Uniform(ambientBiasName, bias));
}

void ShadowMap::setLight(osg::Light* light)
{
    _light = light;
    _ls = nullptr;
}

void ShadowMap::setLight(osg::LightSource* source)
{
    _ls = source;
    _light = source ? source->getLight() : nullptr;
}

void ShadowMap::addShader(osg::Shader* shader)
{
    if (shader) _shaderList.emplace_back(shader);
    dirty();
}

void ShadowMap::clearShaderList()
{
    _shaderList.clear();
    dirty();
}

void ShadowMap::replaceUniform(osg::ref_ptr<osg::Uniform>& uniform, osg::Uniform* successor)
{
    const osg::ref_ptr<osg::Uniform> old = std::exchange(uniform, successor);
    std::ranges::replace(_uniformList, old, uniform);
    if (!_stateset) return;
    _stateset = new osg::StateSet(*_stateset);
    _stateset->addUniform(uniform);
}

void ShadowMap::createUniforms()
{
    _ambientBiasUniform = new osg::Uniform(ambientBiasName, _ambientBias);
    _uniformList = {new osg::Uniform("osgShadow_baseTexture", int(_baseTextureUnit)),
                    new osg::Uniform("osgShadow_shadowTexture", int(_shadowTextureUnit)), _ambientBiasUniform};
}

std::string ShadowMap::getDefaultShaderSource() const
{
    return core::glslText("programShadowMap", {{"$UNIT", std::to_string(_shadowTextureUnit)},
                                               {"$BASE", std::to_string(_baseTextureUnit)}}) +
           core::glslText(isSoft() ? "programSoftEdge" : "programHardEdge");
}

bool ShadowMap::isDefaultShader(const osg::Shader& shader) const
{
    std::string original;
    return shader.getUserValue(defaultShaderName, original) && original == shader.getShaderSource();
}

void ShadowMap::createShaders()
{
    if (!_shaderList.empty()) return;
    auto* shader = new osg::Shader(osg::Shader::FRAGMENT, getDefaultShaderSource());
    shader->setUserValue(defaultShaderName, shader->getShaderSource());
    _shaderList.emplace_back(shader);
}

void ShadowMap::createCamera()
{
    // A debug display holds on to the map, so the old one is kept if it will do.
    const bool fits = _texture && _texture->getTextureWidth() == _textureSize.x() &&
                      _texture->getTextureHeight() == _textureSize.y() && _stateset &&
                      _stateset->getTextureAttribute(_shadowTextureUnit, osg::StateAttribute::TEXTURE) == _texture;
    if (!fits) _texture = core::makeDepthMap(_textureSize);
    core::setLookup(*_texture, {.unit = _shadowTextureUnit,
                                .filter = isSoft() ? core::Filter::Disc : core::Filter::Bilinear,
                                .hasLitFaces = false});
    _texgen = new osg::TexGen;
    _camera = core::makeCasterCamera(*this, *_texture);

    osg::StateSet& casters = *_camera->getStateSet();
    core::preferBackFaces(casters);
    casters.setMode(GL_CULL_FACE, osg::StateAttribute::ON | osg::StateAttribute::OVERRIDE);
    core::offsetPolygons(casters, -_polyOffset.x(), -_polyOffset.y());
}

void ShadowMap::createProgram()
{
    const auto isOnlyDefault = [&] { return _shaderList.size() == 1 && isDefaultShader(*_shaderList.front()); };
    // The last init's default has the units of that time in its text.
    if (isOnlyDefault()) _shaderList.clear();
    _program = new osg::Program;
    _stateset->setAttribute(_program);
    createShaders();
    if (isOnlyDefault() && core::modesAreDrawn()) return;
    for (const osg::ref_ptr<osg::Shader>& shader : _shaderList) _program->addShader(shader);
}

void ShadowMap::init()
{
    createCamera();
    _stateset = new osg::StateSet;
    core::bindMap(*_stateset, _shadowTextureUnit, *_texture, true);
    core::bindBaseTexture(*_stateset, _baseTextureUnit);
    core::addShading(*_stateset, core::Shading::ByBias);
    createUniforms();
    for (const osg::ref_ptr<osg::Uniform>& uniform : _uniformList) _stateset->addUniform(uniform);
    createProgram();
    _dirty = false;
}

void ShadowMap::cull(osgUtil::CullVisitor& visitor)
{
    core::cullChildren(visitor, *this, _stateset.get());
    if (!_shadowedScene || !_camera) return;

    const ShadowSettings& settings = core::settingsOf(*this);
    const auto light = core::chooseLight(visitor, _ls ? _ls->getLight() : _light.get(), settings.getLightNum());
    if (!light) return core::placeNoShadows(visitor, _shadowTextureUnit);
    core::removeAmbient(visitor, *light);
    const osg::BoundingBox casters = core::measureCasters(visitor, *this);

    const std::lock_guard lock(_cameraMutex);
    core::aimAt(core::poseOf(*light, *visitor.getModelViewMatrix()), casters).applyTo(*_camera);
    core::cullCasters(visitor, *this, *_camera);
    core::placeSharedTexGen(visitor, _shadowTextureUnit, *_texgen, *_camera);
}

void ShadowMap::update(osg::NodeVisitor& visitor) { ShadowTechnique::update(visitor); }

void ShadowMap::cleanSceneGraph() { ShadowTechnique::cleanSceneGraph(); }

osg::ref_ptr<osg::Camera> ShadowMap::makeDebugHUD()
{
    if (_dirty) init();
    return core::makeMapDisplay(*_texture, 0);
}

void ShadowMap::resizeGLObjectBuffers(unsigned int maxSize) { core::resizeAll(maxSize, _camera, _stateset); }

void ShadowMap::releaseGLObjects(osg::State* state) const { core::releaseAll(state, _camera, _stateset); }
} // namespace osgShadow
