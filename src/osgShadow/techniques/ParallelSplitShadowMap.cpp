#include <osgShadow/ParallelSplitShadowMap>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/Glsl.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/MapDisplay.h"
#include "osgShadow/core/Receivers.h"
#include "osgShadow/core/ViewVolume.h"

#include <algorithm>
#include <climits>

namespace osgShadow
{
namespace
{
constexpr unsigned firstSplitUnit = 1;

unsigned usableSplitCount(int wanted)
{
    const int count = std::clamp<int>(wanted, 1, core::unitLimit - firstSplitUnit);
    if (count != wanted)
        OSG_WARN << "ParallelSplitShadowMap cannot have " << wanted << " splits, so it has " << count << '.'
                 << std::endl;
    return count;
}

osg::Uniform* makeSplitUniform(const char* name, unsigned split, auto value)
{
    return new osg::Uniform((name + std::to_string(split)).c_str(), value);
}

/// Applications give such a light a direction alone, which is all that OpenSceneGraph 3.6.5 reads of it.
core::LightPose poseOfLooseLight(const osg::Light& light)
{
    if (light.getPosition() != osg::Vec4(0, 0, 1, 0)) return core::poseOf(light, osg::Matrixd());
    return core::makePose(osg::Vec4d(-light.getDirection(), 0), {}, 180);
}

void showMapOn(osg::Geode& geode, osg::Texture& map)
{
    auto* program = new osg::Program;
    program->addShader(core::makeMapDisplayShader());
    osg::StateSet& state = *geode.getOrCreateStateSet();
    state.setAttribute(program);
    state.setTextureAttribute(firstSplitUnit, &map);
    state.addUniform(new osg::Uniform("osgShadow_shownMap", int(firstSplitUnit)));
}
} // namespace

std::string ParallelSplitShadowMap::FragmentShaderGenerator::generateGLSL_FragmentShader_BaseTex(
    bool debug, unsigned int, double textureRes, bool filtered, unsigned int nbrSplits, unsigned int textureOffset)
{
    constexpr const char* primaries[] = {"1.0, 0.0, 0.0", "0.0, 1.0, 0.0", "0.0, 0.0, 1.0"};
    std::string samplers, trials;
    for (unsigned split = nbrSplits; split-- > 0;)
    {
        const core::Replacements words = {{"@", std::to_string(split)},
                                          {"$UNIT", std::to_string(textureOffset + split)},
                                          {"$COLOR", primaries[split % 3]}};
        samplers += core::replaceAll("uniform sampler2DShadow shadowTexture@;\n", words);
        trials += core::replaceAll("    tryMap(shadowTexture@, gl_TexCoord[$UNIT], vec3($COLOR));\n", words);
    }
    const std::string halfTexel = "0.5 / " + std::to_string(std::lround(textureRes)) + ".0";
    return core::glslText("programSplits", {{"$SAMPLERS", samplers},
                                            {"$TRIALS", trials},
                                            {"$REACH", filtered ? halfTexel : "0.0"},
                                            {"$TINTED", debug ? "true" : "false"}});
}

ParallelSplitShadowMap::ParallelSplitShadowMap(osg::Geode** debugGroup, int numSplits)
    : _numSplits(usableSplitCount(numSplits))
{
    if (debugGroup && numSplits > 0) _debugGeodes.assign(debugGroup, debugGroup + _numSplits);
}

ParallelSplitShadowMap::ParallelSplitShadowMap(const ParallelSplitShadowMap& other, const osg::CopyOp& copyop)
    : ShadowTechnique(other, copyop), _numSplits(other._numSplits), _resolution(other._resolution),
      _polygonOffset(other._polygonOffset), _ambientBias(other._ambientBias), _maxFarDistance(other._maxFarDistance),
      _minNearDistance(other._minNearDistance), _distanceBehind(other._distanceBehind),
      _limitsFarDistance(other._limitsFarDistance), _tintsSplits(other._tintsSplits), _filters(other._filters),
      _splitMode(other._splitMode), _userLight(other._userLight), _generator(other._generator)
{}

ParallelSplitShadowMap::~ParallelSplitShadowMap() = default;

void ParallelSplitShadowMap::setNumSplits(int count)
{
    _numSplits = usableSplitCount(count);
    dirty();
}

void ParallelSplitShadowMap::setDebugColorOn()
{
    if (!std::exchange(_tintsSplits, true)) dirty();
}

void ParallelSplitShadowMap::setPolygonOffset(const osg::Vec2f& offset)
{
    if (std::exchange(_polygonOffset, offset) != offset) dirty();
}

void ParallelSplitShadowMap::setTextureResolution(unsigned int resolution)
{
    if (std::exchange(_resolution, resolution) != resolution) dirty();
}

void ParallelSplitShadowMap::setFragmentShaderGenerator(FragmentShaderGenerator* generator)
{
    if (std::exchange(_generator, generator) != generator) dirty();
}

void ParallelSplitShadowMap::enableShadowGLSLFiltering(bool filtering)
{
    if (std::exchange(_filters, filtering) != filtering) dirty();
}

void ParallelSplitShadowMap::setMaxFarDistance(double distance)
{
    _maxFarDistance = distance;
    _limitsFarDistance = true;
}

// The uniform is in each view's own state, and is set when that view is culled.
void ParallelSplitShadowMap::setAmbientBias(const osg::Vec2& bias) { _ambientBias = bias; }

ParallelSplitShadowMap::PSSMShadowSplitTexture ParallelSplitShadowMap::makeSplit(unsigned int index) const
{
    const auto side = short(std::min<unsigned>(_resolution, SHRT_MAX));
    PSSMShadowSplitTexture split;
    split._splitID = index;
    split._textureUnit = firstSplitUnit + index;
    split._texture = core::makeDepthMap({side, side});
    split._resolution = split._texture->getTextureWidth();
    split._texgen = new osg::TexGen;
    split._camera = core::makeCasterCamera(*this, *split._texture);
    // After any reflection, which draws the same maps for itself.
    split._camera->setRenderOrder(osg::Camera::PRE_RENDER, INT_MAX);
    const float filterSlope = (_filters ? 3.5f : 2) * core::bilinearSlope;
    core::offsetPolygons(*split._camera->getStateSet(), filterSlope + _polygonOffset.x(), 4 + _polygonOffset.y());
    core::setLookup(*split._texture, {.unit = split._textureUnit,
                                      .filter = _filters ? core::Filter::Tent : core::Filter::Bilinear,
                                      .isFinest = index == 0,
                                      .isCoarsest = index + 1 == _numSplits});
    return split;
}

osg::ref_ptr<osg::Program> ParallelSplitShadowMap::makeProgram() const
{
    const auto sourceFrom = [&](const osg::ref_ptr<FragmentShaderGenerator>& generator) {
        return generator->generateGLSL_FragmentShader_BaseTex(_tintsSplits, _numSplits - 1, _resolution, _filters,
                                                              _numSplits, firstSplitUnit);
    };
    const std::string usual = sourceFrom(new FragmentShaderGenerator);
    const std::string source = _generator ? sourceFrom(_generator) : usual;
    osg::ref_ptr<osg::Program> program = new osg::Program;
    if (source != usual || !core::modesAreDrawn()) program->addShader(new osg::Shader(osg::Shader::FRAGMENT, source));
    return program;
}

osg::ref_ptr<osg::StateSet> ParallelSplitShadowMap::makeReceiverState() const
{
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    for (const auto& [index, split] : _PSSMShadowSplitTextureMap)
    {
        core::bindMap(*state, split._textureUnit, *split._texture, true);
        state->addUniform(makeSplitUniform("shadowTexture", index, int(split._textureUnit)));
    }
    core::bindBaseTexture(*state, 0);
    core::addShading(*state, core::Shading::BySplit);
    if (_tintsSplits) state->setAttribute(core::makeModeAttribute("splitColors"));
    state->addUniform(new osg::Uniform("baseTexture", 0));
    state->addUniform(new osg::Uniform("enableBaseTexture", 1.0f));
    state->addUniform(new osg::Uniform("randomTexture", int(firstSplitUnit + _numSplits)));
    state->setAttribute(makeProgram());
    return state;
}

void ParallelSplitShadowMap::init()
{
    _viewStates.clear();
    _PSSMShadowSplitTextureMap.clear();
    for (unsigned index = 0; index < _numSplits; ++index) _PSSMShadowSplitTextureMap[index] = makeSplit(index);
    const osg::ref_ptr<osg::StateSet> receivers = makeReceiverState();
    for (auto& [index, split] : _PSSMShadowSplitTextureMap)
    {
        split._stateset = receivers;
        if (index < _debugGeodes.size() && _debugGeodes[index].valid())
            showMapOn(*_debugGeodes[index], *split._texture);
    }
    _dirty = false;
}

const ParallelSplitShadowMap::ViewState& ParallelSplitShadowMap::stateOfView(osgUtil::CullVisitor& visitor)
{
    const std::lock_guard lock(_splitMutex);
    for (const ViewState& view : _viewStates)
        if (view.visitor.get() == &visitor && view.camera.get() == visitor.getCurrentCamera()) return view;
    _viewStates.remove_if([&](const ViewState& view) {
        return !view.visitor.valid() || (view.visitor.get() == &visitor && !view.camera.valid());
    });

    ViewState& view = _viewStates.emplace_back(ViewState{&visitor, visitor.getCurrentCamera(), new osg::StateSet, {}});
    for (const auto& [index, split] : _PSSMShadowSplitTextureMap)
        view.splitCameras.emplace_back(new osg::Camera(*split._camera))->setRenderingCache(nullptr);
    return view;
}

ConvexPolyhedron ParallelSplitShadowMap::divideView(osgUtil::CullVisitor& visitor, osg::StateSet& viewState)
{
    const osg::Matrixd toEye = *visitor.getModelViewMatrix(), projection = core::projectionSoFar(visitor);
    const double furthest =
        std::min(core::depthBeyond(*_shadowedScene, toEye), _limitsFarDistance ? _maxFarDistance : DBL_MAX);
    const osg::BoundingBox bounds = core::measureChildren(
        *_shadowedScene, {visitor.getTraversalMask(), core::movesVertices(visitor.getCurrentStateGraph())});
    ConvexPolyhedron receivers =
        core::boxInView(bounds, toEye * core::limitDepthRange(projection, {.furthest = furthest}));
    if (receivers._faces.empty()) return receivers;

    core::DepthRange range = core::depthRangeOf(receivers, toEye);
    double start = range.nearest;
    if (_minNearDistance < range.furthest / 2) range.nearest = std::max(range.nearest, _minNearDistance);
    const std::vector<double> ends = core::splitDistances(range, _numSplits, _splitMode == SPLIT_EXP ? 0.5 : 0);
    for (auto& [index, split] : _PSSMShadowSplitTextureMap)
    {
        split._split_far = ends.at(index);
        split._cameraView = toEye;
        split._cameraProj = core::limitDepthRange(projection, {start - std::max(_distanceBehind, 0.0), ends[index]});
        split._farDistanceSplit = viewState.getOrCreateUniform("zShadow" + std::to_string(index), osg::Uniform::FLOAT);
        split._farDistanceSplit->set(float((osg::Vec3d(0, 0, -ends[index]) * projection).z()));
        start = ends[index];
    }
    return receivers;
}

void ParallelSplitShadowMap::cullMaps(osgUtil::CullVisitor& visitor, const ViewState& view,
                                      const ConvexPolyhedron& receivers)
{
    const osg::Matrixd toEye = *visitor.getModelViewMatrix();
    const auto placed = core::chooseLight(visitor, _userLight.get(), core::settingsOf(*this).getLightNum());
    if (receivers._faces.empty() || !(placed || _userLight))
    {
        for (const auto& [index, split] : _PSSMShadowSplitTextureMap) core::placeNoShadows(visitor, split._textureUnit);
        return;
    }

    const core::LightPose light = placed ? core::poseOf(*placed, toEye) : poseOfLooseLight(*_userLight);
    const core::LightView whole = core::aimAt(light, core::measureCasters(visitor, *this), core::lookDirection(toEye));
    for (auto& [index, split] : _PSSMShadowSplitTextureMap)
    {
        ConvexPolyhedron slice = receivers;
        core::cutToView(slice, split._cameraView * split._cameraProj);
        core::LightView part = whole;
        // No shadow can fall on this slice, so its map is not worth drawing.
        if (!core::narrowTo(part, slice))
        {
            core::placeNoShadows(visitor, split._textureUnit);
            continue;
        }
        osg::Camera& camera = *view.splitCameras.at(index);
        part.applyTo(camera);
        core::cullCasters(visitor, *this, camera);
        core::placeSharedTexGen(visitor, split._textureUnit, *split._texgen, camera);
    }
}

void ParallelSplitShadowMap::cull(osgUtil::CullVisitor& visitor)
{
    if (!_shadowedScene || _PSSMShadowSplitTextureMap.empty()) return ShadowTechnique::cull(visitor);
    const ViewState& view = stateOfView(visitor);
    view.uniforms->getOrCreateUniform("ambientBias", osg::Uniform::FLOAT_VEC2)->set(_ambientBias);
    visitor.pushStateSet(view.uniforms.get());
    core::cullChildren(visitor, *this, _PSSMShadowSplitTextureMap.begin()->second._stateset.get());
    visitor.popStateSet();

    const std::lock_guard lock(_splitMutex);
    cullMaps(visitor, view, divideView(visitor, *view.uniforms));
}

void ParallelSplitShadowMap::update(osg::NodeVisitor& visitor) { ShadowTechnique::update(visitor); }

void ParallelSplitShadowMap::cleanSceneGraph() { ShadowTechnique::cleanSceneGraph(); }

void ParallelSplitShadowMap::resizeGLObjectBuffers(unsigned int maxSize)
{
    for (auto& [index, split] : _PSSMShadowSplitTextureMap) split.resizeGLObjectBuffers(maxSize);
}

void ParallelSplitShadowMap::releaseGLObjects(osg::State* state) const
{
    for (const auto& [index, split] : _PSSMShadowSplitTextureMap) split.releaseGLObjects(state);
    const std::lock_guard lock(_splitMutex);
    for (const ViewState& view : _viewStates)
        for (const osg::ref_ptr<osg::Camera>& camera : view.splitCameras) camera->releaseGLObjects(state);
}

void ParallelSplitShadowMap::PSSMShadowSplitTexture::resizeGLObjectBuffers(unsigned int maxSize)
{
    core::resizeAll(maxSize, _camera, _stateset);
}

void ParallelSplitShadowMap::PSSMShadowSplitTexture::releaseGLObjects(osg::State* state) const
{
    core::releaseAll(state, _camera, _stateset);
}
} // namespace osgShadow
