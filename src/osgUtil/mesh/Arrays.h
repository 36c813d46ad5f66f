#pragma once

#include "Mesh.h"

#include <osg/Geometry>

namespace osgUtil::mesh
{

/// One use of an array by a Geometry.
struct Slot
{
    enum Kind
    {
        Vertex,
        Normal,
        Color,
        SecondaryColor,
        FogCoord,
        TexCoord,
        Attribute
    };

    const osg::Array* array;
    osg::Array::Binding binding; ///< what the array has to follow, which is not always what it says
    Kind kind;
    unsigned unit;
};
using Slots = std::vector<Slot>;

/// The arrays that have an element for each vertex or for each primitive set.
Slots slotsOf(const osg::Geometry& geometry);
void setArray(osg::Geometry& geometry, const Slot& slot, osg::Array* array);
std::string nameOf(const Slot& slot);

unsigned countVertices(const osg::Geometry& geometry);

/// Reads any type of vertex array. Throws a Refusal if one of these vertices is not finite.
Positions readPositions(const osg::Geometry& geometry, std::span<const Index> vertices);

/// Makes `to` hold the listed elements of `from`, which may be the same array.
void gather(const osg::Array& from, std::span<const Index> elements, osg::Array& to);

/// Appends an element for each blend.
void appendBlends(osg::Array& array, Slot::Kind kind, std::span<const Blend> blends);

} // namespace osgUtil::mesh
