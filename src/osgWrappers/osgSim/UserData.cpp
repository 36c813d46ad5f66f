#include "Sim.h"

#include <osgSim/ObjectRecordData>
#include <osgSim/ShapeAttribute>

namespace wrappers
{
namespace
{
osgSim::ShapeAttribute transferShapeAttribute(Transfer& io, osgSim::ShapeAttribute field)
{
    field.setName(bareWords(io.keyword("ShapeAttribute"), field.getName(), "Type"));
    const std::string stored = field.getString() ? field.getString() : "";
    const int type = io.keyword("Type").value<int>(field.getType());
    if (type == field.INTEGER)
        field.setValue(io.value(field.getInt()));
    else if (type == field.DOUBLE)
        field.setValue(io.value(field.getDouble()));
    else if (const std::string text = bareWords(io, stored, "ShapeAttribute"); type == field.STRING)
        field.setValue(text.c_str());
    io.endLine();
    return field;
}

void transferShapeAttributes(Transfer& io, osgSim::ShapeAttributeList& list)
{
    for (const unsigned int i : io.block(list.size()))
    {
        const osgSim::ShapeAttribute field = transferShapeAttribute(io, io.at(list, i));
        if (io.apply()) list.push_back(field);
    }
}

void transferObjectRecord(Transfer& io, osgSim::ObjectRecordData& record)
{
    const auto field = [&](const char* keyword, auto& member) {
        const auto value = io.keyword(keyword).last(member);
        if (io.apply()) member = value;
    };
    field("Flags", record._flags);
    field("RelativePriority", record._relativePriority);
    field("Transparency", record._transparency);
    field("EffectID1", record._effectID1);
    field("EffectID2", record._effectID2);
    field("Significance", record._significance);
}
} // namespace

void describeSimUserData(Library& library)
{
    SIM_CLASS(ShapeAttributeList, "")
    {
        table.custom(
            "Attributes", [](const C& list) { return !list.empty(); },
            [](Transfer& io, C& list) { transferShapeAttributes(io, list); });
    }
    SIM_CLASS(ObjectRecordData, "")
    {
        table.custom("Data", [](Transfer& io, C& record) { transferObjectRecord(io, record); });
    }
}
} // namespace wrappers
