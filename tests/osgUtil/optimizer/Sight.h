#pragma once

#include <osg/Node>

#include <gtest/gtest.h>

#include <map>

namespace optimizerTest
{

/// What a scene shows to one eye and mask, in a form that does not depend on order or on how surfaces are cut up.
///
/// Things of one look (kind, colour, texel and material) are summed: their size, and their direction, position and
/// normal weighted by it, all in world space. Lights, callbacks and files that are yet to be loaded count as things.
class Sight
{
public:
    Sight(const osg::Node& scene, const osg::Vec3d& eye, unsigned mask);

    testing::AssertionResult matches(const Sight& other) const;

private:
    struct Sum
    {
        double size = 0;
        osg::Vec3d direction, position, normal;
    };
    struct Path;

    void enter(const osg::Node& node, Path path);
    void enterChildren(const osg::Group& group, const Path& path);
    void addGeometry(const osg::Geometry& geometry, const Path& path);
    void addFrame(const std::string& look, const osg::Matrix& toWorld);
    void add(const std::string& look, const std::vector<osg::Vec3d>& corners, const osg::Vec3d& normal = {});

    osg::Vec3d _eye;
    unsigned _mask;
    std::map<std::string, Sum> _sums;
};

} // namespace optimizerTest
