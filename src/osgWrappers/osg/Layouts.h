#pragma once

#include "osgWrappers/table/Table.h"

namespace wrappers
{

// Layouts that several classes share.

/// The condition of a property that is read from old files, but never written.
constexpr auto never = [](const osg::Object&) { return false; };

/// "{ object }" for an object's user data.
bool hasObjectAsUserData(const osg::Object& owner);
void transferUserData(Transfer& io, osg::Object& owner);

/// A block of strings, one a line. Gives those that were read.
osgDB::StringList transferLines(Transfer& io, const osgDB::StringList& lines);

/// Bytes in hexadecimal, one a line.
void transferHexBytes(Transfer& io, unsigned char* bytes, std::size_t count);

/// Adds a child that was read. A null one is dropped, unless that would move the others to the wrong places.
void addChildRead(osg::Group& group, osg::Node* child);

/// The elements of a list of numbers.
template<typename List> void transferNumbers(Transfer& io, List& list, unsigned int count, GLenum type)
{
    if (io.reading())
    {
        if (!io.in().expectNumbers(count, type)) return;
        list.resize(count);
    }
    io.numbers(&list.front(), count, type, 4);
}

/// The centre and radius of an LOD or a ProxyNode.
template<typename C> void describeCenter(TableOf<C>& table)
{
    ENUM(CenterMode, "USE_BOUNDING_SPHERE_CENTER USER_DEFINED_CENTER UNION_OF_BOUNDING_SPHERE_AND_USER_DEFINED");
    table.custom(
        "UserCenter", [](const C& node) { return node.getCenterMode() != C::USE_BOUNDING_SPHERE_CENTER; },
        [](Transfer& io, C& node) {
            const osg::Vec3d center = io.value<osg::Vec3d>(io.reading() ? osg::Vec3d() : osg::Vec3d(node.getCenter()));
            const double radius = io.last<double>(node.getRadius());
            if (!io.apply()) return;
            node.setCenter(center);
            node.setRadius(radius);
        });
}

} // namespace wrappers
