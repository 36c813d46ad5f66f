#pragma once

#include <osg/BoundingSphere>
#include <osg/Geometry>

namespace island
{

struct Village
{
    /// Houses, a church and a lighthouse.
    osg::ref_ptr<osg::Geometry> buildings;

    /// What reaches into the water: the pier and the boats.
    osg::ref_ptr<osg::Geometry> harbour;

    /// The ground that the buildings take.
    std::vector<osg::BoundingSphere> plots;

    bool isFree(const osg::Vec3& point, float radius) const;
};

Village makeVillage();

} // namespace island
