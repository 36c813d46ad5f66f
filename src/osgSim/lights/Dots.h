#pragma once

#include <osg/Geometry>
#include <osgUtil/CullVisitor>

#include <array>

namespace osgSim
{
/// The arrays of one leaf. They are refilled in each cull, by which time the visitor's last frame has been drawn.
class DotBatch : public osg::Referenced
{
public:
    DotBatch();

    void clear();
    void publish();

    void add(const osg::Vec3& position, const osg::Vec4ub& color, unsigned char alpha)
    {
        // Built in place: copying a vector that was just written piece by piece stalls the processor.
        _positions->asVector().emplace_back(position.x(), position.y(), position.z());
        _colors->asVector().emplace_back(color.r(), color.g(), color.b(), alpha);
    }

    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;

private:
    osg::ref_ptr<osg::Vec3Array> _positions = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec4ubArray> _colors = new osg::Vec4ubArray;
    osg::ref_ptr<osg::DrawArrays> _points = new osg::DrawArrays(GL_POINTS);
};

/// Adds round dots or sprites to the frame that is being culled.
///
/// The dots of one size and one state share a draw call, whichever node they come from. They are plain points with an
/// osg::Point, so they also work under a Program and on the native back end.
class Dots
{
public:
    static constexpr int maxSize = 256;

    Dots(osgUtil::CullVisitor& cv, bool asSprites) : _cv(cv), _asSprites(asSprites) {}
    ~Dots();
    Dots(const Dots&) = delete;
    Dots& operator=(const Dots&) = delete;

    /// It takes positions in eye coordinates. The size is from 1 to maxSize pixels.
    DotBatch& ofSize(int size, bool isAdditive)
    {
        const int index = 2 * (size - 1) + (isAdditive ? 1 : 0);
        while (_numKnown <= index) _batches[_numKnown++] = nullptr;
        if (!_batches[index]) _batches[index] = &findBatch(size, isAdditive);
        return *_batches[index];
    }

private:
    DotBatch& findBatch(int size, bool isAdditive);

    osgUtil::CullVisitor& _cv;
    bool _asSprites;
    /// By size, then by whether they are additive. Only the entries below _numKnown have been set.
    std::array<DotBatch*, std::size_t(2) * maxSize> _batches;
    int _numKnown = 0;
};
} // namespace osgSim
