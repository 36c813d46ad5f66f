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
    const auto [columns, rows] = gridFields(io, self, sizeof(f32));
    const u32 heights = columns * rows;
    if (io.reading() && heights > 0) self.allocate(columns, rows);
    io.numbers(self.getHeightList().data(), heights, sizeof(f32));
}

/// The bytes of the arrays and indices, with what tells how they are used.
std::string meshBytes(const osg::Geometry& geometry)
{
    std::string bytes;
    const auto add = [&](const osg::BufferData& data, u32 use) {
        bytes += std::to_string(use) + data.className();
        bytes.append(static_cast<const char*>(data.getDataPointer()), data.getTotalDataSize());
    };
    osg::Geometry::ArrayList arrays;
    geometry.getArrayList(arrays);
    for (const auto& array : arrays) add(*array, array->getBinding());
    for (const auto& set : geometry.getPrimitiveSetList())
        if (set) add(*set, set->getMode());
    return bytes;
}

/// Any other, such as one whose arrays have been edited, is written as the Geometry that it is.
bool isJustItsShape(Transfer& io, const osg::ShapeDrawable& drawable)
{
    const osg::Shape* shape = drawable.getShape();
    if (drawable.getTessellationHints() || (shape && !io.recordFor(Family::Shape, *shape))) return false;
    if (!shape) return drawable.getNumPrimitiveSets() == 0;
    const osg::ref_ptr<osg::ShapeDrawable> rebuilt = new osg::ShapeDrawable(const_cast<osg::Shape*>(shape));
    rebuilt->setColor(drawable.getColor());
    return meshBytes(*rebuilt) == meshBytes(drawable);
}

} // namespace

std::pair<u32, u32> gridFields(Transfer& io, osg::HeightField& self, std::size_t heightSize)
{
    const u32 columns = io.value(self.getNumColumns());
    const u32 rows = io.value(self.getNumRows());
    FIELD(vec3, Origin);
    FIELD(f32, XInterval);
    FIELD(f32, YInterval);
    FIELD(quat, Rotation);
    FIELD(f32, SkirtHeight);
    FIELD(u32, BorderWidth);
    const u32 heights = io.count(self.getHeightList().size(), heightSize);
    if (heights != std::uint64_t(columns) * rows)
        throw Failure(std::to_string(heights) + " heights do not fill a grid of " + std::to_string(columns) + " x " +
                      std::to_string(rows));
    return {columns, rows};
}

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
