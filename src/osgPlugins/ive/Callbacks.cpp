// The two classes of callback that the format holds.
#include "Parts.h"

#include <osg/AnimationPath>
#include <osg/ClusterCullingCallback>

namespace ive
{

namespace
{

/// The first T of a chain, with a warning for the others.
template<class T> const T* firstInChain(Transfer& io, const osg::Callback* chain, const osg::Node& self)
{
    const T* first = nullptr;
    for (; chain && io.writing(); chain = chain->getNestedCallback())
    {
        const T* candidate = first ? nullptr : dynamic_cast<const T*>(chain);
        LOST(!candidate, "the callback " + chain->getCompoundClassName());
        if (candidate) first = candidate;
    }
    return first;
}

void pathFields(Transfer& io, osg::AnimationPath& path)
{
    if (auto mode = path.getLoopMode(); io.choice(mode, osg::AnimationPath::NO_LOOPING)) path.setLoopMode(mode);
    io.list(path.getTimeControlPointMap(), [&](std::pair<double, osg::AnimationPath::ControlPoint> key) {
        auto& [time, self] = key;
        io.field<f32>(time);
        FIELD(vec3, Position);
        FIELD(quat, Rotation);
        FIELD(vec3, Scale);
        if (io.reading()) path.insert(time, self);
    });
}

void animationFields(Transfer& io, osg::AnimationPathCallback& self)
{
    FIELD(vec3, PivotPoint);
    FIELD(f64, TimeOffset);
    FIELD(f64, TimeMultiplier);
    if (double time = self._firstTime; io.field<f64>(time)) self._firstTime = time;
    if (double time = self._pauseTime; io.field<f64>(time)) self._pauseTime = time;
    LOST(self.getUseInverseMatrix(), "an animation's inverse matrix");
    LOST(self.getPause(), "an animation's pause");
    if (io.value<i32>(self.getAnimationPath() != nullptr) == 0) return;
    if (const auto path = owned(io, 0x15, self.getAnimationPath(), [&](auto& made) { pathFields(io, made); }))
        self.setAnimationPath(path.get());
}

void clusterFields(Transfer& io, osg::ClusterCullingCallback& self)
{
    FIELD(vec3, ControlPoint);
    FIELD(vec3, Normal);
    FIELD(f32, Radius);
    FIELD(f32, Deviation);
}

} // namespace

void optionalAnimation(Transfer& io, osg::Node& self)
{
    const auto* callback = firstInChain<osg::AnimationPathCallback>(io, self.getUpdateCallback(), self);
    if (!io.flag(callback != nullptr)) return;
    if (const auto read = owned(io, 0x51, callback, [&](auto& made) { animationFields(io, made); }))
        self.setUpdateCallback(read.get());
}

void optionalClusterCulling(Transfer& io, osg::Node& self)
{
    const auto* callback = firstInChain<osg::ClusterCullingCallback>(io, self.getCullCallback(), self);
    if (!io.flag(callback != nullptr)) return;
    if (const auto read = owned(io, 0x52, callback, [&](auto& made) { clusterFields(io, made); }))
        self.setCullCallback(read.get());
}

} // namespace ive
