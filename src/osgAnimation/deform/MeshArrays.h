// Reaching and sharing the arrays of the meshes that are posed.
#pragma once

#include <osg/Geometry>

#include <span>

namespace osgAnimation
{
using Points = std::span<osg::Vec3>;
using ConstPoints = std::span<const osg::Vec3>;

/// Empty if it is null, or not a Vec3Array.
Points pointsOf(osg::Array* array);
ConstPoints pointsOf(const osg::Array* array);

/// The normals, if there is one for each vertex. Others stay as they are in every pose.
ConstPoints vertexNormalsOf(const osg::Geometry& mesh);

/// Null unless it is a Vec3Array.
osg::ref_ptr<osg::Vec3Array> copyOfPoints(const osg::Array* array);

/// Gives the mesh the primitives of another, and those arrays that the other has.
void shareMesh(const osg::Geometry& from, osg::Geometry& mesh);

/// Replaces the vertices and per-vertex normals with copies, in a buffer of their own that is meant to be rewritten.
void ownPosedArrays(osg::Geometry& mesh);

/// Has the vertices and per-vertex normals uploaded again.
void dirtyPosedArrays(osg::Geometry& mesh);

osg::BoundingBox boxAround(ConstPoints points);

/// Says once that the mesh is not posed, and returns false.
bool refusePose(const osg::Geometry& mesh, const std::string& cause);

/// Tells whether an array has been replaced or edited. It holds the array, so that no other can take its address.
struct ArrayStamp
{
    ArrayStamp() = default;
    explicit ArrayStamp(const osg::Array* of)
        : array(of), modifiedCount(of ? of->getModifiedCount() : 0), size(of ? of->getNumElements() : 0)
    {}
    bool operator==(const ArrayStamp&) const = default;

    osg::ref_ptr<const osg::Array> array;
    unsigned modifiedCount = 0;
    unsigned size = 0;
};
} // namespace osgAnimation
