#pragma once

#include <osg/Geometry>

#include <cstdint>
#include <string>

namespace osgUtil
{
namespace passes
{

/// The places for arrays in a Geometry, numbered so that two can be gone through together.
enum ArraySlot : unsigned
{
    VertexSlot,
    NormalSlot,
    ColorSlot,
    SecondaryColorSlot,
    FogCoordSlot,
    FirstListSlot ///< from here on, texture units and generic attributes take turns
};

unsigned numArraySlots(const osg::Geometry& geometry);
osg::Array* arrayInSlot(osg::Geometry& geometry, unsigned slot);
/// Keeps the array's binding.
void putArrayInSlot(osg::Geometry& geometry, unsigned slot, osg::Array* array);
std::string nameOfSlot(unsigned slot);

/// Unlike Geometry::getArrayList, it adds no references, so the function can tell which arrays are shared.
template<class Function> void forEachArray(osg::Geometry& geometry, Function function)
{
    for (unsigned slot = 0, count = numArraySlots(geometry); slot < count; ++slot)
        if (osg::Array* array = arrayInSlot(geometry, slot)) function(slot, *array);
}

inline unsigned numVertices(const osg::Geometry& geometry)
{
    return geometry.getVertexArray() ? geometry.getVertexArray()->getNumElements() : 0;
}

/// One more than the highest index. A negative start or a null set gives more than any array can hold.
std::uint64_t verticesNeeded(const osg::PrimitiveSet* set);
std::uint64_t verticesNeeded(const osg::Geometry& geometry);

/// How long an array with the binding must be, given how many vertices are drawn from.
std::uint64_t elementsNeeded(osg::Array::Binding binding, const osg::Geometry& geometry, std::uint64_t vertices);

/// False for a subclass, and if it is DYNAMIC or has a callback, since the application may then edit or read its
/// arrays.
bool staysAsItIs(const osg::Geometry& geometry);

/// Whether there are vertices, every array holds all that is read from it, and no data is deprecated.
bool isConsistent(osg::Geometry& geometry);

} // namespace passes
} // namespace osgUtil
