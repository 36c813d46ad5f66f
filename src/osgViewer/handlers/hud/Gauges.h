#pragma once

// Drawables that follow the attributes of an osg::Stats.

#include "Hud.h"

#include <osg/Geode>
#include <osg/Stats>

#include <optional>

namespace osgViewer::hud
{

/// One attribute, and how to read it.
struct Reading
{
    enum Kind
    {
        Newest,
        Mean,
        MeanOfRate
    };

    osg::ref_ptr<const osg::Stats> stats;
    std::string name;
    Kind kind = Newest;

    /// Empty if no recent frame has it.
    std::optional<double> value() const;
};

/// Has the text show the reading times the factor, with two decimals.
void showNumber(osgText::Text& text, Reading reading, double factor);

/// Lays the last few frames out from left to right.
struct TimeAxis
{
    osg::ref_ptr<const osg::Stats> viewerStats;
    unsigned int frames;
    double unitsPerSecond;
    float left, right;
};

/// The geometry has the same number of vertices for each frame. Those in the first half of a frame's share are moved
/// to the time of one attribute, and the rest to that of the other. Frames that lack them are moved out of sight.
void showIntervals(osg::Geometry& geometry, TimeAxis axis, const osg::Stats* stats, std::string begin, std::string end);

/// A curve of the reading in successive frames, which scrolls when it has crossed the box.
osg::ref_ptr<osg::Geometry> makeCurve(Reading reading, const osg::Stats* viewerStats, double highestValue,
                                      const osg::BoundingBox& box, const osg::Vec4& color);

/// A table of whole numbers.
struct Table
{
    struct Column
    {
        std::string heading;
        std::vector<Reading> cells;
    };

    std::string title;
    std::vector<std::string> labels;
    std::vector<Column> columns;

    /// Draws it with its top left corner at the point, and returns its size.
    osg::Vec2 addTo(osg::Geode& page, const Lettering& lettering, const osg::Vec3& corner) const;
};

} // namespace osgViewer::hud
