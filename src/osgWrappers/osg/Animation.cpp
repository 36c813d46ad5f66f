// The classes that change a scene over time.
#include "Layouts.h"

#include <osg/AnimationPath>
#include <osg/NodeTrackerCallback>
#include <osg/Sequence>

namespace wrappers
{

namespace
{

void transferControlPoints(Transfer& io, osg::Object& object)
{
    auto& path = as<osg::AnimationPath>(object);
    const auto each = [&](double time, const osg::AnimationPath::ControlPoint& point) {
        time = io.keyword("Time").value(time);
        io.open();
        const osg::Vec3d position = io.keyword("Position").last(point.getPosition());
        const osg::Quat rotation = io.keyword("Rotation").last(point.getRotation());
        const osg::Vec3d scale = io.keyword("Scale").last(point.getScale());
        io.close();
        if (io.apply()) path.insert(time, osg::AnimationPath::ControlPoint(position, rotation, scale));
    };
    io.entries(path.getTimeControlPointMap(), each, false);
}

} // namespace

void describeAnimation(Library& library)
{
    CLASS(AnimationPath, "")
    {
        table.layout(
            "TimeControlPointMap", [](const osg::Object& o) { return !as<C>(o).empty(); }, transferControlPoints);
        ENUM(LoopMode, "SWING LOOP NO_LOOPING");
    }
    CLASS(AnimationPathCallback, "NodeCallback")
    {
        OBJECT(AnimationPath);
        VALUE(osg::Vec3d, PivotPoint);
        VALUE(bool, UseInverseMatrix);
        VALUE(double, TimeOffset);
        VALUE(double, TimeMultiplier);
        VALUE(bool, Pause);
    }
    CLASS(NodeTrackerCallback, "NodeCallback") { OBJECT(TrackNode); }
    CLASS(Sequence, "Node Group")
    {
        table.list(
            "TimeList", [](const C& node) { return node.getTimeList().size(); },
            [](Transfer& io, C& node, unsigned int count) {
                std::vector<double> times = node.getTimeList();
                transferNumbers(io, times, count, GL_DOUBLE);
                if (io.apply()) node.setTimeList(times);
            },
            osgDB::BaseSerializer::RW_LIST);
        ENUM(LoopMode, "LOOP SWING");
        VALUE(int, Begin);
        VALUE(int, End);
        VALUE(float, Speed);
        VALUE(int, NumRepeats);
        VALUE(double, DefaultTime);
        VALUE(double, LastFrameTime);
        ENUM(Mode, "START STOP PAUSE RESUME");
        VALUE(bool, Sync);
        VALUE(bool, ClearOnStop);
    }
}

} // namespace wrappers
