#include <osgSim/LightPointNode>

#include "Dots.h"

#include <algorithm>
#include <cmath>

namespace osgSim
{
namespace
{
/// Less than this would not change a pixel.
constexpr float leastVisible = 1.0f / 256;

unsigned char byteOf(float component)
{
    return static_cast<unsigned char>(std::min(255.0f, std::max(0.0f, component * 255 + 0.5f)));
}

osg::StateSet* sharedLightPointState()
{
    static const osg::ref_ptr<osg::StateSet> state = [] {
        osg::ref_ptr<osg::StateSet> made = new osg::StateSet;
        made->setRenderBinDetails(20, "DepthSortedBin");
        return made;
    }();
    return state.get();
}

osg::Vec4 unitsPerPixel(osgUtil::CullVisitor& cv)
{
    if (!cv.getViewport()) return {};
    return osg::CullingSet::computePixelSizeVector(*cv.getViewport(), *cv.getProjectionMatrix(),
                                                   *cv.getModelViewMatrix());
}

/// Turns the points of one node into dots, for one view.
class PointPainter
{
public:
    PointPainter(const LightPointNode& node, osgUtil::CullVisitor& cv, double exposure)
        : _dots(cv, node.getPointSprite()), _modelView(*cv.getModelViewMatrix()), _eye(cv.getEyeLocal()),
          _unitsPerPixel(unitsPerPixel(cv)), _system(node.getLightPointSystem()), _minSize(node.getMinPixelSize()),
          _maxSize(std::min(static_cast<float>(Dots::maxSize), node.getMaxPixelSize())),
          _reach2(node.getMaxVisibleDistance2()), _exposure(exposure),
          _time(cv.getFrameStamp() ? cv.getFrameStamp()->getSimulationTime() : 0),
          _blinks(!_system || _system->getAnimationState() == LightPointSystem::ANIMATION_ON)
    {}

    void paint(const LightPoint& point)
    {
        const osg::Vec3 toEye = _eye - point._position;
        const float remoteness = _reach2 < FLT_MAX ? toEye.length2() / _reach2 : 0;
        if (!point._on || !(remoteness >= 0 && remoteness < 1)) return;

        float intensity = _system ? _system->getIntensity() : point._intensity;
        if (point._sector) intensity *= (*point._sector)(toEye);
        if (!(intensity > leastVisible)) return;

        osg::Vec4 color = point._color;
        if (_blinks && point._blinkSequence)
            color = osg::componentMultiply(color, point._blinkSequence->color(_time, _exposure));
        if (color.a() <= leastVisible) return;
        color.a() *= 1 - remoteness * remoteness;

        // Behind the eye the size is negative.
        const float radius = intensity == 1 ? point._radius : point._radius * std::sqrt(intensity);
        const float size = radius / (point._position * _unitsPerPixel);
        if (size >= 0) paintDot(point, color, size);
    }

private:
    void paintDot(const LightPoint& point, const osg::Vec4& color, float trueSize)
    {
        const osg::Vec3 position =
            osg::Matrix::transform3x3(osg::Vec3d(point._position), _modelView) + _modelView.getTrans();
        const osg::Vec4ub bytes(byteOf(color.r()), byteOf(color.g()), byteOf(color.b()), 0);
        const float size = std::max(trueSize, _minSize);
        const bool isAdditive = point._blendingMode == point.ADDITIVE;
        if (size < 1 || !(size < _maxSize))
        {
            const int pixels = size < 1 ? 1 : static_cast<int>(std::max(1.0f, _maxSize));
            return _dots.ofSize(pixels, isAdditive).add(position, bytes, byteOf(color.a() * std::min(1.0f, size)));
        }

        // A dot that is held at the least size still dims a little with distance.
        const float alpha = trueSize < size ? color.a() * (2 + std::sqrt(trueSize / size)) / 3 : color.a();
        const int whole = static_cast<int>(size);
        _dots.ofSize(whole, isAdditive).add(position, bytes, byteOf(alpha));
        // Sizes are whole, so a faint dot of the next size makes growth smooth.
        if (const unsigned char rim = byteOf(alpha * osg::square(size - static_cast<float>(whole))))
            _dots.ofSize(whole + 1, isAdditive).add(position, bytes, rim);
    }

    Dots _dots;
    osg::Matrix _modelView;
    osg::Vec3 _eye;
    osg::Vec4 _unitsPerPixel; ///< as a linear function of position
    const LightPointSystem* _system;
    float _minSize, _maxSize, _reach2;
    double _exposure, _time;
    bool _blinks;
};
} // namespace

LightPointNode::LightPointNode() { setStateSet(sharedLightPointState()); }

LightPointNode::LightPointNode(const LightPointNode& other, const osg::CopyOp& copyop)
    : osg::Node(other, copyop), _minPixelSize(other._minPixelSize), _maxPixelSize(other._maxPixelSize),
      _maxVisibleDistance2(other._maxVisibleDistance2), _lightSystem(other._lightSystem),
      _pointSprites(other._pointSprites)
{
    setLightPointList(other._lightPointList);
}

unsigned int LightPointNode::addLightPoint(const LightPoint& point)
{
    _lightPointList.push_back(point);
    dirtyBound();
    return getNumLightPoints() - 1;
}

void LightPointNode::removeLightPoint(unsigned int pos)
{
    if (pos >= getNumLightPoints()) return;
    _lightPointList.erase(_lightPointList.begin() + pos);
    dirtyBound();
}

void LightPointNode::setLightPointList(const LightPointList& points)
{
    _lightPointList = points;
    dirtyBound();
}

osg::BoundingSphere LightPointNode::computeBound() const
{
    _bbox.init();
    if (_lightPointList.empty()) return {};
    for (const LightPoint& point : _lightPointList) _bbox.expandBy(point._position);

    osg::BoundingSphere bound(_bbox.center(), 0);
    for (const LightPoint& point : _lightPointList)
        bound.radius() = std::max(bound.radius(), (point._position - bound.center()).length() + point._radius);
    // The margin delays the distance at which a lone, small lamp is culled as a small feature.
    bound.radius() += 1;
    return bound;
}

double LightPointNode::exposureOf(const osg::FrameStamp& stamp)
{
    const std::lock_guard lock(_clockMutex);
    if (const unsigned int frame = stamp.getFrameNumber(); frame != _lastFrame)
    {
        const bool follows = _lastFrame != osg::UNINITIALIZED_FRAME_NUMBER && frame == _lastFrame + 1;
        _exposure = follows ? std::max(0.0, stamp.getSimulationTime() - _lastTime) : 0;
        _lastFrame = frame;
        _lastTime = stamp.getSimulationTime();
    }
    return _exposure;
}

void LightPointNode::traverse(osg::NodeVisitor& nv)
{
    osgUtil::CullVisitor* cv = nv.asCullVisitor();
    if (!cv || _lightPointList.empty()) return;

    getBound();
    if (cv->getComputeNearFarMode() != cv->DO_NOT_COMPUTE_NEAR_FAR)
        cv->updateCalculatedNearFar(*cv->getModelViewMatrix(), _bbox);

    // Blinks are averaged over a frame, so that a flash which is shorter than that is not missed.
    PointPainter painter(*this, *cv, cv->getFrameStamp() ? exposureOf(*cv->getFrameStamp()) : 0);
    for (const LightPoint& point : _lightPointList) painter.paint(point);
}
} // namespace osgSim
