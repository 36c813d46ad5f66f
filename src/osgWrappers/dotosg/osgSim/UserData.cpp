// The user data of osgSim in the legacy .osg format.
#include "osgDB/dotosg/Record.h"

#include <osgSim/ObjectRecordData>
#include <osgSim/ShapeAttribute>

namespace osgDB::dotosg
{

namespace
{

RECORD(osgSim, ObjectRecordData, "Object ObjectRecordData")
{
    io.field("flags", {self._flags});
    io.field("relativePriority", {self._relativePriority});
    io.field("transparency", {self._transparency});
    io.field("effectID1", {self._effectID1});
    io.field("effectID2", {self._effectID2});
    io.field("significance", {self._significance});
}

/// Writes `stored` if it has this type, or adds the attribute that is read.
template<class T>
void shapeAttribute(Fields& io, osgSim::ShapeAttributeList& list, const osgSim::ShapeAttribute& stored,
                    osgSim::ShapeAttribute::Type type, std::string_view keyword, T value)
{
    std::string name = stored.getName();
    if ((io.writing() && stored.getType() != type) || !io.field(keyword, {name, value})) return;
    if constexpr (std::is_same_v<T, std::string>)
        list.push_back({name.c_str(), value.c_str()});
    else
        list.push_back({name.c_str(), value});
}

RECORD(osgSim, ShapeAttributeList, "Object ShapeAttributeList")
{
    for (std::size_t i = 0; i < (io.reading() ? 1 : self.size()); ++i)
    {
        const osgSim::ShapeAttribute field = io.reading() ? osgSim::ShapeAttribute() : self[i];
        LOST(field.getType() == field.UNKNOWN, "a shape attribute with no value");
        shapeAttribute(io, self, field, field.INTEGER, "int", field.getInt());
        shapeAttribute(io, self, field, field.DOUBLE, "double", field.getDouble());
        shapeAttribute(io, self, field, field.STRING, "string",
                       std::string(field.getString() ? field.getString() : ""));
    }
}

} // namespace

} // namespace osgDB::dotosg
