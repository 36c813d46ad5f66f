#include "Parts.h"

#include <osg/ShapeDrawable>

namespace ive
{

namespace
{

template<class Axial> void addAxialRecord(Records& records, u32 tag, const char* name)
{
    records.add<Axial>(tag, name) << LAYOUT(Axial)
    {
        objectPart(io, self);
        FIELD(vec3, Center);
        FIELD(f32, Radius);
        FIELD(f32, Height);
        FIELD(quat, Rotation);
    };
}

void heightFieldFields(Transfer& io, osg::HeightField& self)
{
    objectPart(io, self);
    const u32 columns = io.value(self.getNumColumns());
    const u32 rows = io.value(self.getNumRows());
    FIELD(vec3, Origin);
    FIELD(f32, XInterval);
    FIELD(f32, YInterval);
    FIELD(quat, Rotation);
    FIELD(f32, SkirtHeight);
    FIELD(u32, BorderWidth);
    const u32 heights = io.count(self.getHeightList().size(), sizeof(f32));
    if (heights != std::uint64_t(columns) * rows)
        throw Failure(std::to_string(heights) + " heights do not fill a grid of " + std::to_string(columns) + " x " +
                      std::to_string(rows));
    if (io.reading() && heights > 0) self.allocate(columns, rows);
    io.numbers(self.getHeightList().data(), heights, sizeof(f32));
}

/// Any other is written as the Geometry that it has built.
bool isJustItsShape(Transfer& io, const osg::ShapeDrawable& drawable)
{
    return !drawable.getTessellationHints() &&
           (!drawable.getShape() || io.recordFor(Family::Shape, *drawable.getShape()));
}

} // namespace

void addShapeRecords(Records& records)
{
    RECORD_WHEN(0x1002, osg::ShapeDrawable, isJustItsShape(io, self))
    {
        if (!io.since(4))
            objectPart(io, self);
        else if (osg::StateSet* stateSet = drawablePart(io, self, self.getStateSet()))
            self.setStateSet(stateSet);
        FIELD(vec4, Color);
        if (osg::Shape* shape = io.optional(self.getShape())) self.setShape(shape);
    };
    RECORD(0x2001, osg::Sphere)
    {
        objectPart(io, self);
        FIELD(vec3, Center);
        FIELD(f32, Radius);
    };
    RECORD(0x2002, osg::Box)
    {
        objectPart(io, self);
        FIELD(vec3, Center);
        FIELD(vec3, HalfLengths);
        FIELD(quat, Rotation);
    };
    addAxialRecord<osg::Cone>(records, 0x2004, "osg::Cone");
    addAxialRecord<osg::Cylinder>(records, 0x2005, "osg::Cylinder");
    addAxialRecord<osg::Capsule>(records, 0x2006, "osg::Capsule");
    RECORD(0x2007, osg::HeightField) { heightFieldFields(io, self); };
}

} // namespace ive
