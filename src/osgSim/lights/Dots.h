#pragma once

#include <osg/Geometry>
#include <osgUtil/CullVisitor>

#include <array>

namespace osgSim
{
class DotBatch;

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

    /// The position is in eye coordinates, and the size is from 1 to maxSize pixels.
    void add(const osg::Vec3& position, const osg::Vec4& color, int size, bool isAdditive);

private:
    DotBatch& findBatch(int size, bool isAdditive);

    osgUtil::CullVisitor& _cv;
    bool _asSprites;
    /// By size, then by whether they are additive. Only the entries below _numKnown have been set.
    std::array<DotBatch*, std::size_t(2) * maxSize> _batches;
    int _numKnown = 0;
};
} // namespace osgSim
