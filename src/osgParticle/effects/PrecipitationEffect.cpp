// A PrecipitationEffect's settings, and the drops and state that all views share.
#include <osgParticle/PrecipitationEffect>

#include "osg/util/WarnOnce.h"
#include "osgParticle/drawing/Modes.h"

#include <osg/BlendFunc>
#include <osg/PointSprite>
#include <osg/Program>

#include <mutex>
#include <random>

namespace osgParticle
{
namespace
{
osg::ref_ptr<osg::StateSet> stateOfDrops(int bin, std::initializer_list<const char*> modes)
{
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    state->setRenderBinDetails(bin, "DepthSortedBin");
    state->setAttribute(new osg::Program);
    state->setTextureMode(0, GL_TEXTURE_2D, osg::StateAttribute::OFF);
    for (const char* name : {"dropFall", "dropSpot"}) state->setAttribute(sharedMode(name)->createAttribute());
    for (const char* name : modes) state->setAttribute(sharedMode(name)->createAttribute());
    return state;
}

/// A new Geometry each time, since the last frame may still be drawing the old one.
osg::ref_ptr<osg::Geometry> geometryOfDrops(const std::vector<osg::Vec3>& places,
                                            std::initializer_list<osg::Vec2> corners)
{
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec2Array> texCoords = new osg::Vec2Array;
    for (const osg::Vec3& place : places)
    {
        vertices->insert(vertices->end(), corners.size(), place);
        texCoords->insert(texCoords->end(), corners.begin(), corners.end());
    }
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices.get());
    geometry->setTexCoordArray(0, texCoords.get());
    return geometry;
}
} // namespace

PrecipitationEffect::PrecipitationEffect()
{
    osg::StateSet& state = *getOrCreateStateSet();
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    state.setMode(GL_BLEND, osg::StateAttribute::ON);
    makeParts();
    rain(0.5f);
}

PrecipitationEffect::PrecipitationEffect(const PrecipitationEffect& other, const osg::CopyOp& copyop)
    : osg::Node(other, copyop), _wind(other._wind), _origin(other._origin), _cellSize(other._cellSize),
      _particleSpeed(other._particleSpeed), _particleSize(other._particleSize), _particleColor(other._particleColor),
      _maximumParticleDensity(other._maximumParticleDensity), _nearTransition(other._nearTransition),
      _farTransition(other._farTransition), _useFarLineSegments(other._useFarLineSegments),
      _fog(static_cast<osg::Fog*>(copyop(other._fog.get())))
{
    makeParts();
    update();
}

void PrecipitationEffect::makeParts()
{
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + 1);
    // It is everywhere, so it must not be culled along with its parent's other children.
    setNumChildrenWithCullingDisabled(1);

    _pointStateSet = stateOfDrops(11, {"dropPoint", "dropPointCorner"});
    _pointStateSet->setTextureAttributeAndModes(0, new osg::PointSprite);
    _lineStateSet = stateOfDrops(12, {"dropStreak"});
    _quadStateSet = stateOfDrops(13, {"dropStreak"});
}

void PrecipitationEffect::setWeather(float intensity, float grey, float fogDensity, float fogGrey)
{
    const float shade = grey - 0.1f * intensity;
    _particleColor.set(shade, shade, shade, 1 - intensity);
    _wind = {};
    // The denser the drops, the smaller the cells and the less far they reach.
    const float side = 5 / (0.25f + intensity);
    _cellSize.set(side, side, 5);
    _nearTransition = 25;
    _farTransition = 100 - 60 * std::sqrt(intensity);
    _useFarLineSegments = false;

    if (!_fog) _fog = new osg::Fog;
    _fog->setMode(osg::Fog::EXP);
    _fog->setDensity(fogDensity * intensity);
    _fog->setColor({fogGrey, fogGrey, fogGrey, 1});
    update();
}

void PrecipitationEffect::rain(float intensity)
{
    _particleSpeed = -2 - 5 * intensity;
    _particleSize = 0.01f + 0.02f * intensity;
    _maximumParticleDensity = 8.5f * intensity;
    setWeather(intensity, 0.6f, 0.005f, 0.5f);
}

void PrecipitationEffect::snow(float intensity)
{
    _particleSpeed = -0.75f - 0.25f * intensity;
    _particleSize = 0.02f + 0.03f * intensity;
    _maximumParticleDensity = 8.2f * intensity;
    setWeather(intensity, 0.85f, 0.01f, 0.6f);
}

void PrecipitationEffect::setMaximumParticleDensity(float density)
{
    _maximumParticleDensity = density;
    _dirty = true;
}

void PrecipitationEffect::setCellSize(const osg::Vec3& size)
{
    _cellSize = size;
    _dirty = true;
}

void PrecipitationEffect::update()
{
    constexpr unsigned leastStored = 1024, mostInACell = 1'000'000;
    _dirty = false;
    const float wanted = _cellSize.x() * _cellSize.y() * _cellSize.z() * _maximumParticleDensity;
    if (wanted > mostInACell)
        osg::warnOnce("The PrecipitationEffect \"" + getName() +
                      "\" is not drawn: its density and cell size give more than a million drops in a cell.");
    _dropsPerCell = wanted > 0 && wanted <= mostInACell ? unsigned(wanted) : 0;

    const osg::Array* stored = _pointGeometry ? _pointGeometry->getVertexArray() : nullptr;
    if (!stored || stored->getNumElements() < _dropsPerCell) setUpGeometries(std::max(_dropsPerCell, leastStored));
}

void PrecipitationEffect::setUpGeometries(unsigned int numParticles)
{
    // The same numbers each time, so that the drops stay where they are when more are added.
    std::minstd_rand random;
    std::uniform_real_distribution<float> unit(0, 1);
    std::vector<osg::Vec3> places(numParticles);
    for (osg::Vec3& place : places) place = {unit(random), unit(random), unit(random)};

    _quadGeometry = geometryOfDrops(places, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    _lineGeometry = geometryOfDrops(places, {{0.5f, 0}, {0.5f, 1}});
    _pointGeometry = geometryOfDrops(places, {{0.5f, 0.5f}});
}

void PrecipitationEffect::advance(const osg::FrameStamp& stamp)
{
    const double now = stamp.getSimulationTime();
    const double before = std::exchange(_previousFrameTime, now);
    // A second parent brings a second visit.
    if (std::exchange(_frameNumber, stamp.getFrameNumber()) == stamp.getFrameNumber() && _hasStarted) return;
    _frameDuration = std::exchange(_hasStarted, true) ? std::max(now - before, 0.0) : 0;
    _origin += _wind * float(_frameDuration);
    const double fallen = _fallen + std::abs(_particleSpeed / _cellSize.z()) * _frameDuration;
    if (std::isfinite(fallen)) _fallen = fallen - std::floor(fallen);

    constexpr unsigned framesKept = 100;
    const std::lock_guard lock(_mutex);
    std::erase_if(_viewDrawableMap,
                  [&](const auto& view) { return _frameNumber - view.second.frameNumber > framesKept; });
}

void PrecipitationEffect::traverse(osg::NodeVisitor& nv)
{
    if (osgUtil::CullVisitor* cv = nv.asCullVisitor()) return show(*cv);
    if (nv.getVisitorType() != osg::NodeVisitor::UPDATE_VISITOR) return;
    if (_dirty) update();
    if (nv.getFrameStamp()) advance(*nv.getFrameStamp());
}

template<class Visit> void PrecipitationEffect::forEachPart(Visit visit) const
{
    for (osg::Geometry* geometry : {_quadGeometry.get(), _lineGeometry.get(), _pointGeometry.get()}) visit(*geometry);
    for (osg::StateSet* state : {_quadStateSet.get(), _lineStateSet.get(), _pointStateSet.get()}) visit(*state);
    const std::lock_guard lock(_mutex);
    for (const auto& [view, set] : _viewDrawableMap)
        for (const auto& drawable :
             {set._quadPrecipitationDrawable, set._linePrecipitationDrawable, set._pointPrecipitationDrawable})
            visit(*drawable);
}

void PrecipitationEffect::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Node::resizeGLObjectBuffers(maxSize);
    forEachPart([maxSize](osg::Object& part) { part.resizeGLObjectBuffers(maxSize); });
}

void PrecipitationEffect::releaseGLObjects(osg::State* state) const
{
    osg::Node::releaseGLObjects(state);
    forEachPart([state](osg::Object& part) { part.releaseGLObjects(state); });
}
} // namespace osgParticle
