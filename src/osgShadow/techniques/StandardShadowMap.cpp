#include <osgShadow/StandardShadowMap>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/Glsl.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/Receivers.h"

#include <osg/AlphaFunc>

namespace osgShadow
{
namespace
{
std::string standardMainSource(unsigned baseIndex)
{
    return core::glslText("programStandardMain", {{"$BASE", std::to_string(baseIndex)}});
}

std::string standardLookupSource(unsigned shadowIndex)
{
    return core::glslText("programStandardLookup", {{"$UNIT", std::to_string(shadowIndex)}});
}

/// The index setters edit shaders in place, so a copy that shared them would edit the original's.
osg::Shader* ownCopyOf(const osg::ref_ptr<osg::Shader>& shader) { return shader ? new osg::Shader(*shader) : nullptr; }
} // namespace

StandardShadowMap::StandardShadowMap()
    : _mainFragmentShader(new osg::Shader(osg::Shader::FRAGMENT, standardMainSource(0))),
      _shadowFragmentShader(new osg::Shader(osg::Shader::FRAGMENT, standardLookupSource(1)))
{}

StandardShadowMap::StandardShadowMap(const StandardShadowMap& other, const osg::CopyOp& copyop)
    : BaseClass(other, copyop), _mainVertexShader(ownCopyOf(other._mainVertexShader)),
      _mainFragmentShader(ownCopyOf(other._mainFragmentShader)),
      _shadowVertexShader(ownCopyOf(other._shadowVertexShader)),
      _shadowFragmentShader(ownCopyOf(other._shadowFragmentShader)), _light(other._light),
      _polygonOffsetFactor(other._polygonOffsetFactor), _polygonOffsetUnits(other._polygonOffsetUnits),
      _textureSize(other._textureSize), _baseTextureUnit(other._baseTextureUnit),
      _shadowTextureUnit(other._shadowTextureUnit), _baseTextureCoordIndex(other._baseTextureCoordIndex),
      _shadowTextureCoordIndex(other._shadowTextureCoordIndex)
{}

StandardShadowMap::~StandardShadowMap() = default;

void StandardShadowMap::setBaseTextureUnit(unsigned int unit)
{
    if (std::exchange(_baseTextureUnit, unit) != unit) dirty();
}

void StandardShadowMap::setShadowTextureUnit(unsigned int unit)
{
    if (std::exchange(_shadowTextureUnit, unit) != unit) dirty();
}

void StandardShadowMap::setTextureSize(const osg::Vec2s& size)
{
    if (std::exchange(_textureSize, size) != size) dirty();
}

void StandardShadowMap::setMainVertexShader(osg::Shader* shader)
{
    if (std::exchange(_mainVertexShader, shader) != shader) dirty();
}

void StandardShadowMap::setMainFragmentShader(osg::Shader* shader)
{
    if (std::exchange(_mainFragmentShader, shader) != shader) dirty();
}

void StandardShadowMap::setShadowVertexShader(osg::Shader* shader)
{
    if (std::exchange(_shadowVertexShader, shader) != shader) dirty();
}

void StandardShadowMap::setShadowFragmentShader(osg::Shader* shader)
{
    if (std::exchange(_shadowFragmentShader, shader) != shader) dirty();
}

void StandardShadowMap::setBaseTextureCoordIndex(unsigned int index)
{
    updateTextureCoordIndices(std::exchange(_baseTextureCoordIndex, index), index);
}

void StandardShadowMap::setShadowTextureCoordIndex(unsigned int index)
{
    updateTextureCoordIndices(std::exchange(_shadowTextureCoordIndex, index), index);
}

void StandardShadowMap::updateTextureCoordIndices(unsigned int from, unsigned int to)
{
    if (from == to) return;
    for (const char* form : {"gl_TexCoord[@]", "gl_TextureMatrix[@]", "gl_MultiTexCoord@", "gl_EyePlaneS[@]",
                             "gl_EyePlaneT[@]", "gl_EyePlaneR[@]", "gl_EyePlaneQ[@]"})
        for (const osg::ref_ptr<osg::Shader>& shader :
             {_mainVertexShader, _mainFragmentShader, _shadowVertexShader, _shadowFragmentShader})
            searchAndReplaceShaderSource(shader.get(), core::replaceAll(form, {{"@", std::to_string(from)}}),
                                         core::replaceAll(form, {{"@", std::to_string(to)}}));
    dirty();
}

void StandardShadowMap::searchAndReplaceShaderSource(osg::Shader* shader, std::string from, std::string to)
{
    if (shader) shader->setShaderSource(core::replaceAll(shader->getShaderSource(), {{from, to}}));
}

bool StandardShadowMap::hasDefaultShaders() const
{
    // Indices count for nothing here: the modes take their coordinates from each texture's own unit.
    const auto isDefault = [](const osg::ref_ptr<osg::Shader>& shader, std::string original) {
        if (!shader) return false;
        std::string source = shader->getShaderSource();
        for (std::string* text : {&source, &original})
            if (const std::size_t at = text->find("gl_TexCoord["); at != std::string::npos)
                text->erase(at, text->find(']', at) - at);
        return source == original;
    };
    return !_mainVertexShader && !_shadowVertexShader && isDefault(_mainFragmentShader, standardMainSource(0)) &&
           isDefault(_shadowFragmentShader, standardLookupSource(0));
}

osg::ref_ptr<osg::StateSet> StandardShadowMap::makeReceiverState(osg::Texture& map) const
{
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    core::setLookup(map, {.unit = _shadowTextureUnit});
    core::bindMap(*state, _shadowTextureUnit, map, false);
    core::bindBaseTexture(*state, _baseTextureUnit);
    core::addShading(*state, core::Shading::Ambient);
    state->addUniform(new osg::Uniform("baseTexture", int(_baseTextureUnit)));
    state->addUniform(new osg::Uniform("shadowTexture", int(_shadowTextureUnit)));

    auto* program = new osg::Program;
    state->setAttribute(program);
    if (hasDefaultShaders() && core::modesAreDrawn()) return state;
    for (const osg::ref_ptr<osg::Shader>& shader :
         {_shadowFragmentShader, _mainFragmentShader, _shadowVertexShader, _mainVertexShader})
        if (shader) program->addShader(shader);
    return state;
}

void StandardShadowMap::fillCasterState(osg::StateSet& stateset) const
{
    constexpr auto forcedOff = osg::StateAttribute::OFF | osg::StateAttribute::OVERRIDE;
    core::preferBackFaces(stateset);
    core::offsetPolygons(stateset, _polygonOffsetFactor + core::bilinearSlope, _polygonOffsetUnits);
    // What is wholly clear casts nothing, even if the view blends it rather than tests it.
    stateset.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0));
    stateset.setMode(GL_BLEND, forcedOff);
    stateset.setAttribute(new osg::Program, osg::StateAttribute::OVERRIDE);
    stateset.setRenderBinDetails(0, "RenderBin", osg::StateSet::OVERRIDE_RENDERBIN_DETAILS);
}

void StandardShadowMap::resizeGLObjectBuffers(unsigned int maxSize)
{
    BaseClass::resizeGLObjectBuffers(maxSize);
    core::resizeAll(maxSize, _mainVertexShader, _mainFragmentShader, _shadowVertexShader, _shadowFragmentShader);
}

void StandardShadowMap::releaseGLObjects(osg::State* state) const
{
    BaseClass::releaseGLObjects(state);
    core::releaseAll(state, _mainVertexShader, _mainFragmentShader, _shadowVertexShader, _shadowFragmentShader);
}

void StandardShadowMap::ViewData::init(ThisClass* technique, osgUtil::CullVisitor* visitor)
{
    BaseClass::ViewData::init(technique, visitor);
    _lightPtr = &technique->_light;
    _baseTextureUnitPtr = &technique->_baseTextureUnit;
    _shadowTextureUnitPtr = &technique->_shadowTextureUnit;

    const osg::ref_ptr<osg::Texture2D> map = core::makeDepthMap(technique->_textureSize);
    _texture = map;
    _texgen = new osg::TexGen;
    _camera = core::makeCasterCamera(*technique, *map);
    technique->fillCasterState(*_camera->getStateSet());
    _stateset = technique->makeReceiverState(*map);
    _hadDefaultShaders = technique->hasDefaultShaders();
}

void StandardShadowMap::ViewData::cull()
{
    // An application may edit a default shader in place at any time.
    auto* technique = static_cast<ThisClass*>(_st.get());
    if (_hadDefaultShaders && !technique->hasDefaultShaders()) technique->initViewDependentData(_cv.get(), this);

    cullShadowReceivingScene();
    osg::Vec4 position;
    osg::Vec3 direction;
    const osg::Light* light = selectLight(position, direction);
    if (!light) return core::placeNoShadows(*_cv, *_shadowTextureUnitPtr);
    aimShadowCastingCamera(light, position, direction);
    cullShadowCastingScene();
    addShadowReceivingTexGen();
    BaseClass::ViewData::cull();
}

void StandardShadowMap::ViewData::cullShadowReceivingScene() { core::cullChildren(*_cv, *_st, _stateset.get()); }

const osg::Light* StandardShadowMap::ViewData::selectLight(osg::Vec4& position, osg::Vec3& direction)
{
    const auto placed = core::chooseLight(*_cv, _lightPtr->get(), core::settingsOf(*_st).getLightNum());
    if (!placed) return nullptr;
    const core::LightPose pose = core::poseOf(*placed, *_cv->getModelViewMatrix());
    position = pose.position;
    direction = pose.direction;
    return placed->light.get();
}

void StandardShadowMap::ViewData::aimShadowCastingCamera(const osg::Light* light, const osg::Vec4& position,
                                                         const osg::Vec3& direction, const osg::Vec3& up)
{
    const osg::BoundingBox casters = core::measureCasters(*_cv, *_st);
    const core::LightPose pose = core::makePose(position, direction, light->getSpotCutoff());
    aimShadowCastingCamera(osg::BoundingSphere(casters), light, position, core::bestDirection(pose, casters), up);
}

void StandardShadowMap::ViewData::aimShadowCastingCamera(const osg::BoundingSphere& bounds, const osg::Light* light,
                                                         const osg::Vec4& position, const osg::Vec3& direction,
                                                         const osg::Vec3& up)
{
    core::aimAt(core::makePose(position, direction, light->getSpotCutoff()), bounds, up).applyTo(*_camera);
}

void StandardShadowMap::ViewData::cullShadowCastingScene() { core::cullCasters(*_cv, *_st, *_camera); }

void StandardShadowMap::ViewData::addShadowReceivingTexGen()
{
    core::placeTexGen(*_cv, *_shadowTextureUnitPtr, *_texgen, *_camera);
}

void StandardShadowMap::ViewData::resizeGLObjectBuffers(unsigned int maxSize)
{
    BaseClass::ViewData::resizeGLObjectBuffers(maxSize);
    core::resizeAll(maxSize, _stateset);
}

void StandardShadowMap::ViewData::releaseGLObjects(osg::State* state) const
{
    BaseClass::ViewData::releaseGLObjects(state);
    core::releaseAll(state, _stateset);
}
} // namespace osgShadow
