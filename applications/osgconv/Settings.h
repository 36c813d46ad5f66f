#pragma once

#include <osg/ArgumentParser>
#include <osg/Quat>
#include <osg/Vec3d>

#include <optional>
#include <string>
#include <vector>

namespace osgconv
{

/// Applied in this order.
struct Placement
{
    std::optional<osg::Quat> rotation;
    std::optional<osg::Vec3d> scale;
    std::optional<osg::Vec3d> translation;
    bool worldFrame = false; ///< about the origin, not the model's centre

    bool movesAnything() const { return rotation || scale || translation; }
};

struct Settings
{
    std::vector<std::string> inputs;
    std::string output;

    Placement placement;
    std::optional<double> simplifyRatio;
    bool smooth = false;
    bool overallNormal = false;
    bool addMissingColors = false;

    unsigned optimizations = 0;
    bool report = false;

    bool editsModel() const
    {
        return placement.movesAnything() || simplifyRatio || smooth || overallNormal || addMissingColors;
    }
};

void describeOptions(osg::ApplicationUsage& usage);

/// Mistakes are reported to the parser.
Settings readSettings(osg::ArgumentParser& arguments);

} // namespace osgconv
